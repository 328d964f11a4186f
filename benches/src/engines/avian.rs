//! Avian 0.7 in a Bevy app of its own.

use std::time::Duration;

use avian2d::prelude::*;
use bevy::{prelude::*, time::TimeUpdateStrategy};
use physics_lab::physics::bodies::Shape;

use super::{Engine, STEP};
use crate::setup::{Part, Setup, corners};

pub struct Avian {
    app: App,
    entities: Vec<Entity>,
}

impl Avian {
    pub fn new(setup: &Setup) -> Self {
        let mut app = App::new();
        let one_thread = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) };
        let step = Duration::from_secs_f64(STEP);
        app.add_plugins((MinimalPlugins.set(one_thread), TransformPlugin, PhysicsPlugins::default()))
            .insert_resource(Time::<Fixed>::from_duration(step))
            .insert_resource(TimeUpdateStrategy::ManualDuration(step))
            .insert_resource(SubstepCount(setup.settings.substeps))
            .insert_resource(Gravity(setup.environment.acting_gravity().as_vec2()));
        app.finish();
        let spawn = |part: Part| {
            let (body, properties) = (&part.body, setup.properties(&part));
            let collider = match &body.shape {
                Shape::Circle(radius) => Collider::circle(*radius as f32),
                Shape::Box(size) => Collider::rectangle(size.x as f32, size.y as f32),
                other => Collider::convex_hull(corners(other).iter().map(|corner| corner.as_vec2()).collect())
                    .expect("the polygon is convex"),
            };
            let components = (
                if part.is_static { RigidBody::Static } else { RigidBody::Dynamic },
                collider,
                Transform::from_translation(body.position.as_vec2().extend(0.0))
                    .with_rotation(Quat::from_rotation_z(body.angle as f32)),
                (LinearVelocity(body.velocity.as_vec2()), AngularVelocity(body.spin as f32), SleepingDisabled),
                ColliderDensity(setup.area_density(&part)),
                (Friction::new(properties.friction as f32), Restitution::new(properties.restitution as f32)),
            );
            app.world_mut().spawn(components).id()
        };
        let entities: Vec<_> = setup.parts_and_walls().into_iter().map(spawn).collect();
        let ground = app.world_mut().spawn((RigidBody::Static, Transform::default())).id();
        for hinge in &setup.hinges {
            let [a, b] = hinge.parts.map(|part| part.map_or(ground, |part| entities[part]));
            let [on_a, on_b] = hinge.anchors.map(|anchor| anchor.as_vec2());
            let joint = RevoluteJoint::new(a, b).with_local_anchor1(on_a).with_local_anchor2(on_b);
            app.world_mut().spawn((joint, JointCollisionDisabled));
        }
        // The first frame only starts the clock.
        app.update();
        Self { app, entities }
    }
}

impl Engine for Avian {
    fn step(&mut self) {
        self.app.update();
    }

    fn read(&mut self, parts: &mut [Part]) {
        for (part, entity) in parts.iter_mut().zip(&self.entities) {
            let entity = self.app.world().entity(*entity);
            let (position, rotation, velocity, spin) =
                entity.components::<(&Position, &Rotation, &LinearVelocity, &AngularVelocity)>();
            part.set_state(position.0.into(), rotation.as_radians(), velocity.0.into(), spin.0);
        }
    }
}

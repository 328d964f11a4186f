//! Rapier 0.36 with eight lanes. Its solver iterations are substeps.

use physics_lab::physics::bodies::Shape;
use rapier2d::prelude::*;

use super::{Engine, STEP};
use crate::setup::{Part, Setup, corners};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn vector(value: bevy::math::DVec2) -> Vector {
    Vector::new(value.x as f32, value.y as f32)
}

impl Rapier {
    pub fn new(setup: &Setup) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(setup.environment.acting_gravity());
        world.integration_parameters.dt = STEP as f32;
        world.integration_parameters.num_solver_iterations = setup.settings.substeps as usize;
        let insert = |part: Part| {
            let (body, properties) = (&part.body, setup.properties(&part));
            let builder = if part.is_static { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() }
                .translation(vector(body.position))
                .rotation(body.angle as f32)
                .linvel(vector(body.velocity))
                .angvel(body.spin as f32)
                .can_sleep(false);
            let collider = match &body.shape {
                Shape::Circle(radius) => ColliderBuilder::ball(*radius as f32),
                Shape::Box(size) => ColliderBuilder::cuboid(size.x as f32 / 2.0, size.y as f32 / 2.0),
                other => ColliderBuilder::convex_polyline(corners(other).into_iter().map(vector).collect())
                    .expect("the polygon is convex"),
            };
            let collider = collider
                .density(setup.area_density(&part))
                .friction(properties.friction as f32)
                .restitution(properties.restitution as f32);
            world.insert(builder, collider).0
        };
        let bodies: Vec<_> = setup.parts_and_walls().into_iter().map(insert).collect();
        let ground = world.bodies.insert(RigidBodyBuilder::fixed());
        for hinge in &setup.hinges {
            let ([a, b], [on_a, on_b]) =
                (hinge.parts.map(|part| part.map_or(ground, |part| bodies[part])), hinge.anchors.map(vector));
            let joint = RevoluteJointBuilder::new().local_anchor1(on_a).local_anchor2(on_b).contacts_enabled(false);
            world.insert_impulse_joint(a, b, joint);
        }
        Self { bodies, world }
    }
}

impl Engine for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn read(&mut self, parts: &mut [Part]) {
        for (part, handle) in parts.iter_mut().zip(&self.bodies) {
            let body = &self.world.bodies[*handle];
            part.set_state(body.translation().into(), body.rotation().angle(), body.linvel().into(), body.angvel());
        }
    }
}

//! Box2D 3.2, built with AVX2.

use boxdd::{
    BodyBuilder, BodyId, BodyType, Foundation, Position, RevoluteJointDef, ShapeDef, SurfaceMaterial, Transform, Vec2,
    World, WorldBuilder, shapes,
};
use physics_lab::physics::bodies::Shape;

use super::{Engine, STEP};
use crate::setup::{Part, Setup, corners};

pub struct Box2d {
    world: World,
    bodies: Vec<BodyId>,
    substeps: i32,
}

fn vector(value: bevy::math::DVec2) -> Vec2 {
    Vec2::new(value.x as f32, value.y as f32)
}

impl Box2d {
    pub fn new(setup: &Setup) -> Result<Self, Box<dyn std::error::Error>> {
        let foundation = Foundation::initialize_default()?;
        let definition = WorldBuilder::from(foundation.world_def())
            .gravity(vector(setup.environment.acting_gravity()))
            .enable_sleep(false);
        let mut world = foundation.create_world(definition.build()?)?;
        let mut bodies = Vec::new();
        for part in setup.parts_and_walls() {
            let (body, properties) = (&part.body, setup.properties(&part));
            let definition = BodyBuilder::from(foundation.body_def())
                .body_type(if part.is_static { BodyType::Static } else { BodyType::Dynamic })
                .position(Position::new(body.position.x as f32, body.position.y as f32))
                .angle(body.angle as f32)
                .linear_velocity(vector(body.velocity))
                .angular_velocity(body.spin as f32);
            let id = world.create_body(definition.build()?)?;
            let material = SurfaceMaterial::default()
                .with_friction(properties.friction as f32)?
                .with_restitution(properties.restitution as f32)?
                .with_rolling_resistance(properties.rolling_resistance as f32)?;
            let shape = ShapeDef::builder().density(setup.area_density(&part)).material(material).build()?;
            match &body.shape {
                Shape::Circle(radius) => {
                    world.body(id)?.create_circle(&shape, &shapes::circle(Vec2::new(0.0, 0.0), *radius as f32)?)?
                }
                Shape::Box(size) => world
                    .body(id)?
                    .create_polygon(&shape, &shapes::box_polygon(size.x as f32 / 2.0, size.y as f32 / 2.0)?)?,
                other => {
                    world.body(id)?.create_polygon_from_points(&shape, corners(other).into_iter().map(vector), 0.0)?
                }
            };
            bodies.push(id);
        }
        let ground = world.create_body(BodyBuilder::from(foundation.body_def()).build()?)?;
        for hinge in &setup.hinges {
            let [a, b] = hinge.parts.map(|part| part.map_or(ground, |part| bodies[part]));
            let [on_a, on_b] = hinge.anchors.map(|anchor| Transform::from_pos_angle(vector(anchor), 0.0));
            let base = world.joint_base(a, b)?.with_local_frames(on_a?, on_b?);
            world.create_revolute_joint(&RevoluteJointDef::new(base))?;
        }
        Ok(Self { world, bodies, substeps: setup.settings.substeps as i32 })
    }

    fn try_read(&mut self, parts: &mut [Part]) -> Result<(), Box<dyn std::error::Error>> {
        for (part, id) in parts.iter_mut().zip(&self.bodies) {
            let body = self.world.body(*id)?;
            let (position, velocity) = (body.position()?, body.linear_velocity()?);
            part.set_state(
                [position.x, position.y],
                body.rotation()?.angle(),
                [velocity.x, velocity.y],
                body.angular_velocity()?,
            );
        }
        Ok(())
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        drop(self.world.step(STEP as f32, self.substeps).expect("Box2D failed to step"));
    }

    fn read(&mut self, parts: &mut [Part]) {
        self.try_read(parts).expect("Box2D lost a body");
    }
}

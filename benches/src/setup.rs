//! A rigid-body scene in a form that every engine can be given.

use std::path::Path;

use bevy::{math::DVec2, prelude::*};
use physics_lab::{
    physics::{
        self, Id, SceneKind,
        bodies::{Body, Environment, Link, Material, MaterialProperties, Materials, Shape, SolverSettings, Static},
    },
    scene::Scene,
};

/// The peers have no closed box, and get four static ones of this thickness in m.
const WALL_THICKNESS: f64 = 1.0;

#[derive(Clone)]
pub struct Setup {
    pub name: String,
    pub environment: Environment,
    pub settings: SolverSettings,
    pub materials: Materials,
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub struct Part {
    pub body: Body,
    pub material: Material,
    pub is_static: bool,
}

impl Setup {
    pub fn load(path: &Path) -> Result<Self, String> {
        let scene = Scene::load(path).map_err(|error| error.to_string())?;
        let mut app = physics::headless_app();
        let world = app.world_mut();
        scene.spawn(world);
        if scene.kind() != SceneKind::Bodies || world.query::<&Link>().iter(world).next().is_some() {
            return Err(format!("{}: the engines are compared on rigid bodies without links", path.display()));
        }
        let mut query = world.query::<(&Id, &Body, &Material, Has<Static>)>();
        let parts = query.iter(world).sort::<&Id>().map(|(_, body, material, is_static)| Part {
            body: body.clone(),
            material: *material,
            is_static,
        });
        Ok(Self {
            name: path.display().to_string(),
            parts: parts.collect(),
            environment: world.resource::<Environment>().clone(),
            settings: SolverSettings::clone(world.resource()),
            materials: world.resource::<Materials>().clone(),
        }
        .with_sleep(false))
    }

    pub fn with_sleep(mut self, sleep: bool) -> Self {
        self.settings.sleep = sleep;
        self
    }

    pub fn properties(&self, part: &Part) -> &MaterialProperties {
        self.materials.get(part.material)
    }

    pub fn mass(&self, part: &Part) -> f64 {
        part.body.mass_at(self.properties(part).density)
    }

    /// In kg/m², as 2D engines take it.
    pub fn area_density(&self, part: &Part) -> f32 {
        (self.mass(part) / part.body.shape.area()) as f32
    }

    pub fn moving_count(&self) -> usize {
        self.parts.iter().filter(|part| !part.is_static).count()
    }

    /// The parts, followed by the walls as static boxes.
    pub fn parts_and_walls(&self) -> Vec<Part> {
        let walls = self.environment.walls.into_iter().flat_map(|walls| {
            let (centre, size) = (walls.min.midpoint(walls.max), walls.max - walls.min);
            [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|outwards| {
                let extent = (size + 2.0 * WALL_THICKNESS) * outwards.perp().abs() + WALL_THICKNESS * outwards.abs();
                let body = Body::new(Shape::Box(extent), centre + outwards * (size + WALL_THICKNESS) / 2.0);
                Part { body, material: self.environment.wall_material, is_static: true }
            })
        });
        self.parts.iter().cloned().chain(walls).collect()
    }
}

/// The corners of a shape, counter-clockwise; a circle has none.
pub fn corners(shape: &Shape) -> Vec<DVec2> {
    match shape {
        Shape::Box(size) => {
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| *size * DVec2::from(corner)).to_vec()
        }
        Shape::Polygon(polygon) => polygon.vertices().to_vec(),
        _ => Vec::new(),
    }
}

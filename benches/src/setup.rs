//! A rigid-body scene in a form that every engine can be given.

use std::path::Path;

use bevy::{math::DVec2, platform::collections::HashMap, prelude::*};
use physics_lab::{
    physics::{
        self, Id, SceneKind,
        bodies::{
            Body, Environment, Link, LinkKind, Material, MaterialProperties, Materials, Preset, Shape, SolverSettings,
            Static,
        },
    },
    scene::Scene,
};

/// The peers have no closed box, and get four static ones of this thickness in m.
const WALL_THICKNESS: f64 = 1.0;
pub const USUAL_SECONDS: f64 = 4.0;

#[derive(Clone)]
pub struct Setup {
    pub name: String,
    pub environment: Environment,
    pub settings: SolverSettings,
    pub materials: Materials,
    pub parts: Vec<Part>,
    pub hinges: Vec<Hinge>,
    /// The simulated time that it is timed over.
    pub seconds: f64,
}

#[derive(Clone, Copy)]
pub struct Hinge {
    /// Places among the parts; `None` is the world.
    pub parts: [Option<usize>; 2],
    /// In their frames.
    pub anchors: [DVec2; 2],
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
        let links: Vec<Link> = world.query::<(&Id, &Link)>().iter(world).sort::<&Id>().map(|(_, link)| *link).collect();
        let is_free_hinge = |link: &Link| {
            let mut free = Link::new(LinkKind::Hinge { motor: None }, link.a, link.b);
            free.torsion.rest_angle = link.torsion.rest_angle;
            *link == free
        };
        if scene.kind() != SceneKind::Bodies || !links.iter().all(is_free_hinge) {
            return Err(format!("{}: the engines are compared on rigid bodies and free hinges", path.display()));
        }
        let mut query = world.query::<(Entity, &Id, &Body, &Material, Has<Static>)>();
        let bodies: Vec<_> = query.iter(world).sort::<&Id>().collect();
        let places: HashMap<Entity, usize> = bodies.iter().map(|(entity, ..)| *entity).zip(0..).collect();
        let parts = bodies.into_iter().map(|(_, _, body, material, is_static)| Part {
            body: body.clone(),
            material: *material,
            is_static,
        });
        let hinges = links.iter().map(|Link { a, b, .. }| Hinge {
            parts: [a, b].map(|end| Some(places[&end.body?])),
            anchors: [a.at, b.at],
        });
        Ok(Self {
            name: path.display().to_string(),
            parts: parts.collect(),
            hinges: hinges.collect(),
            seconds: USUAL_SECONDS,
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

    pub fn with_preset(&self, preset: Preset) -> Self {
        let mut other = self.clone();
        let SolverSettings { velocity_passes, position_passes, .. } = preset.into();
        (other.settings.velocity_passes, other.settings.position_passes) = (velocity_passes, position_passes);
        other
    }

    /// Hinges a part to another, or to the world, at a world point.
    pub fn hinge(&mut self, a: usize, b: Option<usize>, at: DVec2) {
        let parts = [Some(a), b];
        let anchors = parts.map(|part| part.map_or(at, |part| self.parts[part].body.to_local(at)));
        self.hinges.push(Hinge { parts, anchors });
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

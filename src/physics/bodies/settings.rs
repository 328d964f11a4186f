//! The resources that set up a rigid-body scene.

use bevy::{math::DVec2, prelude::*};

use super::material::Material;

/// What surrounds the bodies.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// In m/s².
    pub gravity: DVec2,
    /// Switches gravity off without forgetting its value.
    pub gravity_on: bool,
    /// A closed box, or open space.
    pub walls: Option<Walls>,
    /// What the walls are made of.
    pub wall_material: Material,
    /// b in F = −b·v, in N·s/m.
    pub linear_drag: f64,
    /// c in F = −c·|v|·v, in N·s²/m².
    pub quadratic_drag: f64,
    /// The air's velocity in m/s. Drag acts on the velocity relative to it.
    pub wind: DVec2,
    /// G in N·m²/kg². Moving bodies attract each other as point masses, and so does a static one with a given mass.
    pub gravitation: f64,
    /// μ against a table that is seen from above.
    pub table_friction: f64,
    /// What presses the bodies onto that table, in m/s².
    pub table_gravity: f64,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            gravity: DVec2::new(0.0, -9.81),
            gravity_on: true,
            walls: None,
            wall_material: Material::WOOD,
            linear_drag: 0.0,
            quadratic_drag: 0.0,
            wind: DVec2::ZERO,
            gravitation: 0.0,
            table_friction: 0.0,
            table_gravity: 9.81,
        }
    }
}

impl Environment {
    /// The gravity that acts now.
    pub fn acting_gravity(&self) -> DVec2 {
        if self.gravity_on { self.gravity } else { DVec2::ZERO }
    }
}

/// A closed box that keeps the bodies in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walls {
    /// The lower left corner.
    pub min: DVec2,
    /// The upper right corner.
    pub max: DVec2,
}

impl Walls {
    /// The box between two opposite corners.
    pub fn new(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }
}

/// Named efforts of the solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// For measurements.
    #[default]
    Accurate,
    /// For tens of thousands of bodies, and for machines on a slow computer.
    Fast,
}

/// How hard the solver works. The pass counts are ceilings, and only for islands that are too large to solve exactly.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolverSettings {
    /// Substeps in each step.
    pub substeps: u32,
    /// Passes over the contact impulses in each substep.
    pub velocity_passes: u32,
    /// Passes that remove overlap in each substep.
    pub position_passes: u32,
    /// Lets groups of resting bodies sleep.
    pub sleep: bool,
}

impl SolverSettings {
    /// With no more passes than the fast preset's the contacts are solved only roughly, and so may the links be.
    pub(crate) fn is_rough(&self) -> bool {
        self.velocity_passes <= Self::from(Preset::Fast).velocity_passes
    }
}

impl Default for SolverSettings {
    fn default() -> Self {
        Preset::default().into()
    }
}

impl From<Preset> for SolverSettings {
    fn from(preset: Preset) -> Self {
        let (velocity_passes, position_passes) = match preset {
            Preset::Accurate => (16, 6),
            Preset::Fast => (2, 1),
        };
        Self { substeps: 4, velocity_passes, position_passes, sleep: true }
    }
}

/// The hand that holds a body on a damped spring, if one does. Letting go leaves the body its velocity.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Grab(pub Option<Grip>);

/// A hold on a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grip {
    /// The body that is held.
    pub body: Entity,
    /// Where it is held, in its own frame.
    pub at: DVec2,
    /// The world point that it is pulled towards.
    pub target: DVec2,
}

impl Grip {
    /// Holds `body` at a point in its own frame and pulls that towards a world point.
    pub fn new(body: Entity, at: DVec2, target: DVec2) -> Self {
        Self { body, at, target }
    }
}

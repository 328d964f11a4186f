//! What a cloth is made of, what acts on it and how hard the solver works.

use bevy::{math::DVec3, prelude::*};

use super::{Layout, Obstacle, Pins};

/// Everything about a cloth but its motion. A change takes effect on the next step.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClothSettings {
    /// Changing this starts the cloth afresh.
    pub layout: Layout,
    /// Mass and stiffness.
    pub fabric: Fabric,
    /// Whether the centre vertex follows z = A·sin(2πft).
    pub driven: bool,
    /// A, in m.
    pub amplitude: f64,
    /// f, in Hz.
    pub frequency: f64,
    /// In m/s², along −z.
    pub gravity: f64,
    /// Switches gravity off without forgetting its value.
    pub gravity_on: bool,
    /// Substeps in each step of 1/60 s.
    pub substeps: u32,
    /// Gauss-Seidel passes over the links in each substep.
    pub iterations: u32,
    /// Leaves all to those passes, as the first Position Based Dynamics did. Otherwise each thread is first solved whole.
    pub classic_solver: bool,
    /// Velocity decays as e^(−damping·t), in 1/s.
    pub damping: f64,
    /// The strain past which the cloth tears, if it does: 0.2 is 20% longer than at rest.
    pub tear_strain: Option<f64>,
    /// Keeps the cloth from passing through itself.
    pub self_collision: bool,
    /// The gap that the cloth keeps from obstacles, in m.
    pub clearance: f64,
    /// Moving air, or a vacuum.
    pub wind: Option<Wind>,
    /// The floor, spheres and boxes.
    pub obstacles: Vec<Obstacle>,
    /// What is printed on it. It changes no result.
    pub pattern: Pattern,
}

impl Default for ClothSettings {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            fabric: Fabric::IDEAL,
            driven: true,
            amplitude: 0.2,
            frequency: 1.0,
            gravity: 9.81,
            gravity_on: false,
            substeps: 10,
            iterations: 5,
            classic_solver: false,
            damping: 1.0,
            tear_strain: None,
            self_collision: false,
            clearance: 0.005,
            wind: None,
            obstacles: Vec::new(),
            pattern: Pattern::Plain,
        }
    }
}

impl ClothSettings {
    /// The gravity that acts now, in m/s² along −z.
    pub fn acting_gravity(&self) -> f64 {
        if self.gravity_on { self.gravity } else { 0.0 }
    }

    /// The mass of a vertex, in kg. Tearing does not change it.
    pub fn mass_at(&self, row: usize, column: usize) -> f64 {
        self.fabric.density * self.layout.area_at(row, column)
    }

    /// The weight of the whole cloth, in N.
    pub fn weight(&self) -> f64 {
        self.fabric.density * self.layout.size.powi(2) * self.acting_gravity()
    }

    /// The index of the vertex that the drive moves, if it is on.
    pub(crate) fn driven_vertex(&self) -> Option<usize> {
        self.driven.then(|| self.layout.index(self.layout.cells / 2, self.layout.cells / 2))
    }

    /// Whether the passes work alone. They also do where the drive pulls on a pinned sheet that cannot stretch: that has no
    /// exact solution, and all that moves in it is what the passes let give.
    pub(super) fn is_solved_classically(&self) -> bool {
        let is_forced = self.driven && self.amplitude != 0.0 && self.layout.pins != Pins::None;
        self.classic_solver || is_forced && self.fabric.stretch_compliance == 0.0
    }
}

/// A material, in units that depend neither on the mesh nor on the step. Compliance is the inverse of stiffness.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fabric {
    /// In kg/m².
    pub density: f64,
    /// The threads' strain under a pull of 1 N on each metre of width, in m/N.
    pub stretch_compliance: f64,
    /// The shear angle under 1 N along each metre of edge, in m/N. It counts as at least the stretch compliance.
    pub shear_compliance: f64,
    /// The curvature under a moment of 1 N·m on each metre of width, in 1/(N·m).
    pub bend_compliance: f64,
}

impl Fabric {
    /// No compliance at all. With the classic solver this is plain Position Based Dynamics.
    pub const IDEAL: Self = Self::new(0.2, 0.0, 0.0, 0.0);
    /// Light and limp.
    pub const SILK: Self = Self::new(0.06, 5e-4, 0.2, 1e5);
    /// A firm plain weave.
    pub const COTTON: Self = Self::new(0.2, 2e-4, 0.03, 5e3);
    /// A soft sheet, 1 mm thick.
    pub const RUBBER: Self = Self::new(1.1, 4e-3, 8e-3, 1e4);

    /// A fabric with these values of its fields, in their order.
    pub const fn new(density: f64, stretch_compliance: f64, shear_compliance: f64, bend_compliance: f64) -> Self {
        Self { density, stretch_compliance, shear_compliance, bend_compliance }
    }

    pub(super) fn is_rigid(&self) -> bool {
        [self.stretch_compliance, self.shear_compliance, self.bend_compliance] == [0.0; 3]
    }
}

/// A print. The shader knows them by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Blue, with an ochre back.
    Plain,
    /// Red and white gingham.
    Checks,
    /// Gold stripes on dark red.
    Stripes,
    /// A ball over a wave.
    Flag,
}

/// Air that pushes on each triangle. At zero velocity it only slows the cloth down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wind {
    /// The mean, in m/s.
    pub velocity: DVec3,
    /// The strongest gust along each axis, as a fraction of the mean speed.
    pub gusts: f64,
    /// The same seed gives the same gusts.
    pub seed: u64,
}

impl Wind {
    /// A wind without gusts.
    pub fn steady(velocity: DVec3) -> Self {
        Self { velocity, gusts: 0.0, seed: 0 }
    }
}

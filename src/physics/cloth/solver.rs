//! One step: gather the components, run the substeps, write the components back.

use bevy::prelude::*;
use fearless_simd::{Simd, dispatch};

use super::{
    ClothSettings, ClothVertex, Drive, Fabric, Grab, Layout, Sheet, Triangles,
    bending::Bending,
    contact::Contacts,
    grab,
    lanes::{Slots, Vectors},
    links::Links,
    particles::Particles,
    self_collision::SelfCollision,
    sheet::InSheet,
    tethers::Tethers,
    threads::Threads,
    untangle::Untangler,
    wind::Air,
};
use crate::{
    math,
    physics::{Clock, Compute, FaultCause, Faults, workers::Workers},
};

/// Working memory. All of it follows from the components and settings, so none of it is saved.
#[derive(Resource, Default)]
pub(super) struct Solver {
    pub(super) particles: Particles,
    /// Whether every vertex is finite.
    pub(super) is_sound: bool,
    links: Links,
    threads: Threads,
    tethers: Tethers,
    untangler: Untangler,
    bending: Bending,
    air: Air,
    contacts: Contacts,
    self_collision: SelfCollision,
    /// By index.
    pinned: Vec<bool>,
    /// The slots in the hand.
    held: Vec<usize>,
    tuning: Option<Tuning>,
}

/// All that the masses and the links' coefficients depend on, apart from the pins.
#[derive(PartialEq)]
struct Tuning {
    layout: Layout,
    fabric: Fabric,
    substeps: u32,
    classic_solver: bool,
    triangles: Triangles,
    driven: Option<usize>,
    grabbed: Option<usize>,
}

pub(super) fn gather(
    vertices: Query<&ClothVertex, With<InSheet>>,
    settings: Res<ClothSettings>,
    grab: Res<Grab>,
    clock: Res<Clock>,
    mut sheet: ResMut<Sheet>,
    mut solver: ResMut<Solver>,
    mut faults: Faults,
) {
    let (solver, layout) = (&mut *solver, settings.layout);
    if solver.tuning.as_ref().is_none_or(|tuning| tuning.layout != layout) {
        *solver = Solver::new(&layout);
    }
    if vertices.iter().len() != sheet.entities().len() {
        cut_out_despawned(&vertices, &mut sheet, &mut solver.particles);
    }
    let mut pins_changed = false;
    solver.is_sound = true;
    for vertex in &vertices {
        let index = layout.index(vertex.row(), vertex.column());
        let Some(&slot) = solver.particles.slots.get(index) else { continue };
        solver.particles.position.set(slot, vertex.position);
        solver.particles.velocity.set(slot, vertex.velocity);
        pins_changed |= std::mem::replace(&mut solver.pinned[index], vertex.pinned) != vertex.pinned;
        solver.check(vertex, &mut faults);
    }
    let tuning = Tuning {
        layout,
        fabric: settings.fabric,
        substeps: settings.substeps,
        classic_solver: settings.is_solved_classically(),
        triangles: sheet.triangles.clone(),
        driven: settings.driven_vertex(),
        grabbed: grab.0.and_then(|grip| grip.vertex(&layout)),
    };
    if pins_changed || solver.tuning.as_ref() != Some(&tuning) {
        solver.tune(tuning, &settings, substep_seconds(&settings, &clock));
    }
}

fn cut_out_despawned(vertices: &Query<&ClothVertex, With<InSheet>>, sheet: &mut Sheet, particles: &mut Particles) {
    let is_gone = |&index: &usize| !vertices.contains(sheet.entities()[index]);
    let loose: Vec<_> = sheet.triangles.iter().filter(|(_, corners)| corners.iter().any(is_gone)).collect();
    for (triangle, _) in loose {
        sheet.triangles.remove(triangle);
    }
    particles.position.fill(Vectors::default());
    particles.velocity.fill(Vectors::default());
}

pub(super) fn solve(
    settings: Res<ClothSettings>,
    sheet: Res<Sheet>,
    grab: Res<Grab>,
    clock: Res<Clock>,
    compute: Res<Compute>,
    mut drive: ResMut<Drive>,
    mut solver: ResMut<Solver>,
) {
    if solver.is_sound {
        let step = Step { settings: &settings, triangles: &sheet.triangles, grab: &grab, clock: &clock };
        let (solver, drive, level) = (&mut *solver, &mut *drive, compute.simd());
        let pool = (solver.particles.bands > 1).then(|| compute.pool()).flatten();
        let mut run = |workers| dispatch!(level, simd => solver.run_substeps(simd, &step, drive, workers));
        match pool {
            Some(pool) => Workers::of(pool, run),
            None => run(Workers::ONE),
        }
    }
}

pub(super) fn write_back(
    mut vertices: Query<&mut ClothVertex, With<InSheet>>,
    settings: Res<ClothSettings>,
    clock: Res<Clock>,
    mut solver: ResMut<Solver>,
    mut faults: Faults,
) {
    if !solver.is_sound {
        // The lanes between the rows may have caught it too.
        solver.tuning = None;
        return;
    }
    let (seconds, h) = (clock.step_seconds() as f32, substep_seconds(&settings, &clock) as f32);
    let (gravity, driven) = (Vec3::NEG_Z * settings.acting_gravity() as f32, settings.driven_vertex());
    for vertex in &mut vertices {
        let (vertex, particles) = (vertex.into_inner(), &solver.particles);
        let index = settings.layout.index(vertex.row(), vertex.column());
        let Some(&slot) = particles.slots.get(index) else { continue };
        let velocity = particles.velocity.at(slot);
        vertex.pin_force = Vec3::ZERO;
        if vertex.pinned || driven == Some(index) {
            // Newton's second law, solved for the one force that is not known.
            let mass = settings.mass_at(vertex.row(), vertex.column()) as f32;
            let acceleration = (velocity - vertex.velocity) / seconds;
            vertex.pin_force = mass * (acceleration - gravity) - particles.load.at(slot) / (h * seconds);
        }
        vertex.previous_position = vertex.position;
        (vertex.position, vertex.velocity) = (particles.position.at(slot), velocity);
        solver.check(vertex, &mut faults);
    }
    if !solver.is_sound {
        solver.tuning = None;
    }
}

fn substep_seconds(settings: &ClothSettings, clock: &Clock) -> f64 {
    clock.step_seconds() / f64::from(settings.substeps.max(1))
}

/// What a step reads.
struct Step<'a> {
    settings: &'a ClothSettings,
    triangles: &'a Triangles,
    grab: &'a Grab,
    clock: &'a Clock,
}

impl Solver {
    fn new(layout: &Layout) -> Self {
        let particles = Particles::new(layout);
        Self { pinned: vec![false; particles.slots.len()], particles, ..default() }
    }

    #[inline(always)]
    fn check(&mut self, vertex: &ClothVertex, faults: &mut Faults) {
        if !(vertex.position + vertex.velocity).element_sum().is_finite() && self.is_sound {
            self.is_sound = false;
            faults.set(Some(FaultCause::VertexNotFinite { row: vertex.row(), column: vertex.column() }));
        }
    }

    fn tune(&mut self, tuning: Tuning, settings: &ClothSettings, h: f64) {
        let particles = &mut self.particles;
        let is_fixed = |index: usize| self.pinned[index] || tuning.driven == Some(index);
        let grabbed = tuning.grabbed.filter(|&vertex| !is_fixed(vertex));
        let held = grabbed.map(|vertex| grab::pinch(vertex, &tuning.triangles)).unwrap_or_default();
        for (index, &slot) in particles.slots.iter().enumerate() {
            let (row, column) = tuning.layout.row_and_column(index);
            let mass = settings.mass_at(row, column) * if held.contains(&index) { grab::HAND_MASS_RATIO } else { 1.0 };
            particles.inverse_mass.set(slot, if is_fixed(index) { 0.0 } else { mass.recip() as f32 });
        }
        self.held = held.iter().map(|&index| particles.slots[index]).collect();
        self.links.tune(particles, &tuning.triangles, settings, h);
        self.threads.tune(particles, &tuning.triangles, settings, h);
        self.tethers.tune(particles, &tuning.triangles, settings);
        particles.pushes.fill(default());
        self.bending.tune(particles, &tuning.triangles, settings, h);
        self.air.fit(particles, &tuning.triangles);
        self.self_collision.fit(particles, &tuning.triangles, &tuning.layout);
        self.tuning = Some(tuning);
    }

    #[inline(always)]
    fn run_substeps<S: Simd>(&mut self, simd: S, step: &Step, drive: &mut Drive, workers: Workers) {
        let (settings, particles) = (step.settings, &mut self.particles);
        let seconds = substep_seconds(settings, step.clock);
        let (h, decay) = (seconds as f32, math::exp(-settings.damping * seconds) as f32);
        let gravity = Vec3::NEG_Z * settings.acting_gravity() as f32;
        particles.load.fill(Vectors::default());
        if settings.self_collision {
            self.untangler.part_layers(particles, step.triangles, &settings.layout);
        }
        if let Some(wind) = &settings.wind {
            self.air.sample(wind, particles, step.clock.seconds());
        }
        for substep in 0..settings.substeps.max(1) {
            if settings.wind.is_some() {
                self.air.blow(simd, particles, settings, h);
            }
            if let Some(grip) = step.grab.0 {
                grab::pull(particles, &self.held, grip.target);
            }
            particles.predict(simd, h, decay, gravity);
            if let Some(index) = settings.driven_vertex() {
                let slot = particles.slots[index];
                let target = drive.advance(settings, particles.position.at(slot), seconds);
                particles.position.set(slot, target);
            }
            self.bending.project(simd, particles);
            self.threads.project(simd, particles, settings.layout.spacing() as f32, workers);
            for iteration in 0..settings.iterations {
                self.tethers.project(particles);
                self.links.project(simd, particles, iteration == 0, workers);
            }
            if settings.self_collision {
                self.self_collision.separate(particles, &self.untangler.is_tangled, h, substep == 0);
            }
            self.contacts.resolve(particles, step.triangles, settings, h);
            particles.update_velocities(simd, h);
            if settings.self_collision {
                self.self_collision.rub(particles, h);
            }
        }
    }
}

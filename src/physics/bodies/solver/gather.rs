//! Brings the solver in line with the settings and the forces, whoever changed them.

use bevy::{ecs::system::StaticSystemParam, prelude::*};

use super::{
    convert::{FIRST_WALL, Identity, motion_of, wall_bodies},
    state::Solver,
    surfaces::Surfaces,
};
use crate::physics::bodies::{
    forces::{AllForces, Force},
    material::Materials,
    script::Script,
    settings::{Environment, SolverSettings},
    store::BodyRecord,
};

pub fn gather_settings(
    mut solver: ResMut<Solver>,
    settings: Res<SolverSettings>,
    environment: Res<Environment>,
    materials: Res<Materials>,
) {
    let surroundings_changed = solver.environment != *environment || solver.surfaces.materials != *materials;
    if surroundings_changed || solver.settings.sleep != settings.sleep {
        solver.wake_all();
    }
    // It decides which islands and webs are solved exactly.
    solver.needs.layout |= solver.settings.is_rough() != settings.is_rough();
    solver.settings = SolverSettings {
        substeps: settings.substeps.max(1),
        velocity_passes: settings.velocity_passes.max(1),
        ..*settings
    };
    if surroundings_changed {
        solver.change_surroundings(&environment, &materials);
    }
}

impl Solver {
    /// Works out every body's properties anew, and replaces the walls.
    pub(super) fn change_surroundings(&mut self, environment: &Environment, materials: &Materials) {
        self.note_edit();
        let units = self.store.units;
        (self.environment, self.surfaces) = (environment.clone(), Surfaces::new(materials));
        for (record, properties) in self.store.records.iter_mut().zip(&mut self.store.properties) {
            *properties = Identity::of(properties).properties(&record.body, environment, materials, units);
            record.removed |= properties.entity.is_none();
        }
        for (key, body) in (FIRST_WALL..=u32::MAX).zip(environment.walls.into_iter().flat_map(wall_bodies)) {
            let wall = Identity { key, entity: None, material: environment.wall_material, is_static: true };
            let properties = wall.properties(&body, environment, materials, units);
            let motion = motion_of(&body, &properties, units);
            self.store.push(BodyRecord::new(body), properties, motion);
        }
        // The limit on bodies that attract each other is checked with the bodies.
        (self.needs.layout, self.written.tick) = (true, None);
    }
}

pub fn gather_forces(
    mut solver: ResMut<Solver>,
    script: Res<Script>,
    input: StaticSystemParam<<AllForces as Force>::Input>,
) {
    let solver = &mut *solver;
    let had = (solver.is_scripted, solver.has_pushes());
    solver.is_scripted = !script.is_empty();
    solver.needs.layout |= solver.forces.gather(input.into_inner(), &mut solver.store);
    if had != (solver.is_scripted, solver.has_pushes()) {
        solver.needs.slots = true;
        solver.wake_all();
    }
}

//! The rigid-body solver: one step, from the components to the components.
//!
//! `gather` → `broadphase` → `contacts` → the substeps → `write_back`. Small islands go through a substep in `direct`,
//! and all other bodies in `substep`, with `joints` and `impacts`.

mod books;
mod broadphase;
mod contacts;
mod convert;
mod direct;
mod gather;
mod gather_bodies;
mod impacts;
mod islands;
mod joints;
mod layout;
mod passes;
mod report;
mod skyline;
mod sleep;
mod solver_bodies;
mod state;
mod step;
mod substep;
mod surfaces;
mod tile;
mod workers;
mod write_back;

use bevy::prelude::*;

pub use books::EnergyBooks;
pub use report::ContactPoint;
pub use state::Solver;

use super::forces::copy_laws;
use crate::physics::{ClothTurn, PhysicsSet};

pub fn plugin(app: &mut App) {
    let gather = (
        copy_laws.ambiguous_with_all(),
        gather::gather_settings,
        gather_bodies::gather_bodies,
        gather::gather_links,
        gather::gather_forces,
    );
    let write_back =
        (write_back::write_slots, write_back::write_bodies, write_back::write_links, write_back::send_impacts);
    app.init_resource::<Solver>().add_systems(
        FixedUpdate,
        (
            gather.chain().in_set(PhysicsSet::Gather).before(ClothTurn(PhysicsSet::Gather)),
            step::find_pairs.in_set(PhysicsSet::Broadphase),
            step::list_contacts.in_set(PhysicsSet::Contacts),
            step::run_substeps.in_set(PhysicsSet::ImpulseSolve),
            write_back.chain().in_set(PhysicsSet::WriteBack).before(ClothTurn(PhysicsSet::WriteBack)),
        ),
    );
}

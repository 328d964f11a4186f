//! The rigid-body solver: one step, from the components to the components.
//!
//! `gather` → `broadphase` → `contacts` → the substeps → `write_back`. Small islands go through a substep in `direct`,
//! and all other bodies in `substep`, with `joints` and `impacts`. `pieces` cuts a substep where something happens.

mod books;
mod breaking;
mod broadphase;
mod budget;
mod burial;
mod carry;
mod checkpoint;
mod contacts;
mod convert;
mod courses;
mod crush;
mod direct;
mod drive_plans;
mod driving;
mod gas;
mod gather;
mod gather_bodies;
mod gather_links;
mod honeycomb;
mod impacts;
mod islands;
mod jam;
mod joints;
mod lag;
mod lanes;
mod layout;
mod leg;
mod moving;
mod passes;
mod pieces;
mod pushes;
mod report;
mod skyline;
mod sleep;
mod solver_bodies;
mod spread;
mod stacks;
mod starts;
mod state;
mod statics;
mod steering;
mod step;
mod substep;
mod surfaces;
mod tallies;
mod tally;
mod tile;
mod tracks;
mod write_back;
mod write_links;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};

pub use books::EnergyBooks;
pub use leg::LEAST_CUT;
pub use report::ContactPoint;
pub use state::Solver;
pub use step::{find_pairs, list_contacts, run_substeps};
pub use tallies::Tally;

use super::forces::copy_laws;

pub fn gather() -> ScheduleConfigs<ScheduleSystem> {
    let systems = (
        copy_laws.ambiguous_with_all(),
        gather::gather_settings,
        gather_bodies::gather_bodies,
        tracks::gather_tracks,
        gather_links::gather_links,
        gather::gather_forces,
    );
    systems.chain()
}

pub fn write_back() -> ScheduleConfigs<ScheduleSystem> {
    let of_links = (write_links::write_links, write_links::rewind_drums, write_links::write_forces).chain();
    (write_back::write_slots, write_back::write_bodies, of_links, write_back::send_impacts).chain()
}

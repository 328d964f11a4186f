//! The order of the rigid bodies' systems. A step in which something happens goes in *legs*: the solver stops at that
//! instant and writes back, the components are changed, and the next leg gathers them as it would any edit.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use super::{
    happenings::{self, Means},
    script::Script,
    solver::{self, Solver},
};
use crate::physics::{ClothTurn, PhysicsSet};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct NextLeg;

pub fn plugin(app: &mut App) {
    let gather = || (happenings::prepare.ambiguous_with_all(), solver::gather()).chain();
    let write_back = (solver::write_back(), finish_step.ambiguous_with_all()).chain();
    app.init_resource::<Solver>().init_resource::<Script>().add_systems(
        FixedUpdate,
        (
            gather().in_set(PhysicsSet::Gather).before(ClothTurn(PhysicsSet::Gather)),
            solver::find_pairs.in_set(PhysicsSet::Broadphase),
            solver::list_contacts.in_set(PhysicsSet::Contacts),
            solver::run_substeps.in_set(PhysicsSet::ImpulseSolve),
            write_back.in_set(PhysicsSet::WriteBack).before(ClothTurn(PhysicsSet::WriteBack)),
        ),
    );
    let mut leg = Schedule::new(NextLeg);
    leg.set_executor(SingleThreadedExecutor::new());
    leg.add_systems(
        (gather(), solver::find_pairs, solver::list_contacts, solver::run_substeps, solver::write_back()).chain(),
    );
    app.add_schedule(leg);
}

fn finish_step(world: &mut World, mut means: Local<Means>) {
    for legs in 0.. {
        let leg = &world.resource::<Solver>().leg;
        let (goes_on, share) = (leg.resume.is_some(), leg.share);
        if goes_on || legs > 0 {
            means.add(world, share);
        }
        happenings::settle_leg(world);
        if !goes_on {
            break;
        }
        world.run_schedule(NextLeg);
    }
    means.write(world);
}

//! The edits of a ship scene.

use bevy::prelude::*;

use super::{
    action::{Edit, Scope},
    refusal::Refusal,
    set::{Change, Target, check_change},
};
use crate::{
    physics::ship::{Assist, Burn, Flight, FlightLog, FlightPlan, Gate, Goal, MAX_BURNS, Progress},
    scene::{self, invalid::Invalid, rules},
    text::{Text, t},
};

/// The ship, its surroundings and its goal.
#[derive(Clone)]
pub(crate) struct TheFlight;

impl Target for TheFlight {
    type Item = Flight;

    fn item(&self, world: &mut World) -> Option<Flight> {
        Flight::gather(world)
    }

    fn change(&self, world: &mut World, change: Change<Flight>) -> Result<(), Refusal> {
        let old = self.item(world).ok_or(Refusal::Gone)?;
        let mut new = old.clone();
        change(&mut new)?;
        check_change(&old, &new, scene::ship::check)?;
        let footing = |it: &Flight| (it.ship.position, it.ship.velocity, it.ship.spin, it.space.planet);
        if new.goal != old.goal {
            new.progress = Progress::default();
        } else if footing(&new) != footing(&old) {
            new.progress.touchdown = None;
        }
        new.install(world);
        Ok(())
    }
}

fn adjust(world: &mut World, change: impl Fn(&mut Flight)) -> Result<(), Refusal> {
    TheFlight.change(world, &|flight| {
        change(flight);
        Ok(())
    })
}

/// A burn, by its place in the plan.
#[derive(Clone)]
pub(crate) struct BurnAt(pub(crate) usize);

impl Target for BurnAt {
    type Item = Burn;

    fn item(&self, world: &mut World) -> Option<Burn> {
        world.resource::<FlightPlan>().burns().get(self.0).copied()
    }

    fn change(&self, world: &mut World, change: Change<Burn>) -> Result<(), Refusal> {
        let mut burns = world.resource::<FlightPlan>().burns().to_vec();
        let burn = burns.get_mut(self.0).ok_or(Refusal::Gone)?;
        let old = *burn;
        change(burn)?;
        // A start that is moved past the end takes the end along, since it is typed first.
        if burn.from != old.from && burn.from >= burn.to {
            burn.to = (burn.from + old.to - old.from).min(rules::TIME.max);
        }
        SetPlan(FlightPlan::new(burns)).apply(world)
    }
}

/// A gate, by its place in the course.
#[derive(Clone)]
pub(crate) struct GateAt(pub(crate) usize);

impl Target for GateAt {
    type Item = Gate;

    fn item(&self, world: &mut World) -> Option<Gate> {
        if let Goal::Gates(gates) = world.resource::<Goal>() { gates.get(self.0).copied() } else { None }
    }

    fn change(&self, world: &mut World, change: Change<Gate>) -> Result<(), Refusal> {
        let Goal::Gates(gates) = world.resource::<Goal>() else { return Err(Refusal::Gone) };
        let mut gates = gates.to_vec();
        change(gates.get_mut(self.0).ok_or(Refusal::Gone)?)?;
        SetGoal(Goal::Gates(gates.into())).apply(world)
    }
}

/// The keys of the left and the right engine.
pub(crate) struct Fire(pub(crate) [bool; 2]);

impl Edit for Fire {
    fn label(&self) -> Text {
        t!("edit-fire").into()
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        adjust(world, |flight| [flight.engines[0].firing, flight.engines[1].firing] = self.0)
    }
}

pub(crate) struct SetGoal(pub(crate) Goal);

impl Edit for SetGoal {
    fn label(&self) -> Text {
        t!("edit-goal").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        adjust(world, |flight| flight.goal = self.0.clone())
    }
}

pub(crate) struct SetPlan(pub(crate) FlightPlan);

impl Edit for SetPlan {
    fn label(&self) -> Text {
        t!("edit-plan").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        adjust(world, |flight| flight.plan = self.0.clone())
    }

    fn bytes(&self) -> usize {
        // A plan also holds the two edges of each burn.
        size_of::<Self>() + 3 * size_of_val(self.0.burns())
    }
}

/// A plan that holds all that the throttles and the assist did, and so takes their place.
pub(crate) struct Record(SetPlan);

impl Record {
    /// Makes the flight so far into burns, and keeps what is still to come of the plan.
    pub(crate) fn of(flight: &Flight, log: &FlightLog) -> Result<Self, Refusal> {
        if log.is_cut_short() {
            return Err(Invalid::TooManyBurns { limit: MAX_BURNS }.into());
        }
        let now = flight.clock.seconds();
        let ahead = flight.plan.burns().iter().filter(|burn| burn.to > now);
        let ahead = ahead.map(|burn| Burn { from: burn.from.max(now), ..*burn });
        Ok(Self(SetPlan(FlightPlan::new(log.burns().iter().copied().chain(ahead).collect::<Vec<_>>()))))
    }
}

impl Edit for Record {
    fn label(&self) -> Text {
        t!("edit-record").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        self.0.apply(world)?;
        adjust(world, |flight| {
            flight.assist = Assist::Off;
            flight.engines.iter_mut().for_each(|engine| engine.throttle = 0.0);
            flight.let_go();
        })
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

//! The changes that can be made to a ship scene.

use bevy::{math::DVec2, prelude::*};

use crate::{
    edit::{Edit, Scope},
    physics::ship::{
        Assist, Burn, Flight, FlightLog, FlightPlan, Fuel, Goal, MAX_BURNS, MassModel, Progress, Side, Space,
    },
    scene::ship::{check_burn, goal},
};

/// Each sets a value outright, so that it can be applied again to the start.
#[derive(Clone, Debug)]
pub(crate) enum ShipEdit {
    /// The keys of the left and the right engine.
    Fire([bool; 2]),
    Throttle(Side, f64),
    Assist(Assist),
    Position(DVec2),
    Velocity(DVec2),
    Angle(f64),
    Spin(f64),
    Mass(f64),
    Base(f64),
    MaxThrust(f64),
    MassModel(MassModel),
    Fuel(Option<Fuel>),
    ExhaustVelocity(f64),
    Space(Space),
    Goal(Goal),
    Plan(FlightPlan),
    /// A plan that holds all that the throttles and the assist did, and so takes their place.
    Recording(FlightPlan),
}

impl ShipEdit {
    /// Makes the flight so far into burns, and keeps what is still to come of the plan.
    pub(crate) fn record(flight: &Flight, log: &FlightLog) -> Result<Self, String> {
        if log.is_cut_short() {
            return Err(format!("This flight has more than {MAX_BURNS} burns, too many for a plan."));
        }
        let now = flight.clock.seconds();
        let ahead = flight.plan.burns().iter().filter(|burn| burn.to > now);
        let ahead = ahead.map(|burn| Burn { from: burn.from.max(now), ..*burn });
        Ok(Self::Recording(FlightPlan::new(log.burns().iter().copied().chain(ahead).collect::<Vec<_>>())))
    }

    fn change(&self, flight: &mut Flight) {
        let ship = &mut flight.ship;
        match self.clone() {
            Self::Fire([left, right]) => (flight.engines[0].firing, flight.engines[1].firing) = (left, right),
            Self::Throttle(side, throttle) => flight.engines[side as usize].throttle = throttle,
            Self::Assist(assist) => flight.assist = assist,
            Self::Position(position) => (ship.position, flight.progress.touchdown) = (position, None),
            Self::Velocity(velocity) => (ship.velocity, flight.progress.touchdown) = (velocity, None),
            Self::Angle(angle) => ship.angle = angle,
            Self::Spin(spin) => (ship.spin, flight.progress.touchdown) = (spin, None),
            Self::Mass(mass) => ship.mass = mass,
            Self::Base(base) => ship.base = base,
            Self::MaxThrust(limit) => flight.engines.iter_mut().for_each(|engine| engine.max_thrust = limit),
            Self::MassModel(model) => ship.mass_model = model,
            Self::Fuel(fuel) => ship.fuel = fuel,
            Self::ExhaustVelocity(speed) => ship.fuel = ship.fuel.map(|fuel| Fuel::new(fuel.mass, speed)),
            Self::Space(space) => {
                (flight.space, flight.progress.touchdown) =
                    (space, flight.progress.touchdown.filter(|_| space.planet == flight.space.planet))
            }
            Self::Goal(goal) => (flight.goal, flight.progress) = (goal, Progress::default()),
            Self::Plan(plan) => flight.plan = plan,
            Self::Recording(plan) => {
                (flight.plan, flight.assist) = (plan, Assist::Off);
                flight.engines.iter_mut().for_each(|engine| engine.throttle = 0.0);
                flight.let_go();
            }
        }
    }
}

impl Edit for ShipEdit {
    fn label(&self) -> &'static str {
        match self {
            Self::Fire(_) | Self::Throttle(..) | Self::Assist(_) => "Steer",
            Self::Position(_) | Self::Velocity(_) | Self::Angle(_) | Self::Spin(_) => "Move the ship",
            Self::Mass(_) | Self::Base(_) | Self::MaxThrust(_) | Self::MassModel(_) => "Change the ship",
            Self::Fuel(_) | Self::ExhaustVelocity(_) => "Change the fuel",
            Self::Space(_) => "Change gravity",
            Self::Goal(_) => "Change the goal",
            Self::Plan(_) => "Change the flight plan",
            Self::Recording(_) => "Record the flight",
        }
    }

    fn scope(&self) -> Scope {
        match self {
            Self::Fire(_) | Self::Throttle(..) | Self::Assist(_) => Scope::Input,
            Self::Position(_) | Self::Velocity(_) | Self::Angle(_) | Self::Spin(_) => Scope::Play,
            _ => Scope::Setting,
        }
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let mut flight = Flight::gather(world).ok_or("This scene has no ship.")?;
        self.change(&mut flight);
        if self.scope() == Scope::Setting {
            check(&flight).map_err(|reason| format!("Not changed: {reason}."))?;
        }
        flight.install(world);
        Ok(())
    }

    fn bytes(&self) -> usize {
        let burns = if let Self::Plan(plan) | Self::Recording(plan) = self { plan.burns() } else { &[] };
        // A plan also holds the two edges of each burn.
        size_of::<Self>() + 3 * size_of_val(burns)
    }
}

/// What a scene file asks of its parts together.
fn check(flight: &Flight) -> Result<(), String> {
    if flight.plan.burns().len() > MAX_BURNS {
        return Err(format!("a plan holds at most {MAX_BURNS} burns"));
    }
    goal::check(flight.goal.clone(), &flight.space)?;
    flight.plan.burns().iter().try_for_each(|burn| check_burn(*burn, flight.max_thrust()).map(drop))
}

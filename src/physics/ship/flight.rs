//! One step of a flight: who sets the thrust, where the step is split, and what the ship meets.

use bevy::math::DVec2;

use super::{Assist, Burn, FlightLog, FlightPlan, Goal, Progress, Ship, Space, Thrust, Thruster, Touchdown, assist};
use crate::{math, physics::Clock};

/// Halvings that narrow down the instant of a touchdown, to about 1e-14 s.
const BISECTIONS: usize = 40;

/// A copy of all that decides a flight. Stepping a copy foretells the flight exactly.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Flight {
    pub(crate) clock: Clock,
    pub(crate) ship: Ship,
    /// Left, then right.
    pub(crate) engines: [Thruster; 2],
    pub(crate) plan: FlightPlan,
    pub(crate) space: Space,
    pub(crate) assist: Assist,
    pub(crate) goal: Goal,
    pub(crate) progress: Progress,
}

impl Flight {
    /// Releases the engines' keys.
    pub(crate) fn let_go(&mut self) {
        self.engines.iter_mut().for_each(|engine| engine.firing = false);
    }

    /// The most that both engines can give, in N each.
    pub(crate) fn max_thrust(&self) -> f64 {
        self.engines[0].max_thrust.min(self.engines[1].max_thrust)
    }

    /// The thrust from this instant on.
    pub(crate) fn thrust(&self) -> Thrust {
        self.thrust_with(self.plan.at(self.clock.seconds()).0, self.imbalance())
    }

    pub(crate) fn acceleration(&self) -> DVec2 {
        if self.progress.touchdown.is_some() { DVec2::ZERO } else { self.ship.acceleration(self.thrust(), &self.space) }
    }

    /// What the assist asks for. It gives way while the pilot fires one engine to turn.
    fn imbalance(&self) -> Option<f64> {
        let is_steered_by_hand = self.engines[0].firing != self.engines[1].firing;
        self.assist
            .imbalance(&self.ship, &self.space, self.max_thrust(), self.clock.step_seconds())
            .filter(|_| !is_steered_by_hand)
    }

    fn thrust_with(&self, planned: Thrust, imbalance: Option<f64>) -> Thrust {
        if self.ship.is_dry() || self.progress.touchdown.is_some() {
            return Thrust::OFF;
        }
        let force = |engine: &Thruster, planned: f64| (planned + engine.by_hand()).min(engine.max_thrust).max(0.0);
        let asked = Thrust::new(force(&self.engines[0], planned.left), force(&self.engines[1], planned.right));
        imbalance.map_or(asked, |imbalance| assist::steer(asked, imbalance, self.max_thrust()))
    }

    /// Flies one step, split wherever a burn starts or ends. Returns the Runge-Kutta steps that it took.
    pub(crate) fn step(&mut self, log: &mut FlightLog) -> usize {
        let (start, imbalance) = (self.clock.seconds(), self.imbalance());
        self.clock.steps += 1;
        let (mut from, end, mut work) = (start, self.clock.seconds(), 0);
        while from < end {
            let (planned, lasts_until) = self.plan.at(from);
            let burn = Burn { from, to: lasts_until.min(end), thrust: self.thrust_with(planned, imbalance) };
            log.note(burn, from == start);
            work += self.fly(burn);
            from = burn.to;
        }
        work
    }

    fn fly(&mut self, burn: Burn) -> usize {
        let (mut left, mut work) = (burn.to - burn.from, 0);
        while left > 0.0 && self.progress.touchdown.is_none() {
            let (before, time) = (self.ship, burn.to - left);
            let mut h = self.ship.advance(burn.thrust, &self.space, left);
            if self.surface_under(&self.ship).is_some() {
                h = self.fly_to_surface(before, burn.thrust, h);
            }
            self.judge(&before, burn.thrust, time, h);
            left -= h;
            work += 1;
        }
        work
    }

    /// The upward direction of the surface that the ship touches, if any.
    fn surface_under(&self, ship: &Ship) -> Option<DVec2> {
        let planet = self.space.planet.filter(|planet| planet.clearance(ship) <= 0.0);
        let is_grounded = matches!(&self.goal, Goal::Land(pad) if pad.clearance(ship) <= 0.0);
        let up = planet.map(|planet| (ship.position - planet.position).normalize_or(DVec2::Y));
        up.or(is_grounded.then_some(DVec2::Y))
    }

    /// Puts the ship where it first touches, within `h` seconds after `before`, and returns how long that took.
    fn fly_to_surface(&mut self, before: Ship, thrust: Thrust, h: f64) -> f64 {
        let (mut clear, mut touching) = (0.0, h);
        for _ in 0..BISECTIONS {
            let (mut ship, middle) = (before, f64::midpoint(clear, touching));
            ship.fly(thrust, &self.space, middle);
            match self.surface_under(&ship) {
                Some(_) => (touching, self.ship) = (middle, ship),
                None => clear = middle,
            }
        }
        touching
    }

    /// Looks at the `h` seconds that took the ship from `before`, at `time`, to where it is.
    fn judge(&mut self, before: &Ship, thrust: Thrust, time: f64, h: f64) {
        if let Some(up) = self.surface_under(&self.ship) {
            let (speed, tilt) = (self.ship.velocity.length(), math::angle_between(up, self.ship.nose()).abs());
            self.progress.touchdown = Some(Touchdown { time: time + h, speed, tilt });
            (self.ship.velocity, self.ship.spin) = (DVec2::ZERO, 0.0);
        }
        let (ship, progress) = (&self.ship, &mut self.progress);
        let won_at = match &self.goal {
            Goal::None => None,
            Goal::Gates(gates) => {
                if thrust != Thrust::OFF || before.velocity != DVec2::ZERO {
                    progress.set_off_at.get_or_insert(time);
                }
                let crossing = |passed: u32| gates.get(passed as usize)?.crossing(before.position, ship.position);
                let mut last = None;
                while let Some(share) = crossing(progress.gates_passed).filter(|share| Some(*share) > last) {
                    progress.gates_passed += 1;
                    last = Some(share);
                }
                last.filter(|_| progress.gates_passed as usize == gates.len()).map(|share| time + share * h)
            }
            Goal::Land(pad) => progress.touchdown.filter(|it| pad.is_soft(it) && pad.is_under(ship)).map(|it| it.time),
            Goal::Orbit { lowest, highest } => {
                let orbit = self.space.planet.filter(|_| thrust == Thrust::OFF).map(|planet| planet.orbit_of(ship));
                orbit
                    .filter(|it| it.periapsis >= *lowest && it.apoapsis.is_some_and(|far| far <= *highest))
                    .map(|_| time)
            }
        };
        progress.won_at = progress.won_at.or(won_at);
    }
}

//! Watches the energy books of a run, and says when they do not close.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{subject::subject_label, theory::percent};
use crate::{
    edit::{Restrictions, TimelineChanged, follow_step},
    physics::{
        Clock, Id, SceneKind,
        bodies::{Body, Drive, EnergyBooks, Environment, Forces, Material, Materials, Solver, SolverSettings, Static},
        census,
    },
    scene::{bodies::solver::MOST_SUBSTEPS, prediction::Subject},
    text::{self, Text, amount, t},
};

/// A run is trusted while it is off by no more than this share.
pub(crate) const TOLERANCE: f64 = 0.005;
/// A finer run has this many times the substeps.
pub(crate) const FINER: u32 = 4;
/// The books are read once for every so many bodies' steps, and at most in every step.
const BODIES_PER_READING: u64 = 256;
/// Bodies that attract each other count so many times.
const GRAVITATION_COST: u64 = 8;
/// A new worst imbalance is noted when it is this many times the last.
const GROWTH: f64 = 1.02;
/// So many bodies are named, if they have this share of the imbalance between them.
const MOST_NAMED: usize = 3;
const TELLING_SHARE: f64 = 0.1;
/// A body at rest counts as moving by this share of its radius in a step, which is far more than rounding moves it.
const LEAST_MOVE: f64 = 1e-6;

pub(super) fn plugin(app: &mut App) {
    let observe = |world: &mut World| world.resource_scope(|world, mut it: Mut<Balance>| it.follow(world));
    app.init_resource::<Balance>().add_systems(FixedPostUpdate, observe.after(follow_step)).add_observer(
        |change: On<TimelineChanged>, mut balance: ResMut<Balance>, clock: Res<Clock>| match *change {
            TimelineChanged::Began => *balance = default(),
            TimelineChanged::Edited { .. } => {
                balance.worsts.retain(|worst| worst.clock.steps <= clock.steps);
                balance.extremes = None;
            }
        },
    );
}

#[derive(Resource, Default)]
pub(crate) struct Balance {
    /// The most energy that has been in play, in J: as motion, work, heat or the imbalance itself.
    pub(crate) scale: f64,
    /// Each is worse than the one before.
    worsts: Vec<Worst>,
    extremes: Option<Extremes>,
    /// Whether an island has been too large to solve exactly.
    had_heap: bool,
}

/// Up to a step, in J.
#[derive(Clone, Copy)]
struct Extremes {
    /// Less the work and the energy at the start.
    least_energy: f64,
    most_heat: f64,
    steps: u64,
}

#[derive(Clone, Copy)]
struct Worst {
    clock: Clock,
    imbalance: f64,
}

/// Books that do not close.
pub(crate) struct Discrepancy {
    /// In J; positive if the solver has added energy.
    imbalance: f64,
    pub(crate) share: f64,
    /// The time from which it has exceeded the tolerance.
    since: f64,
    pub(crate) bodies: Vec<Subject>,
    is_of_heap: bool,
    /// Most of it went into links that gave because they were pulled straight.
    pub(crate) is_of_straight_links: bool,
}

impl Balance {
    /// To be called after every step.
    pub(crate) fn follow(&mut self, world: &mut World) {
        let solver = world.resource::<Solver>();
        let bodies = (solver.iterated_count() + solver.asleep_count()) as u64;
        let cost = if world.resource::<Environment>().gravitation == 0.0 { bodies } else { bodies * GRAVITATION_COST };
        let stride = 1 + cost / BODIES_PER_READING;
        if world.resource::<Clock>().steps.is_multiple_of(stride) {
            self.read(world);
        }
    }

    /// Reads the books now, whatever that costs.
    pub(crate) fn read(&mut self, world: &mut World) {
        let clock = *world.resource::<Clock>();
        if clock.kind != SceneKind::Bodies {
            return;
        }
        let solver = world.resource::<Solver>();
        let (books, lag) = (solver.energy_books(), solver.lagging_heat());
        self.had_heap |= solver.iterated_count() > 0;
        let (hidden, shown) = (self.hidden_gain(books, clock), books.imbalance);
        let shown = if shown.abs() >= lag { shown } else { 0.0 };
        let imbalance = if hidden > shown.abs() { hidden } else { shown };
        let sums = [books.work.abs(), books.heat, books.imbalance.abs(), hidden];
        self.scale = sums.into_iter().fold(self.scale.max(self.energy_in_play(world)), f64::max);
        let is_worse = |last: &Worst| clock.steps > last.clock.steps && imbalance.abs() > GROWTH * last.imbalance.abs();
        if self.worsts.last().is_none_or(is_worse) {
            self.worsts.push(Worst { clock, imbalance });
        }
    }

    /// Contacts that add energy book it as negative heat, and so leave no imbalance. This is by how much the energy has
    /// risen while the heat has fallen. A rewind starts anew.
    fn hidden_gain(&mut self, books: EnergyBooks, clock: Clock) -> f64 {
        let now = Extremes { least_energy: books.imbalance - books.heat, most_heat: books.heat, steps: clock.steps };
        let earlier = self.extremes.filter(|it| it.steps <= now.steps).unwrap_or(now);
        let (least_energy, most_heat) =
            (earlier.least_energy.min(now.least_energy), earlier.most_heat.max(now.most_heat));
        self.extremes = Some(Extremes { least_energy, most_heat, ..now });
        (now.least_energy - least_energy).min(most_heat - now.most_heat)
    }

    /// The kinetic energy, and a little for bodies at rest, against which their rounding errors are small: what they
    /// would gain in a step's fall, or in a heap by falling through their own radius, and a [`LEAST_MOVE`] if nothing pulls them.
    fn energy_in_play(&self, world: &mut World) -> f64 {
        let mut bodies = world.query_filtered::<(&Id, &Body, &Material, &Forces), Without<Static>>();
        let driven = driven_bodies(world);
        let (materials, uniform) =
            (world.resource::<Materials>(), world.resource::<Environment>().acting_gravity().length());
        let step = world.resource::<Clock>().step_seconds();
        let of_body = |(id, body, material, forces): (&Id, &Body, &Material, &Forces)| {
            let density = materials.get(*material).density;
            // A drive's force is whatever its path takes, and would never speed up its body alone.
            let applied = if driven.contains(id) { 0.0 } else { forces.applied.length() };
            let gravity = uniform.max((forces.weight.length() + applied) / body.mass_at(density));
            let radius = body.shape.bounding_radius();
            let height = if self.had_heap { radius } else { gravity * step * step / 2.0 };
            let speed_squared = body.velocity.length_squared().max((LEAST_MOVE * radius / step).powi(2));
            body.mass_at(density) * (speed_squared / 2.0 + gravity * height)
                + body.inertia_at(density) * body.spin * body.spin / 2.0
        };
        bodies.iter(world).map(of_body).sum()
    }

    /// The largest imbalance up to the present, in J, and as a share of the energy in play.
    pub(crate) fn worst(&self, world: &World) -> (f64, f64) {
        let now = world.resource::<Clock>().steps;
        let imbalance = self.worsts.iter().rfind(|worst| worst.clock.steps <= now).map_or(0.0, |worst| worst.imbalance);
        (imbalance, if self.scale > 0.0 { imbalance.abs() / self.scale } else { 0.0 })
    }

    /// Why the run cannot be trusted. A drive that is held back comes first, since it upsets the books too.
    pub(crate) fn warning(&self, world: &World) -> Option<Text> {
        held_back(world).or_else(|| Some(Text::Joined(self.discrepancy(world)?.sentences(world), " ")))
    }

    pub(crate) fn discrepancy(&self, world: &World) -> Option<Discrepancy> {
        let (imbalance, share) = Some(self.worst(world)).filter(|(_, share)| *share > TOLERANCE)?;
        let since = self.worsts.iter().find(|worst| worst.imbalance.abs() > TOLERANCE * self.scale)?.clock.seconds();
        let mut errors: Vec<_> =
            world.resource::<Solver>().energy_errors().map(|(body, error)| (body, error.abs())).collect();
        errors.sort_by(|a, b| b.1.total_cmp(&a.1));
        let telling = errors
            .iter()
            .take(MOST_NAMED)
            .filter(|(_, error)| *error > TELLING_SHARE / MOST_NAMED as f64 * imbalance.abs());
        let bodies: Vec<_> =
            telling.filter_map(|(body, _)| world.get::<Id>(*body).copied().map(Subject::Body)).collect();
        let is_of_heap = self.had_heap && bodies.is_empty();
        let is_of_straight_links = imbalance < 0.0 && world.resource::<Solver>().lost_in_giving() > -imbalance / 2.0;
        Some(Discrepancy { imbalance, share, since, bodies, is_of_heap, is_of_straight_links })
    }
}

impl Discrepancy {
    /// By how much and since when, which bodies, and what would help: a sentence each.
    pub(crate) fn sentences(&self, world: &World) -> Vec<Text> {
        if world.contains_resource::<Restrictions>() {
            return vec![t!("balance-withheld").into()];
        }
        let (energy, share) = (amount(text::digits(self.imbalance.abs(), 3), "J"), percent(self.share));
        let since = amount(text::digits(self.since, 3), "s");
        let mut sentences = vec![match self.imbalance > 0.0 {
            true => t!("balance-gained", energy, share, since),
            false => t!("balance-lost", energy, share, since),
        }];
        if self.is_of_straight_links {
            sentences.extend([t!("balance-of-straight-links"), t!("balance-try-sag")].map(Text::from));
            return sentences;
        }
        if self.is_of_heap {
            sentences.push(t!("balance-of-heap").into());
        } else if !self.bodies.is_empty() {
            let names = Text::list(self.bodies.iter().map(|body| subject_label(world, *body)));
            sentences.push(t!("balance-of-bodies", names));
        }
        sentences.push(match finer_substeps(world) {
            _ if self.since < 0.1 * world.resource::<Clock>().time_scale() && !self.is_of_heap => {
                t!("balance-check-start").into()
            }
            Some(substeps) => t!("balance-try-substeps", substeps),
            None => t!("balance-try-gentler").into(),
        });
        sentences
    }
}

/// Which body could not keep to its drive or its motor, and what would help.
pub(crate) fn held_back(world: &World) -> Option<Text> {
    let (body, seconds) = world.resource::<Solver>().held_back()?;
    let (name, since) = (subject_label(world, Subject::Body(body)), amount(text::digits(seconds, 3), "s"));
    let is_withheld = world.contains_resource::<Restrictions>();
    Some(if is_withheld { t!("balance-withheld").into() } else { t!("drive-held-back", name, since) })
}

fn driven_bodies(world: &World) -> HashSet<Id> {
    census::each::<Drive>(world).map(|(_, drive)| drive.body).collect()
}

/// The substeps of a finer run, unless the scene has the most that it may.
pub(crate) fn finer_substeps(world: &World) -> Option<u32> {
    let substeps = world.resource::<SolverSettings>().substeps;
    (substeps < MOST_SUBSTEPS).then(|| (substeps * FINER).min(MOST_SUBSTEPS))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{physics, scene::Scene};

    fn after_ten_steps(scene: &str) -> (f64, Option<Discrepancy>) {
        let (mut app, mut balance) = (physics::headless_app(), Balance::default());
        let world = app.world_mut();
        Scene::parse(&format!("format = 1\nkind = 'bodies'\nworld.gravity = [0, 0]\n{scene}")).unwrap().spawn(world);
        for _ in 0..10 {
            physics::step(world);
            balance.read(world);
        }
        (balance.worst(world).0, balance.discrepancy(world))
    }

    #[test]
    fn rounding_does_not_count_against_bodies_at_rest_that_weigh_nothing() {
        // 0.4 − 0.1 is not quite 0.3.
        let slack = "body = [{ name = 'a', circle = 0.1, position = [0.4, 0] }]\n\
            link = [{ kind = 'spring', a = 'a', b_at = [0.1, 0], length = 0.3 }]";
        let (imbalance, discrepancy) = after_ten_steps(slack);
        assert!(imbalance != 0.0 && discrepancy.is_none(), "{imbalance} J");
    }

    /// The warning after a second in which a driven ram of this mass goes 1 m from the left wall, through so many balls.
    fn after_pushing(mass: f64, balls: usize, room: f64) -> Option<String> {
        let ram = format!("box = [0.2, 3], position = [0.1, 1.5], mass = {mass}");
        after_moving(&ram, "drive = [{ body = 'ram', vx = 1 }]", balls, [room, 0.05])
    }

    /// The same for a `ram` with these keys and whatever `moves` it. The balls begin at a `height`.
    fn after_moving(ram: &str, moves: &str, balls: usize, [room, height]: [f64; 2]) -> Option<String> {
        let ball = |index: usize| {
            let (x, y) = (0.3 + (index % 10) as f64 * 0.11, height + (index / 10) as f64 * 0.101);
            format!(", {{ circle = 0.05, position = [{x}, {y}], mass = 1 }}")
        };
        let scene = format!(
            "format = 1\nkind = 'bodies'\nworld.walls = [[0, 0], [{room}, 4]]\n{moves}\nbody = [{{ name = 'ram', {ram} }}{}]",
            (0..balls).map(ball).collect::<String>()
        );
        let mut app = physics::headless_app();
        let world = app.world_mut();
        Scene::parse(&scene).unwrap().spawn(world);
        (0..120).for_each(|_| physics::step(world));
        held_back(world).map(|text| text.in_language(text::Language::ENGLISH))
    }

    #[test]
    fn a_drive_is_held_back_by_a_jam_and_by_no_heap_that_can_give_way() {
        for (mass, balls, room) in [(1.0, 2, 1.25), (50.0, 150, 1.4), (0.01, 150, 1.4)] {
            let warning = after_pushing(mass, balls, room);
            assert!(warning.is_some_and(|it| it.contains("\"ram\"")), "{mass} kg, {balls} balls");
        }
        for (mass, balls) in [(0.01, 10), (0.01, 150), (50.0, 150)] {
            assert_eq!(after_pushing(mass, balls, 9.0), None, "{mass} kg, {balls} balls");
        }
    }

    #[test]
    fn a_motor_is_held_back_by_a_heap_too_heavy_for_its_body() {
        let motor = "link = [{ kind = 'hinge', a = 'ram', motor_speed = 3, motor_torque = 1e9 }]";
        let after_stirring = |mass: f64| {
            after_moving(&format!("box = [0.7, 0.05], position = [0.8, 0.7], mass = {mass}"), motor, 200, [1.6, 0.8])
        };
        assert!(after_stirring(0.001).is_some_and(|it| it.contains("\"ram\"")));
        assert_eq!(after_stirring(3.0), None);
    }

    #[test]
    fn the_force_of_a_drive_does_not_hide_an_imbalance() {
        let tethered = "drive = [{ body = 'a', vx = 1 }]\n\
            body = [{ name = 'a', circle = 0.1, position = [2, 0] }, { name = 'b', circle = 0.1, position = [1, 0] }]\n\
            link = [{ a = 'a', b = 'b' }, { a = 'b', b_at = [0, 0] }]";
        assert!(after_ten_steps(tethered).1.is_some_and(|it| it.share > 0.1));
    }

    #[test]
    fn energy_that_comes_back_out_of_the_heat_is_a_gain() {
        let mut balance = Balance::default();
        let mut read = |steps, heat, imbalance| {
            let mut clock = Clock::default();
            clock.steps = steps;
            balance.hidden_gain(EnergyBooks { work: 0.0, heat, imbalance }, clock)
        };
        assert_eq!([read(1, 10.0, 0.0), read(2, 7.0, 0.0), read(3, 12.0, 0.0)], [0.0, 3.0, 0.0]);
        // Heat that was booked too soon and is taken back, and a gain that the imbalance shows anyway.
        assert_eq!([read(4, 20.0, 8.0), read(5, 12.0, 0.0), read(6, 20.0, 9.0)], [0.0; 3]);
        assert_eq!(read(1, 10.0, 0.0), 0.0);
    }

    #[test]
    fn a_loss_at_a_millimetre_a_second_does() {
        let jerked = "body = [{ name = 'a', circle = 0.1, position = [1, 0], velocity = [0.001, 0] }]\n\
            link = [{ kind = 'spring', a = 'a', b_at = [0, 0], stiffness = 1e12 }]";
        assert!(after_ten_steps(jerked).1.is_some_and(|it| it.share > 0.9));
    }
}

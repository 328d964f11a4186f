//! One moment of a simulation, of any kind.

use bevy::prelude::*;

use super::{
    bodies::BodiesScene,
    cloth::ClothScene,
    error::Result,
    parameters,
    rules::{self, Rule},
    ship::ShipScene,
    syntax::{Override, Table, Tree, Writer},
};
use crate::{
    physics::{self, Clock, Parameters, SceneKind, StartFormulas},
    text::{Text, t},
};

/// What `g` is in a cloth's formulas and in those of `world.gravity` itself, in m/s².
const STANDARD_GRAVITY: f64 = 9.81;

/// The time and everything that is simulated.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) clock: Clock,
    parameters: Parameters,
    formulas: StartFormulas,
    pub(crate) contents: Contents,
}

#[derive(Clone)]
pub(crate) enum Contents {
    Bodies(Box<BodiesScene>),
    Ship(Box<ShipScene>),
    Cloth(Box<ClothScene>),
}

impl State {
    /// The lists whose items have names, which `--set` must not take for new tables when the file has none.
    pub(super) const NAMED_LISTS: &[&str] =
        &["body", "link", "force", "drive", "event", "marker", "track", "fluid", "label"];

    /// The keys that hold a state of this kind.
    pub(super) fn keys(kind: SceneKind) -> Vec<&'static str> {
        let own = match kind {
            SceneKind::Bodies => BodiesScene::KEYS,
            SceneKind::Ship => ShipScene::KEYS,
            SceneKind::Cloth => ClothScene::KEYS,
        };
        [&["time", parameters::KEY], own].concat()
    }

    pub(super) fn read(table: &Table, kind: SceneKind) -> Result<Self> {
        *table.formulas() = default();
        let mut parameters = parameters::read(table, (kind != SceneKind::Ship).then_some(STANDARD_GRAVITY))?;
        let (mut clock, mut environment) = (Clock::new(kind), None);
        if kind == SceneKind::Bodies {
            let gravity = environment.insert(BodiesScene::read_gravity(table)?).acting_gravity();
            parameters = parameters::read(table, Some(gravity.length()))?;
            clock = BodiesScene::read_clock(table)?;
        }
        let time = table.number("time", Rule { max: rules::TIME.max * clock.time_scale(), ..rules::TIME })?;
        clock.steps = clock.steps_in(time.unwrap_or(0.0));
        let contents = match kind {
            SceneKind::Bodies => {
                let has_run = time.is_some_and(|time| time > 0.0);
                Contents::Bodies(Box::new(BodiesScene::read(table, environment.unwrap_or_default(), has_run)?))
            }
            SceneKind::Ship => Contents::Ship(Box::new(ShipScene::read(table, time.is_some())?)),
            SceneKind::Cloth => Contents::Cloth(Box::new(ClothScene::read(table)?)),
        };
        Ok(Self { clock, parameters, formulas: table.formulas().clone(), contents })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.use_formulas(self.formulas.clone());
        out.put_unless("time", self.clock.seconds(), 0.0);
        match &self.contents {
            Contents::Bodies(bodies) => bodies.write(self.clock, out),
            Contents::Ship(ship) => ship.write(out),
            Contents::Cloth(cloth) => cloth.write(out),
        }
        out.use_formulas(default());
        parameters::write(&self.parameters, out);
    }

    pub(crate) fn spawn(&self, world: &mut World) {
        physics::reset(world, self.clock.kind);
        world.insert_resource(self.clock);
        world.insert_resource(self.parameters.clone());
        world.insert_resource(self.formulas.clone());
        match &self.contents {
            Contents::Bodies(bodies) => bodies.spawn(world, change_by_event),
            Contents::Ship(ship) => ship.spawn(world),
            Contents::Cloth(cloth) => cloth.spawn(world),
        }
    }

    pub(crate) fn capture(world: &mut World) -> Self {
        let clock = *world.resource::<Clock>();
        let contents = match clock.kind {
            SceneKind::Bodies => Contents::Bodies(Box::new(BodiesScene::capture(world))),
            SceneKind::Ship => Contents::Ship(Box::new(ShipScene::capture(world))),
            SceneKind::Cloth => Contents::Cloth(Box::new(ClothScene::capture(world))),
        };
        let (parameters, formulas) =
            (world.resource::<Parameters>().clone(), world.resource::<StartFormulas>().clone());
        Self { clock, parameters, formulas, contents }
    }
}

/// Saves a world's scene, and reads it back with some changes: every formula is worked out anew. Rigid bodies keep
/// their entities. A failure changes nothing.
pub(crate) fn rework(world: &mut World, overrides: &[Override]) -> Result<()> {
    let (before, mut out) = (State::capture(world), Writer::default());
    before.write(&mut out);
    let text = out.finish();
    let mut tree = Tree::parse(&text, "scene")?;
    tree.apply(overrides, State::NAMED_LISTS)?;
    let root = Table::root(&tree);
    root.allow(&State::keys(before.clock.kind))?;
    let state = State::read(&root, before.clock.kind)?;
    match (&state.contents, &before.contents) {
        (Contents::Bodies(bodies), Contents::Bodies(old)) => {
            if !bodies.is_like(old) {
                return Err(root.header_error(t!("scene-event-adds")));
            }
            world.insert_resource(before.clock.with_step(state.clock.step_seconds()));
            world.insert_resource(state.parameters.clone());
            world.insert_resource(state.formulas.clone());
            bodies.assign(world, change_by_event);
        }
        _ => state.spawn(world),
    }
    Ok(())
}

/// What an event's `set` does.
pub(crate) fn change_by_event(world: &mut World, assignments: &[String]) -> std::result::Result<(), Text> {
    let overrides = assignments.iter().map(|it| it.parse::<Override>()).collect::<std::result::Result<Vec<_>, _>>()?;
    let clock = *world.resource::<Clock>();
    rework(world, &overrides).map_err(|error| error.cause())?;
    let changed = std::mem::replace(&mut *world.resource_mut::<Clock>(), clock);
    if changed == clock { Ok(()) } else { Err(t!("scene-event-sets-step").into()) }
}

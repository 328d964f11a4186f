//! The names that a formula may use: `g`, `m` of its own subject, `bob.m` of another, and `block.slope.mu` of two
//! bodies that touch.

use bevy::prelude::*;

use super::read::read;
use crate::{
    edit::Restrictions,
    measure::subject::subject_entity,
    physics::{
        Clock, Id, Parameters, SceneKind,
        bodies::{Body, Environment, Link, Static, Track},
        quantity::row::{Quantity, Reader, unplotted},
    },
    scene::{lesson::Choice, prediction::Subject},
    text::t,
};

/// Only the first so many named bodies and links can be named in a formula.
const MOST_NAMED: usize = 200;
/// Only the first so many named bodies have names for their pairs, whose number grows with the square.
const MOST_PAIRED: usize = 24;

/// A name that a formula may use.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) value: f64,
    pub(crate) quantity: Quantity,
}

impl Parameter {
    /// Whether the quantity changes during a run, so that this is only its first value.
    pub(crate) fn is_initial(&self) -> bool {
        self.quantity.is_plotted
    }
}

/// Those for a formula about `subject`. The world holds the experiment as built, at its start.
pub(crate) fn parameters(world: &mut World, subject: Subject) -> Vec<Parameter> {
    let kind = world.resource::<Clock>().kind;
    let scene = match kind {
        SceneKind::Bodies | SceneKind::Cloth => Subject::Total,
        SceneKind::Ship => Subject::Ship,
    };
    let quantity = unplotted("", t!("quantity-parameter"), "");
    let is_known = |name: &str| {
        let is_free = |free: &Choice| free.key.strip_prefix("parameters.") == Some(name);
        world.get_resource::<Restrictions>().is_none_or(|it| it.assignment.free.iter().any(is_free))
    };
    let given = world.resource::<Parameters>().iter().filter(|it| is_known(&it.name));
    let given = given.map(|it| Parameter { name: it.name.clone(), value: it.value, quantity });
    let mut list = List(given.collect());
    // A pendulum's bob knows its rod's `L`, and the rod its bob's `m`.
    let own = [Some(subject), partner(world, subject)].into_iter().flatten().filter(|subject| *subject != scene);
    for subject in own.chain([scene]) {
        list.add("", |reader| read(world, subject, reader));
    }
    if kind == SceneKind::Bodies {
        list.add_named(world);
    }
    list.0
}

struct List(Vec<Parameter>);

impl List {
    fn add(&mut self, prefix: &str, read: impl FnOnce(&mut Reader)) {
        let take = &mut |quantity: &Quantity, value: Option<f64>| {
            if let (Some(name), Some(value)) = (quantity.parameter, value) {
                self.0.push(Parameter { name: format!("{prefix}{name}"), value, quantity: *quantity });
            }
        };
        read(&mut Reader { wants: &|quantity| quantity.parameter.is_some(), take });
    }

    fn add_named(&mut self, world: &mut World) {
        let mut query = world.query::<(&Id, &Name, EntityRef)>();
        let named = query.iter(world).sort::<&Id>().take(MOST_NAMED);
        let named: Vec<_> =
            named.filter_map(|(_, name, entity)| Some((name.to_string(), Subject::of(entity)?))).collect();
        for (name, subject) in &named {
            self.add(&format!("{name}."), |reader| read(world, *subject, reader));
        }

        let mut solids = world.query_filtered::<(&Id, &Name), Or<(With<Body>, With<Track>)>>();
        let solids = solids.iter(world).sort::<&Id>().take(MOST_PAIRED).map(|(id, name)| (name.to_string(), Some(*id)));
        let solids: Vec<_> =
            solids.chain(world.resource::<Environment>().walls.map(|_| ("wall".to_owned(), None))).collect();
        for (a, first) in &solids {
            for (b, second) in solids.iter().filter(|(b, _)| b != a) {
                let pair = first.or(*second).map(|id| Subject::Pair(id, first.and(*second)));
                pair.inspect(|pair| self.add(&format!("{a}.{b}."), |reader| read(world, *pair, reader)));
            }
        }
    }
}

/// A link's moving body, or a body's first link.
fn partner(world: &mut World, subject: Subject) -> Option<Subject> {
    let entity = subject_entity(world, subject)?;
    let ends = |link: &Link| [link.a.body, link.b.body].into_iter().flatten();
    if let Some(link) = world.get::<Link>(entity) {
        let body = ends(link).find(|body| world.get::<Static>(*body).is_none())?;
        return world.get(body).copied().map(Subject::Body);
    }
    let mut links = world.query::<(&Id, &Link)>();
    let attached = links.iter(world).filter(|(_, link)| ends(link).any(|body| body == entity));
    attached.map(|(id, _)| *id).min().map(Subject::Link)
}

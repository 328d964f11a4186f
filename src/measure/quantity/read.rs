//! Finds the table of a subject.

use bevy::prelude::*;

use super::{
    cloth::{ClothView, VertexView},
    ship::ShipView,
    speeds,
};
use crate::{
    edit::Restrictions,
    measure::subject::subject_entity,
    physics::{
        Clock, Id, SceneKind,
        bodies::{
            Body, Material, Owner, Static,
            quantities::{self, Totals},
        },
        quantity::row::{Quantity, Reader},
    },
    scene::prediction::Subject,
};

/// What an assignment allows of each body would give the masses away if it were told of their centre.
const OF_CENTRE: [&str; 4] = ["x", "y", "vx", "vy"];

/// Gives a subject's present values in the order of its table, and nothing if it does not exist. Every plot, table and
/// formula reads through here, so this is where a student gets only what the assignment allows.
pub(super) fn read(world: &mut World, subject: Subject, reader: &mut Reader) {
    let Some(Restrictions { assignment, .. }) = world.get_resource().cloned() else {
        return read_all(world, subject, reader);
    };
    let is_allowed = |quantity: &Quantity| match subject {
        Subject::Speeds => false,
        Subject::Total if OF_CENTRE.contains(&quantity.key) => false,
        _ => quantity.is_plotted && assignment.noise(quantity.key).is_some(),
    };
    let Reader { wants, take } = reader;
    read_all(world, subject, &mut Reader { wants: &|quantity| is_allowed(quantity) && wants(quantity), take });
}

fn read_all(world: &mut World, subject: Subject, reader: &mut Reader) {
    match subject {
        Subject::Body(id) | Subject::Link(id) | Subject::Part(id) => quantities::read(world, Owner::One(id), reader),
        Subject::Pair(a, b) => quantities::read(world, Owner::Pair(a, b), reader),
        Subject::Vertex { row, column } => {
            reader.read(VertexView::QUANTITIES, VertexView::of(world, row, column).as_ref());
        }
        Subject::Ship => {
            let ship = ShipView::of(world);
            reader.read(ShipView::QUANTITIES, ship.as_ref());
            reader.read(ShipView::TOTALS, ship.as_ref());
        }
        Subject::Total => match world.resource::<Clock>().kind {
            SceneKind::Bodies => {
                let mut moving = world.query_filtered::<(&Body, &Material), Without<Static>>();
                reader.read(Totals::QUANTITIES, Some(&Totals::new(world, moving.iter(world))));
            }
            SceneKind::Ship => reader.read(ShipView::TOTALS, ShipView::of(world).as_ref()),
            SceneKind::Cloth => reader.read(ClothView::QUANTITIES, Some(&ClothView::of(world))),
        },
        Subject::Speeds => speeds::read(world, reader),
    }
}

/// The key of the quantity that shows the swing of a pendulum.
pub(crate) fn swing(world: &World, subject: Subject) -> Option<&'static str> {
    quantities::swing(world, subject_entity(world, subject)?)
}

/// What plots offer of a subject, the most telling quantity first.
pub(crate) fn plotted(world: &mut World, subject: Subject) -> Vec<Quantity> {
    let mut quantities = Vec::new();
    let take = &mut |quantity: &Quantity, _| quantities.push(*quantity);
    read(world, subject, &mut Reader { wants: &|quantity| quantity.is_plotted, take });
    quantities
}

/// Replaces `values` by the present values of the [`plotted`] quantities. NaN stands for one that the subject lacks.
pub(crate) fn plotted_values(world: &mut World, subject: Subject, values: &mut Vec<f64>) {
    values.clear();
    let take = &mut |_: &Quantity, value: Option<f64>| values.push(value.unwrap_or(f64::NAN));
    read(world, subject, &mut Reader { wants: &|quantity| quantity.is_plotted, take });
    if world.contains_resource::<Restrictions>() {
        for (value, quantity) in values.iter_mut().zip(plotted(world, subject)) {
            *value = blurred(world, subject, quantity.key, *value);
        }
    }
}

/// A quantity's present value with the noise that an assignment gives it.
pub(crate) fn blurred(world: &World, subject: Subject, key: &str, value: f64) -> f64 {
    let occasion = [world.resource::<Clock>().steps, subject.id().map_or(0, |id| id.number().into())];
    Restrictions::blur(world, key, value, occasion)
}

/// What an assignment could let a student read of the things in a scene, each key once.
pub(crate) fn readable(world: &mut World) -> Vec<Quantity> {
    let mut things = world.query_filtered::<EntityRef, With<Id>>();
    let mut subjects: Vec<_> = things.iter(world).filter_map(Subject::of).collect();
    subjects.sort();
    // All bodies have the same quantities, and so have all links.
    subjects.dedup_by(|a, b| {
        matches!((*a, *b), (Subject::Body(_), Subject::Body(_)) | (Subject::Link(_), Subject::Link(_)))
    });
    let mut all: Vec<Quantity> = Vec::new();
    for quantity in subjects.into_iter().chain([Subject::Total]).flat_map(|subject| plotted(world, subject)) {
        all.extend(all.iter().all(|known| known.key != quantity.key).then_some(quantity));
    }
    all
}

/// The scene's energies and sums with these keys, whatever an assignment allows. Those that it lacks are zero.
pub(crate) fn energies<const N: usize>(world: &mut World, keys: [&str; N]) -> [f64; N] {
    let mut values = [0.0; N];
    let place = |quantity: &Quantity| keys.iter().position(|key| *key == quantity.key);
    let take = &mut |quantity: &Quantity, value: Option<f64>| {
        place(quantity).zip(value).into_iter().for_each(|(place, value)| values[place] = value);
    };
    read_all(world, Subject::Total, &mut Reader { wants: &|quantity| place(quantity).is_some(), take });
    values
}

/// Gives the key and the present value of each quantity that a subject has and that `wants` picks by its key.
pub(crate) fn each_value(
    world: &mut World,
    subject: Subject,
    wants: &dyn Fn(&str) -> bool,
    found: &mut dyn FnMut(&'static str, f64),
) {
    let take = &mut |quantity: &Quantity, value: Option<f64>| value.into_iter().for_each(|it| found(quantity.key, it));
    read(world, subject, &mut Reader { wants: &|quantity| wants(quantity.key), take });
}

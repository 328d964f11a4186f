//! Finds the table of a subject.

use bevy::prelude::*;

use super::{
    cloth::{ClothView, VertexView},
    ship::ShipView,
    speeds,
};
use crate::{
    measure::subject::subject_entity,
    physics::{
        Clock, SceneKind,
        bodies::{
            Body, Material, Owner, Static,
            quantities::{self, Totals},
        },
        quantity::row::{Quantity, Reader},
    },
    scene::prediction::Subject,
};

/// Gives a subject's present values in the order of its table, and nothing if it does not exist.
pub(super) fn read(world: &mut World, subject: Subject, reader: &mut Reader) {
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

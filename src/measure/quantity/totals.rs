//! The quantities of a whole scene of rigid bodies.

use bevy::{math::DVec2, prelude::*};

use super::{
    body::Amounts,
    common::*,
    link::LinkView,
    row::{Row, constant, plotted},
};
use crate::{
    physics::bodies::{Body, EnergyBooks, Environment, Link, LinkState, Material, Materials, Solver, Static},
    text::{Phrase, t},
};

const BOOKS: Phrase = t!("family-books");

pub(super) struct Totals {
    /// Of the moving bodies.
    amounts: Amounts,
    count: usize,
    elastic: f64,
    gravity: DVec2,
    books: EnergyBooks,
}

impl Totals {
    pub(super) const QUANTITIES: &[Row<Self>] = &[
        ENERGY.at_start("E0").is(|it| it.amounts.kinetic() + it.amounts.potential + it.elastic),
        KINETIC.at_start("Ek0").is(|it| it.amounts.kinetic()),
        ROTATIONAL.is(|it| it.amounts.rotational()),
        POTENTIAL.is(|it| it.amounts.potential),
        ELASTIC.is(|it| it.elastic),
        PX.is(|it| it.amounts.momentum.x),
        PY.is(|it| it.amounts.momentum.y),
        ANGULAR_MOMENTUM.is(|it| it.amounts.angular_momentum),
        plotted("work", t!("quantity-work"), "J").of(BOOKS, t!("quantity-work")).is(|it| it.books.work),
        plotted("heat", t!("quantity-heat"), "J").of(BOOKS, t!("quantity-heat")).is(|it| it.books.heat),
        plotted("imbalance", t!("quantity-imbalance"), "J")
            .of(BOOKS, t!("quantity-imbalance"))
            .is(|it| it.books.imbalance),
        GRAVITY.is(|it| it.gravity.length()),
        constant("gx", t!("quantity-gravity-x"), "m/s²").is(|it| it.gravity.x),
        constant("gy", t!("quantity-gravity-y"), "m/s²").is(|it| it.gravity.y),
        constant("N", t!("quantity-body-count"), "").is(|it| it.count as f64),
        TOTAL_MASS.is(|it| it.amounts.mass),
    ];

    pub(super) fn of(world: &mut World) -> Self {
        let mut links = world.query::<(&Link, &LinkState)>();
        let mut bodies = world.query_filtered::<(&Body, &Material), Without<Static>>();
        let elastic =
            links.iter(world).fold(0.0, |sum, (link, state)| sum + LinkView::new(world, link, state).energy());
        let (materials, gravity) = (world.resource::<Materials>(), world.resource::<Environment>().acting_gravity());
        let mut amounts = Amounts::default();
        for (body, material) in bodies.iter(world) {
            amounts.add(body, materials.get(*material).density, gravity);
        }
        Self {
            amounts,
            count: bodies.iter(world).len(),
            elastic,
            gravity,
            books: world.resource::<Solver>().energy_books(),
        }
    }
}

//! The quantities of a whole scene of rigid bodies.

use std::cell::OnceCell;

use bevy::{math::DVec2, prelude::*};

use super::{body::Amounts, fields, link::LinkView};
use crate::{
    physics::{
        bodies::{
            body::Body,
            links::Link,
            material::{Material, Materials},
            settings::Environment,
            solver::{EnergyBooks, Solver},
        },
        census,
        quantity::{
            common::*,
            row::{Row, constant, plotted},
        },
    },
    text::{Phrase, t},
};

const BOOKS: Phrase = t!("family-books");

pub(crate) struct Totals<'w> {
    world: &'w World,
    /// Of the moving bodies.
    amounts: Amounts,
    count: usize,
    elastic: f64,
    gravity: DVec2,
    // With gravitation these take long, so they are worked out when they are asked for.
    of_fields: OnceCell<f64>,
    books: OnceCell<EnergyBooks>,
}

impl<'w> Totals<'w> {
    pub(crate) const QUANTITIES: &'w [Row<Self>] = &[
        ENERGY.at_start("E0").is(|it| it.amounts.kinetic() + it.potential() + it.elastic),
        KINETIC.at_start("Ek0").is(|it| it.amounts.kinetic()),
        ROTATIONAL.is(|it| it.amounts.rotational()),
        POTENTIAL.is(Self::potential),
        ELASTIC.is(|it| it.elastic),
        PX.is(|it| it.amounts.momentum.x),
        PY.is(|it| it.amounts.momentum.y),
        ANGULAR_MOMENTUM.is(|it| it.amounts.angular_momentum),
        plotted("work", t!("quantity-work"), "J").of(BOOKS, t!("quantity-work")).is(|it| it.books().work),
        plotted("heat", t!("quantity-heat"), "J").of(BOOKS, t!("quantity-heat")).is(|it| it.books().heat),
        plotted("imbalance", t!("quantity-imbalance"), "J")
            .of(BOOKS, t!("quantity-imbalance"))
            .is(|it| it.books().imbalance),
        X.labelled(t!("quantity-centre-x")).is(|it| it.mean(it.amounts.moment.x)),
        Y.labelled(t!("quantity-centre-y")).is(|it| it.mean(it.amounts.moment.y)),
        VX.labelled(t!("quantity-centre-vx")).is(|it| it.mean(it.amounts.momentum.x)),
        VY.labelled(t!("quantity-centre-vy")).is(|it| it.mean(it.amounts.momentum.y)),
        GRAVITY.is(|it| it.gravity.length()),
        constant("gx", t!("quantity-gravity-x"), "m/s²").is(|it| it.gravity.x),
        constant("gy", t!("quantity-gravity-y"), "m/s²").is(|it| it.gravity.y),
        constant("N", t!("quantity-body-count"), "").is(|it| it.count as f64),
        constant("G", t!("quantity-gravitation"), "N·m²/kg²")
            .may_be(|it| Some(it.world.resource::<Environment>().gravitation).filter(|it| *it != 0.0)),
        TOTAL_MASS.is(|it| it.amounts.mass),
    ];

    /// `moving` are the bodies that are not static.
    pub(crate) fn new(world: &'w World, moving: impl Iterator<Item = (&'w Body, &'w Material)>) -> Self {
        let links = census::each::<Link>(world).filter_map(|(entity, _)| LinkView::of(world, entity));
        let (materials, gravity) = (world.resource::<Materials>(), world.resource::<Environment>().acting_gravity());
        let (mut amounts, mut count) = (Amounts::default(), 0);
        for (body, material) in moving {
            amounts.add(body, materials.get(*material).density, gravity);
            count += 1;
        }
        let elastic = links.fold(0.0, |sum, link| sum + link.energy());
        Self { world, amounts, count, elastic, gravity, of_fields: OnceCell::new(), books: OnceCell::new() }
    }

    fn potential(&self) -> f64 {
        self.amounts.potential + self.of_fields.get_or_init(|| fields::potential(self.world, None))
    }

    fn books(&self) -> &EnergyBooks {
        self.books.get_or_init(|| self.world.resource::<Solver>().energy_books())
    }

    /// A sum over the bodies for each kilogram of them.
    fn mean(&self, sum: f64) -> f64 {
        if self.count > 0 { sum / self.amounts.mass } else { 0.0 }
    }
}

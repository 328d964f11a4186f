//! `[world]` and `[planet]` of a ship scene.

use bevy::math::DVec2;

use crate::{
    physics::ship::{Flight, Planet, Ship},
    scene::{
        Result, Table, Writer,
        property::{self, Access, Context, Properties, Property, Range, Value, field},
        rules::{self, Rule},
    },
    text::t,
};

type Row = Property<Flight>;

const RADIUS: Rule = Rule::new(1e-3, 1e7, "m");
const MU: Rule = Rule::new(1e-9, 1e18, "m³/s²");

pub(crate) const GRAVITY: Row =
    Row::new("gravity", t!("ship-uniform-gravity"), Range::Vector(rules::GRAVITY), field!(space.gravity));
pub(super) const WORLD: Properties<Flight> = &[&[GRAVITY]];

pub(crate) const PLANET: Properties<Flight> = &[&[
    Row::new("has_planet", t!("planet-present"), Range::Flag, HAS_PLANET).derived(),
    Row::new(
        "position",
        t!("planet-centre"),
        Range::Vector(rules::POSITION),
        field!(space.planet, Some(it) => it.position),
    )
    .required("[0, -900]"),
    Row::new("radius", t!("body-radius"), Range::Number(RADIUS), field!(space.planet, Some(it) => it.radius))
        .required("500"),
    Row::new("mu", t!("planet-mu"), Range::Number(MU), field!(space.planet, Some(it) => it.mu)).required("2.5e6"),
]];

const HAS_PLANET: Access<Flight> = Access {
    get: |it| Some(Value::Flag(it.space.planet.is_some())),
    set: |it, has_planet| {
        it.space.planet = (has_planet == Value::Flag(true)).then(|| planet_below(&it.ship));
        Ok(())
    },
};

/// A planet in proportion to the ship, which pulls it with about 1 m/s².
fn planet_below(ship: &Ship) -> Planet {
    let distance = 10.0 * ship.base;
    Planet::new(
        within_reach(ship.position - DVec2::Y * distance),
        (distance / 2.0).max(RADIUS.min),
        distance * distance,
    )
}

/// The nearest point that a scene can start with.
pub(crate) fn within_reach(point: DVec2) -> DVec2 {
    point.clamp(DVec2::splat(rules::POSITION.min), DVec2::splat(rules::POSITION.max))
}

pub(super) fn read(root: &Table, flight: Flight) -> Result<Flight> {
    let mut flight = property::read_table(root, "world", WORLD, flight, Context::default())?;
    flight.space.planet = root.has("planet").then(|| planet_below(&flight.ship));
    property::read_table(root, "planet", PLANET, flight, Context::default())
}

pub(super) fn write(flight: &Flight, out: &mut Writer) {
    if flight.space.gravity != DVec2::ZERO {
        out.table("world");
        property::write_all(out, WORLD, flight);
    }
    if flight.space.planet.is_some() {
        out.table("planet");
        property::write_all(out, PLANET, flight);
    }
}

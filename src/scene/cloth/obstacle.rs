//! `[[obstacle]]`.

use bevy::math::DVec3;

use super::rules::PLACE;
use crate::{
    physics::cloth::{Obstacle, Solid},
    scene::{
        Result, Table, Writer,
        property::{self, Context, Properties, Property, Range, field},
        rules::{FRICTION, Rule},
    },
    text::t,
};

type Row = Property<Obstacle>;

pub(crate) const MAX_OBSTACLES: usize = 64;
const SIZE: Rule = Rule::new(1e-3, 200.0, "m");

const KINDS: [(&str, Solid); 3] = [
    ("floor", Solid::Floor { height: 0.0 }),
    ("sphere", Solid::Sphere { centre: DVec3::ZERO, radius: 0.0 }),
    ("box", Solid::Box { centre: DVec3::ZERO, size: DVec3::ZERO }),
];

pub(crate) const PROPERTIES: Properties<Obstacle> = &[&[
    Row::new("height", t!("obstacle-height"), Range::Number(PLACE), field!(solid, Solid::Floor { height } => *height))
        .required("-1"),
    Row::new(
        "centre",
        t!("cloth-centre"),
        Range::Vector3(PLACE),
        field!(solid, Solid::Sphere { centre, .. } | Solid::Box { centre, .. } => *centre),
    )
    .required("[0, 0, -0.6]"),
    Row::new("radius", t!("body-radius"), Range::Number(SIZE), field!(solid, Solid::Sphere { radius, .. } => *radius))
        .required("0.5"),
    Row::new("size", t!("obstacle-size"), Range::Vector3(SIZE), field!(solid, Solid::Box { size, .. } => *size))
        .required("[1, 1, 0.5]"),
    Row::new("friction", t!("material-friction"), Range::Number(FRICTION), field!(friction)).slider(0.0, 1.5),
]];

pub(super) fn read(root: &Table) -> Result<Vec<Obstacle>> {
    root.tables("obstacle", &property::keys(&["kind"], PROPERTIES), MAX_OBSTACLES)?.iter().map(read_one).collect()
}

fn read_one(table: &Table) -> Result<Obstacle> {
    let solid = table.choice("kind", &KINDS)?.ok_or_else(|| table.missing("kind", "\"sphere\""))?;
    let blank = Obstacle::new(solid, Obstacle::USUAL_FRICTION);
    let own = PROPERTIES[0].iter().filter(|property| property.get(&blank).is_some()).map(|property| property.key);
    table.allow(&own.chain(["kind"]).collect::<Vec<_>>())?;
    property::read(table, PROPERTIES, blank, Context::default())
}

pub(super) fn write(obstacles: &[Obstacle], out: &mut Writer) {
    for obstacle in obstacles {
        let is_its_kind =
            |(_, blank): &(_, Solid)| std::mem::discriminant(blank) == std::mem::discriminant(&obstacle.solid);
        out.item("obstacle");
        out.put_some("kind", KINDS.into_iter().find(is_its_kind).map(|(key, _)| key));
        property::write_all(out, PROPERTIES, obstacle);
    }
}

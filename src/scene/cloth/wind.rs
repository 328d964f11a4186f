//! `[wind]`.

use bevy::math::DVec3;

use crate::{
    physics::cloth::{ClothSettings, Wind},
    scene::{
        Result, Table, Writer,
        property::{self, Access, Context, Properties, Property, Range, Value, field},
        rules::Rule,
    },
    text::t,
};

type Row = Property<ClothSettings>;

/// What the inspector switches on.
const BREEZE: Wind = Wind { velocity: DVec3::new(3.0, 3.0, 0.0), gusts: 0.4, seed: 1 };
const VELOCITY: Range = Range::Vector3(Rule::new(-100.0, 100.0, "m/s"));
const GUSTS: Range = Range::Number(Rule::new(0.0, 2.0, ""));

pub(crate) const PROPERTIES: Properties<ClothSettings> = &[&[
    Row::new("blows", t!("wind-on"), Range::Flag, BLOWS).derived(),
    Row::new("velocity", t!("wind-velocity"), VELOCITY, field!(wind, Some(it) => it.velocity)).slider(-15.0, 15.0),
    Row::new("gusts", t!("wind-gusts"), GUSTS, field!(wind, Some(it) => it.gusts)).slider(0.0, 1.0),
    Row::new("seed", t!("wind-seed"), Range::Seed, field!(wind, Some(it) => it.seed)).slider(0.0, 20.0),
]];

const BLOWS: Access<ClothSettings> = Access {
    get: |it| Some(Value::Flag(it.wind.is_some())),
    set: |it, blows| {
        it.wind = (blows == Value::Flag(true)).then_some(BREEZE);
        Ok(())
    },
};

pub(super) fn read(root: &Table, mut settings: ClothSettings) -> Result<ClothSettings> {
    settings.wind = root.has("wind").then(|| Wind::steady(DVec3::ZERO));
    property::read_table(root, "wind", PROPERTIES, settings, Context::default())
}

pub(super) fn write(settings: &ClothSettings, out: &mut Writer) {
    if settings.wind.is_some() {
        out.table("wind");
        property::write_all(out, PROPERTIES, settings);
    }
}

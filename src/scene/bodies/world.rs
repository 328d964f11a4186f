//! `[world]`.

use bevy::math::DVec2;

use crate::{
    physics::bodies::{Environment, Walls},
    scene::{
        bodies::rules::{self, Rule},
        invalid::Invalid,
        property::{Access, Properties, Property, Range, Value, field},
    },
    text::t,
};

type Row = Property<Environment>;

pub(crate) const PROPERTIES: Properties<Environment> =
    &[&[GRAVITY, GRAVITY_ON, GRAVITY_STRENGTH], &[WALLS, WALL_MATERIAL], AIR, FIELDS];

pub(crate) const GRAVITY: Row =
    Row::new("gravity", t!("world-gravity"), Range::Vector(rules::GRAVITY), field!(gravity)).always();
pub(crate) const GRAVITY_ON: Row = Row::new("gravity_on", t!("world-gravity-on"), Range::Flag, field!(gravity_on));
pub(crate) const GRAVITY_STRENGTH: Row =
    Row::new("g", t!("world-gravity-strength"), Range::Number(Rule { min: 0.0, ..rules::GRAVITY }), STRENGTH)
        .derived()
        .slider(0.0, 30.0);

pub(crate) const WALLS: Row =
    Row::new("walls", t!("world-walls"), Range::Points(rules::POSITION), Access { get: walls, set: set_walls });
pub(crate) const WALL_MATERIAL: Row =
    Row::new("wall_material", t!("world-wall-material"), Range::Material, field!(wall_material));

pub(crate) const AIR: &[Row] = &[
    Row::new("linear_drag", t!("air-linear-drag"), Range::Number(rules::DAMPING), field!(linear_drag)),
    Row::new("quadratic_drag", t!("air-quadratic-drag"), Range::Number(rules::QUADRATIC_DRAG), field!(quadratic_drag)),
    Row::new("wind", t!("air-wind"), Range::Vector(rules::VELOCITY), field!(wind)),
];

pub(crate) const FIELDS: &[Row] = &[
    Row::new("attraction", t!("world-attraction"), Range::Flag, ATTRACTION).derived(),
    Row::new("gravitation", t!("world-gravitation"), Range::Number(rules::GRAVITATION), field!(gravitation)),
    Row::new("table_friction", t!("world-table-friction"), Range::Number(rules::FRICTION), field!(table_friction)),
    Row::new(
        "table_gravity",
        t!("world-table-gravity"),
        Range::Number(Rule { min: 0.0, ..rules::GRAVITY }),
        field!(table_gravity),
    ),
];

/// Newton's constant, in N·m²/kg².
const NEWTONS_CONSTANT: f64 = 6.674e-11;

const ATTRACTION: Access<Environment> = Access {
    get: |it| Some(Value::Flag(it.gravitation != 0.0)),
    set: |it, is_on| {
        it.gravitation = if is_on == Value::Flag(true) { NEWTONS_CONSTANT } else { 0.0 };
        Ok(())
    },
};

const STRENGTH: Access<Environment> = Access {
    get: |it| Some(Value::Number(it.gravity.length())),
    set: |it, strength| {
        let direction = if it.gravity == DVec2::ZERO { DVec2::NEG_Y } else { it.gravity / it.gravity.length() };
        it.gravity = strength.numbers()[0] * direction;
        Ok(())
    },
};

fn walls(environment: &Environment) -> Option<Value> {
    Some(Value::Points(environment.walls.iter().flat_map(|walls| [walls.min, walls.max]).collect()))
}

fn set_walls(environment: &mut Environment, corners: Value) -> Result<(), Invalid> {
    environment.walls = match corners.numbers()[..] {
        [] => None,
        [ax, ay, bx, by] if (ax - bx).abs().min((ay - by).abs()) < rules::SIZE.min => return Err(Invalid::FlatWalls),
        [ax, ay, bx, by] => Some(Walls::new(DVec2::new(ax, ay), DVec2::new(bx, by))),
        _ => return Err(Invalid::NotTwoCorners),
    };
    Ok(())
}

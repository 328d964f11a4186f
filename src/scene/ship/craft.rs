//! `[ship]`.

use crate::{
    physics::ship::{Assist, Flight, Fuel, MassModel},
    scene::{
        Result, Table,
        property::{self, Access, Context, Properties, Property, Range, Role, Value, Word, field, words},
        rules::{self, Rule},
    },
    text::t,
};

type Row = Property<Flight>;

pub(super) const MAX_THRUST: Rule = Rule::new(1e-9, 1e12, "N");
/// Of a kerosene rocket, in m/s.
const USUAL_EXHAUST_VELOCITY: f64 = 3000.0;

words! {
    const MASS_MODELS: MassModel = [
        "points" => MassModel::Points, t!("ship-mass-points");
        "plate" => MassModel::Plate, t!("ship-mass-plate");
    ]
}

const ASSISTS: &[Word] = &[
    Word { key: "off", label: t!("ship-assist-off") },
    Word { key: "stop_spin", label: t!("ship-assist-stop-spin") },
    Word { key: "hold_heading", label: t!("ship-assist-hold-heading") },
    Word { key: "point_forwards", label: t!("ship-assist-point-forwards") },
];

pub(crate) const PROPERTIES: Properties<Flight> =
    &[&[MASS], DESIGN, &[INERTIA], FUEL, MOTION, &[DISTANCE, THROTTLE, ASSIST, HEADING]];

pub(crate) const MASS: Row =
    Row::new("mass", t!("ship-mass"), Range::Number(rules::MASS), field!(ship.mass)).always().log_slider(100.0, 1e4);

pub(crate) const DESIGN: &[Row] = &[
    Row::new("base", t!("ship-base"), Range::Number(rules::SIZE), field!(ship.base)).always().log_slider(5.0, 500.0),
    Row::new("max_thrust", t!("ship-max-thrust"), Range::Number(MAX_THRUST), LIMIT).always().log_slider(1e3, 1e5),
];

pub(crate) const INERTIA: Row =
    Row::new("inertia", t!("ship-inertia"), Range::Words(MASS_MODELS), field!(ship.mass_model)).always();

pub(crate) const FUEL: &[Row] = &[
    Row::new("has_fuel", t!("ship-has-fuel"), Range::Flag, HAS_FUEL).derived(),
    Row::new(
        "fuel",
        t!("ship-fuel"),
        Range::Number(Rule::new(0.0, 1e12, "kg")),
        field!(ship.fuel, Some(it) => it.mass),
    )
    .required("500"),
    Row::new(
        "exhaust_velocity",
        t!("ship-exhaust-velocity"),
        Range::Number(Rule::new(1e-3, 1e8, "m/s")),
        field!(ship.fuel, Some(it) => it.exhaust_velocity),
    )
    .required("3000"),
];

pub(crate) const MOTION: &[Row] = &[
    Row::new("position", t!("body-position"), Range::Vector(rules::POSITION), field!(ship.position)).role(Role::Motion),
    Row::new("velocity", t!("body-velocity"), Range::Vector(rules::VELOCITY), field!(ship.velocity)).role(Role::Motion),
    Row::new("angle", t!("ship-angle"), Range::Angle(rules::ANGLE, "angle_deg"), field!(ship.angle)).role(Role::Motion),
    Row::new("spin", t!("ship-spin"), Range::Number(rules::SPIN), field!(ship.spin)).role(Role::Motion),
];

const DISTANCE: Row =
    Row::new("distance", t!("ship-distance"), Range::Number(Rule::new(0.0, f64::MAX, "m")), field!(ship.distance));

/// Of the left and the right engine.
pub(crate) const THROTTLE: Row =
    Row::new("throttle", t!("ship-throttle"), Range::Vector(Rule::new(0.0, 1.0, "")), THROTTLES).role(Role::Control);

pub(crate) const ASSIST: Row =
    Row::new("assist", t!("ship-assist"), Range::Words(ASSISTS), CHOSEN_ASSIST).role(Role::Control);

/// It starts as the ship's angle, so it may be whatever that has come to.
pub(crate) const HEADING: Row = Row::new(
    "heading",
    t!("ship-heading"),
    Range::Angle(rules::ANGLE.after_a_run(), "heading_deg"),
    field!(assist, Assist::HoldHeading(heading) => *heading),
)
.always()
.role(Role::Control)
.slider(-180.0, 180.0);

const LIMIT: Access<Flight> = Access {
    get: |it| Some(Value::Number(it.max_thrust())),
    set: |it, limit| {
        it.engines.iter_mut().for_each(|engine| engine.max_thrust = limit.numbers()[0]);
        Ok(())
    },
};

const HAS_FUEL: Access<Flight> = Access {
    get: |it| Some(Value::Flag(it.ship.fuel.is_some())),
    set: |it, has_fuel| {
        it.ship.fuel = (has_fuel == Value::Flag(true)).then(|| Fuel::new(it.ship.mass / 2.0, USUAL_EXHAUST_VELOCITY));
        Ok(())
    },
};

const THROTTLES: Access<Flight> = Access {
    get: |it| Some(Value::Vector(it.engines.map(|engine| engine.throttle).into())),
    set: |it, throttles| {
        it.engines.iter_mut().zip(throttles.numbers()).for_each(|(engine, throttle)| engine.throttle = throttle);
        Ok(())
    },
};

const CHOSEN_ASSIST: Access<Flight> = Access {
    get: |it| {
        Some(Value::Word(match it.assist {
            Assist::Off => "off",
            Assist::StopSpin => "stop_spin",
            Assist::HoldHeading(_) => "hold_heading",
            Assist::PointForwards => "point_forwards",
        }))
    },
    set: |it, word| {
        it.assist = match word {
            Value::Word("stop_spin") => Assist::StopSpin,
            Value::Word("hold_heading") => Assist::HoldHeading(it.ship.angle),
            Value::Word("point_forwards") => Assist::PointForwards,
            _ => Assist::Off,
        };
        Ok(())
    },
};

pub(super) fn read(root: &Table, mut flight: Flight, context: Context) -> Result<Flight> {
    let table = root.table("ship", &property::keys(&[], PROPERTIES))?;
    flight.ship.fuel = (table.has("fuel") || table.has("exhaust_velocity")).then(|| Fuel::new(0.0, 0.0));
    let flight = property::read(&table, PROPERTIES, flight, context)?;
    if HEADING.get(&flight).is_none() && (table.has("heading") || table.has("heading_deg")) {
        return Err(table.error("assist", t!("scene-heading-not-held")));
    }
    Ok(flight)
}

//! The ship in a scene file: `[ship]`, `[[burn]]`, `[world]` and `[planet]`.

pub(crate) mod goal;

use bevy::{math::DVec2, prelude::*};

use super::{
    Result, Table, Writer,
    rules::{self, Rule},
};
use crate::physics::{
    Clock,
    ship::{Assist, Burn, Flight, FlightPlan, Fuel, MAX_BURNS, MassModel, Planet, Ship, Side, Space, Thruster},
};

pub(crate) const MAX_THRUST: Rule = Rule::new(1e-9, 1e12, "N");
pub(crate) const THROTTLE: Rule = Rule::new(0.0, 1.0, "");
pub(crate) const FUEL: Rule = Rule::new(0.0, 1e12, "kg");
pub(crate) const EXHAUST_VELOCITY: Rule = Rule::new(1e-3, 1e8, "m/s");
pub(crate) const PLANET_RADIUS: Rule = Rule::new(1e-3, 1e7, "m");
pub(crate) const MU: Rule = Rule::new(1e-9, 1e18, "m³/s²");
const DISTANCE: Rule = Rule::new(0.0, f64::MAX, "m");
const DEFAULT_MAX_THRUST: f64 = 20_000.0;

const SHIP_KEYS: &[&str] = &[
    "mass",
    "base",
    "max_thrust",
    "inertia",
    "fuel",
    "exhaust_velocity",
    "position",
    "velocity",
    "angle",
    "angle_deg",
    "spin",
    "distance",
    "throttle",
    "assist",
    "heading",
    "heading_deg",
];
const MASS_MODELS: [(&str, MassModel); 2] = [("points", MassModel::Points), ("plate", MassModel::Plate)];
const ASSISTS: [(&str, Assist); 3] =
    [("off", Assist::Off), ("stop_spin", Assist::StopSpin), ("hold_heading", Assist::HoldHeading(0.0))];

/// What one engine may give in a burn.
pub(crate) fn thrust_rule(max_thrust: f64) -> Rule {
    Rule::new(0.0, max_thrust, "N")
}

/// The burn, or what is wrong with it.
pub(crate) fn check_burn(burn: Burn, max_thrust: f64) -> std::result::Result<Burn, String> {
    let strongest = burn.thrust.left.max(burn.thrust.right);
    if burn.to < burn.from {
        Err(format!("a burn cannot end at {} s, before it starts at {} s; make it end later", burn.to, burn.from))
    } else if strongest > max_thrust {
        Err(format!("a burn of {strongest} N exceeds max_thrust, {max_thrust} N; lower the burn or raise the limit"))
    } else {
        Ok(burn)
    }
}

#[derive(Clone)]
pub(crate) struct ShipScene(Flight);

impl Default for ShipScene {
    fn default() -> Self {
        let (clock, ship, plan, space, assist, goal, progress) = default();
        let engines = Side::BOTH.map(|side| Thruster::new(side, DEFAULT_MAX_THRUST));
        Self(Flight { clock, ship, engines, plan, space, assist, goal, progress })
    }
}

impl ShipScene {
    /// Its keys at the top of the file.
    pub(super) const KEYS: &[&str] = &["ship", "burn", "world", "planet", "gate", "pad", "orbit", "progress"];

    pub(super) fn read(root: &Table) -> Result<Self> {
        let table = root.table("ship", SHIP_KEYS)?;
        let ship = read_ship(&table, root.has("time"))?;
        let max_thrust = table.number("max_thrust", MAX_THRUST)?.unwrap_or(DEFAULT_MAX_THRUST);
        let throttles = table.vec2("throttle", THROTTLE)?.unwrap_or_default();
        let engine = |side| Thruster { throttle: throttles[side as usize], ..Thruster::new(side, max_thrust) };
        let burns = root.tables("burn", &["from", "to", "left", "right"], MAX_BURNS)?;
        let burns = burns.iter().map(|burn| read_burn(burn, max_thrust)).collect::<Result<Vec<_>>>()?;
        let space = read_space(root)?;
        let goal = goal::read(root, &space)?;
        Ok(Self(Flight {
            clock: Clock::default(),
            ship,
            engines: Side::BOTH.map(engine),
            plan: FlightPlan::new(burns),
            space,
            assist: read_assist(&table, &ship)?,
            progress: goal::read_progress(root, &goal)?,
            goal,
        }))
    }

    pub(super) fn write(&self, out: &mut Writer) {
        write_ship(&self.0, out);
        let Space { gravity, planet } = self.0.space;
        if gravity != DVec2::ZERO {
            out.table("world");
            out.put("gravity", gravity);
        }
        if let Some(planet) = planet {
            out.table("planet");
            out.put("position", planet.position);
            out.put("radius", planet.radius);
            out.put("mu", planet.mu);
        }
        goal::write(&self.0.goal, &self.0.progress, out);
        for burn in self.0.plan.burns() {
            out.item("burn");
            out.put("from", burn.from);
            out.put("to", burn.to);
            out.put("left", burn.thrust.left);
            out.put("right", burn.thrust.right);
        }
    }

    /// The world has just been reset, and its clock set.
    pub(super) fn spawn(&self, world: &mut World) {
        self.0.install(world);
    }

    /// A key that is held is not part of the scene.
    pub(super) fn capture(world: &mut World) -> Self {
        let mut scene = Flight::gather(world).map(Self).unwrap_or_default();
        scene.0.let_go();
        scene
    }
}

/// A ship that `has_run` may have left the limits of one that is being set up.
fn read_ship(table: &Table, has_run: bool) -> Result<Ship> {
    let (default, motion) = (Ship::default(), |rule: Rule| if has_run { rule.after_a_run() } else { rule });
    let fuel = match (table.number("fuel", FUEL)?, table.number("exhaust_velocity", EXHAUST_VELOCITY)?) {
        (Some(mass), Some(exhaust_velocity)) => Some(Fuel::new(mass, exhaust_velocity)),
        (Some(_), None) => return Err(table.missing("exhaust_velocity", "3000")),
        (None, Some(_)) => return Err(table.missing("fuel", "500")),
        (None, None) => None,
    };
    Ok(Ship {
        mass: table.number("mass", rules::MASS)?.unwrap_or(default.mass),
        base: table.number("base", rules::SIZE)?.unwrap_or(default.base),
        mass_model: table.choice("inertia", &MASS_MODELS)?.unwrap_or_default(),
        fuel,
        position: table.vec2("position", motion(rules::POSITION))?.unwrap_or_default(),
        velocity: table.vec2("velocity", motion(rules::VELOCITY))?.unwrap_or_default(),
        angle: table.angle("angle")?.unwrap_or(0.0),
        spin: table.number("spin", motion(rules::SPIN))?.unwrap_or(0.0),
        distance: table.number("distance", DISTANCE)?.unwrap_or(0.0),
    })
}

fn read_assist(table: &Table, ship: &Ship) -> Result<Assist> {
    match (table.choice("assist", &ASSISTS)?.unwrap_or_default(), table.angle("heading")?) {
        (Assist::HoldHeading(_), heading) => Ok(Assist::HoldHeading(heading.unwrap_or(ship.angle))),
        (_, Some(_)) => Err(table.error("assist", "a heading is given but not held; set `assist = \"hold_heading\"`")),
        (assist, None) => Ok(assist),
    }
}

fn write_ship(flight: &Flight, out: &mut Writer) {
    let ship = &flight.ship;
    out.table("ship");
    out.put("mass", ship.mass);
    out.put("base", ship.base);
    out.put("max_thrust", flight.max_thrust());
    out.put_some("inertia", MASS_MODELS.iter().find(|(_, model)| *model == ship.mass_model).map(|(name, _)| name));
    out.put_some("fuel", ship.fuel.map(|fuel| fuel.mass));
    out.put_some("exhaust_velocity", ship.fuel.map(|fuel| fuel.exhaust_velocity));
    out.put_unless("position", ship.position, DVec2::ZERO);
    out.put_unless("velocity", ship.velocity, DVec2::ZERO);
    out.put_unless("angle", ship.angle, 0.0);
    out.put_unless("spin", ship.spin, 0.0);
    out.put_unless("distance", ship.distance, 0.0);
    out.put_unless("throttle", flight.engines.map(|engine| engine.throttle), [0.0; 2]);
    let is_chosen = |assist| std::mem::discriminant(assist) == std::mem::discriminant(&flight.assist);
    out.put_some("assist", ASSISTS[1..].iter().find(|(_, assist)| is_chosen(assist)).map(|(name, _)| name));
    if let Assist::HoldHeading(heading) = flight.assist {
        out.put("heading", heading);
    }
}

fn read_burn(table: &Table, max_thrust: f64) -> Result<Burn> {
    let force = |key| Ok(table.number(key, thrust_rule(MAX_THRUST.max))?.unwrap_or(0.0));
    let from = table.number("from", rules::TIME)?.unwrap_or(0.0);
    let to = table.number("to", rules::TIME)?.ok_or_else(|| table.missing("to", "2.5"))?;
    let (left, right) = (force("left")?, force("right")?);
    let suspect = [("to", to < from), ("left", left > max_thrust)].into_iter().find(|(_, is_wrong)| *is_wrong);
    check_burn(Burn::new(from, to, left, right), max_thrust)
        .map_err(|message| table.error(suspect.map_or("right", |(key, _)| key), message))
}

fn read_space(root: &Table) -> Result<Space> {
    let gravity = root.table("world", &["gravity"])?.vec2("gravity", rules::GRAVITY)?.unwrap_or_default();
    let table = root.table("planet", &["position", "radius", "mu"])?;
    let read_planet = || {
        Ok(Planet {
            position: table.vec2("position", rules::POSITION)?.ok_or_else(|| table.missing("position", "[0, -900]"))?,
            radius: table.number("radius", PLANET_RADIUS)?.ok_or_else(|| table.missing("radius", "500"))?,
            mu: table.number("mu", MU)?.ok_or_else(|| table.missing("mu", "2.5e6"))?,
        })
    };
    Ok(Space { gravity, planet: root.has("planet").then(read_planet).transpose()? })
}

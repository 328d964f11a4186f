//! `[[burn]]`.

use super::craft::MAX_THRUST;
use crate::{
    physics::ship::{Burn, FlightPlan, MAX_BURNS},
    scene::{
        Result, Table, Writer,
        invalid::Invalid,
        property::{self, Context, Properties, Property, Range, field},
        rules::{self, Rule},
    },
    text::t,
};

type Row = Property<Burn>;

const THRUST: Range = Range::Number(Rule { min: 0.0, ..MAX_THRUST });

pub(crate) const PROPERTIES: Properties<Burn> = &[&[
    Row::new("from", t!("burn-from"), Range::Number(rules::TIME), field!(from)),
    Row::new("to", t!("burn-to"), Range::Number(rules::TIME), field!(to)).required("2.5"),
    Row::new("left", t!("burn-left"), THRUST, field!(thrust.left)),
    Row::new("right", t!("burn-right"), THRUST, field!(thrust.right)),
]];

/// What a burn's values must be together.
pub(super) fn check(burn: &Burn, limit: f64) -> std::result::Result<(), Invalid> {
    let thrust = burn.thrust.left.max(burn.thrust.right);
    if burn.to < burn.from {
        Err(Invalid::BurnEndsEarly { from: burn.from, to: burn.to })
    } else if thrust > limit {
        Err(Invalid::BurnTooStrong { thrust, limit })
    } else {
        Ok(())
    }
}

pub(super) fn read(root: &Table, max_thrust: f64) -> Result<FlightPlan> {
    let read_burn = |table: &Table| {
        let burn = property::read(table, PROPERTIES, Burn::new(0.0, 0.0, 0.0, 0.0), Context::default())?;
        check(&burn, max_thrust).map(|()| burn).map_err(|cause| match cause {
            Invalid::BurnEndsEarly { .. } => table.error("to", cause),
            _ => table.error(if burn.thrust.left > max_thrust { "left" } else { "right" }, cause),
        })
    };
    let tables = root.tables("burn", &property::keys(&[], PROPERTIES), MAX_BURNS)?;
    Ok(FlightPlan::new(tables.iter().map(read_burn).collect::<Result<Vec<_>>>()?))
}

pub(super) fn write(plan: &FlightPlan, out: &mut Writer) {
    for burn in plan.burns() {
        out.item("burn");
        property::write_all(out, PROPERTIES, burn);
    }
}

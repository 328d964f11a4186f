//! Columns that a user defines by formulas of the present values: `W=crate.vx*crate.m`.

use bevy::prelude::*;

use crate::{
    measure::live::{Constants, LiveFormula, split_name},
    text::Text,
};

pub(crate) struct Measure {
    pub(super) header: String,
    pub(super) formula: LiveFormula,
}

impl Measure {
    /// From `NAME=FORMULA` or a formula alone, for the scene in this world. The error points into the formula.
    pub(crate) fn new(definition: &str, world: &mut World) -> Result<Self, Text> {
        let (header, text) = split_name(definition);
        let constants = Constants::of(world, &[text]);
        let formula = LiveFormula::new(text, world, &constants, &[]).map_err(|it| it.pointing_into(text))?;
        Ok(Self { header: header.to_owned(), formula })
    }
}

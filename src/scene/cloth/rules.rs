//! The values that a cloth's settings may take, in files and in the panel.

use crate::scene::rules::Rule;

pub(crate) const MAX_OBSTACLES: usize = 64;

pub(crate) const CELLS: Rule = Rule::new(2.0, 512.0, "");
pub(crate) const SIZE: Rule = Rule::new(0.01, 100.0, "m");
/// Vertices have single precision, which resolves a hundredth of a millimetre this far out.
pub(crate) const PLACE: Rule = Rule::new(-100.0, 100.0, "m");
pub(crate) const TILT: Rule = Rule::new(-180.0, 180.0, "°");
pub(crate) const PLEATS: Rule = Rule::new(0.0, 64.0, "");
pub(crate) const AMPLITUDE: Rule = Rule::new(0.0, 10.0, "m");
/// Half the rate of the steps.
pub(crate) const FREQUENCY: Rule = Rule::new(0.0, 30.0, "Hz");
pub(crate) const GRAVITY: Rule = Rule::new(0.0, 1000.0, "m/s²");
pub(crate) const SUBSTEPS: Rule = Rule::new(1.0, 100.0, "");
pub(crate) const ITERATIONS: Rule = Rule::new(1.0, 100.0, "");
pub(crate) const DAMPING: Rule = Rule::new(0.0, 1000.0, "1/s");
pub(crate) const DENSITY: Rule = Rule::new(1e-3, 1e3, "kg/m²");
pub(crate) const COMPLIANCE: Rule = Rule::new(0.0, 1e3, "m/N");
pub(crate) const BEND_COMPLIANCE: Rule = Rule::new(0.0, 1e12, "1/Nm");
pub(crate) const TEAR_STRAIN: Rule = Rule::new(1e-3, 100.0, "");
pub(crate) const CLEARANCE: Rule = Rule::new(1e-4, 1.0, "m");
pub(crate) const WIND: Rule = Rule::new(-100.0, 100.0, "m/s");
pub(crate) const GUSTS: Rule = Rule::new(0.0, 2.0, "");
pub(crate) const OBSTACLE_SIZE: Rule = Rule::new(1e-3, 200.0, "m");

/// The number of cells, or what it must be instead.
pub(crate) fn check_cells(cells: f64) -> Result<usize, String> {
    if CELLS.check(cells)? % 2.0 == 0.0 {
        return Ok(cells as usize);
    }
    let below = cells - cells % 2.0;
    Err(format!("must be even, so that the cloth has a centre vertex; use {below} or {}", below + 2.0))
}

//! `[cloth]`.

use super::rules::{self, PLACE};
use crate::{
    physics::cloth::{ClothSettings, Fabric, Pattern, Pins},
    scene::{
        invalid::Invalid,
        property::{Access, Properties, Property, Range, Stored, Value, field, words},
        rules::Rule,
    },
    text::t,
};

type Row = Property<ClothSettings>;

/// A strain that cloth reaches under a firm pull, but not under its own weight.
const USUAL_TEAR_STRAIN: f64 = 0.25;

words! {
    const FABRICS: Fabric = [
        "ideal" => Fabric::IDEAL, t!("fabric-ideal");
        "silk" => Fabric::SILK, t!("fabric-silk");
        "cotton" => Fabric::COTTON, t!("fabric-cotton");
        "rubber" => Fabric::RUBBER, t!("fabric-rubber");
    ]
}

words! {
    const PATTERNS: Pattern = [
        "plain" => Pattern::Plain, t!("pattern-plain");
        "checks" => Pattern::Checks, t!("pattern-checks");
        "stripes" => Pattern::Stripes, t!("pattern-stripes");
        "flag" => Pattern::Flag, t!("pattern-flag");
    ]
}

words! {
    const PINS: Pins = [
        "corners" => Pins::Corners, t!("pins-corners");
        "top_corners" => Pins::TopCorners, t!("pins-top-corners");
        "top" => Pins::Top, t!("pins-top");
        "rings" => Pins::Rings, t!("pins-rings");
        "left" => Pins::Left, t!("pins-left");
        "none" => Pins::None, t!("pins-none");
    ]
}

pub(crate) const PROPERTIES: Properties<ClothSettings> =
    &[&[CELLS], SHEET, &[DRIVEN], DRIVE, &[GRAVITY_ON], MOTION, FABRIC, COMPLIANCE, FINISH, &[CLEARANCE]];

pub(crate) const CELLS: Row =
    Row::new("cells", t!("cloth-cells"), Range::Whole(Rule::new(2.0, 512.0, ""), 2), EVEN_CELLS)
        .always()
        .slider(2.0, 128.0);

pub(crate) const SHEET: &[Row] = &[
    Row::new("size", t!("cloth-side"), number(0.01, 100.0, "m"), field!(layout.size)).always(),
    Row::new("centre", t!("cloth-centre"), Range::Vector3(PLACE), field!(layout.centre)),
    Row::new("tilt_deg", t!("cloth-tilt"), number(-180.0, 180.0, "°"), field!(layout.tilt_deg)).slider(0.0, 90.0),
    Row::new("pleats", t!("cloth-pleats"), count(0.0, 64.0), field!(layout.pleats)).slider(0.0, 10.0),
    Row::new("pins", t!("cloth-pins"), Range::Words(PINS), field!(layout.pins)),
];

pub(crate) const DRIVEN: Row = Row::new("driven", t!("cloth-driven"), Range::Flag, field!(driven));
pub(crate) const DRIVE: &[Row] = &[
    Row::new("amplitude", t!("cloth-amplitude"), Range::Number(rules::AMPLITUDE), field!(amplitude))
        .always()
        .slider(0.0, 0.5),
    // Up to half the rate of the steps.
    Row::new("frequency", t!("cloth-frequency"), number(0.0, 30.0, "Hz"), field!(frequency)).always().slider(0.0, 3.0),
];

pub(crate) const GRAVITY_ON: Row =
    Row::new("gravity_on", t!("world-gravity-on"), Range::Flag, field!(gravity_on)).always();
pub(crate) const MOTION: &[Row] = &[
    Row::new("gravity", t!("cloth-gravity"), number(0.0, 1e3, "m/s²"), field!(gravity)).always().slider(0.0, 30.0),
    Row::new("damping", t!("cloth-damping"), number(0.0, 1e3, "1/s"), field!(damping)).always().slider(0.0, 10.0),
    Row::new("substeps", t!("solver-substeps"), count(1.0, 100.0), field!(substeps)).always().slider(1.0, 25.0),
    Row::new("iterations", t!("cloth-iterations"), count(1.0, 100.0), field!(iterations)).always().slider(1.0, 20.0),
    Row::new("classic_solver", t!("cloth-classic-solver"), Range::Flag, field!(classic_solver)),
];

pub(crate) const FABRIC: &[Row] = &[
    Row::new("fabric", t!("cloth-fabric"), Range::Words(FABRICS), field!(fabric)),
    Row::new("density", t!("cloth-density"), number(1e-3, 1e3, "kg/m²"), field!(fabric.density)).log_slider(0.01, 5.0),
];
pub(crate) const COMPLIANCE: &[Row] = &[
    Row::new("stretch_compliance", t!("cloth-stretch"), number(0.0, 1e3, "m/N"), field!(fabric.stretch_compliance))
        .log_slider(0.0, 0.1),
    Row::new("shear_compliance", t!("cloth-shear"), number(0.0, 1e3, "m/N"), field!(fabric.shear_compliance))
        .log_slider(0.0, 1.0),
    Row::new("bend_compliance", t!("cloth-bend"), number(0.0, 1e12, "1/(N·m)"), field!(fabric.bend_compliance))
        .log_slider(0.0, 1e6),
];
pub(crate) const FINISH: &[Row] = &[
    Row::new("tears", t!("cloth-tears"), Range::Flag, TEARS).derived(),
    Row::new("tear_strain", t!("cloth-tear-strain"), number(1e-3, 100.0, ""), field!(tear_strain))
        .log_slider(0.02, 2.0),
    Row::new("self_collision", t!("cloth-self-collision"), Range::Flag, field!(self_collision)),
    Row::new("pattern", t!("cloth-pattern"), Range::Words(PATTERNS), field!(pattern)),
];

pub(crate) const CLEARANCE: Row =
    Row::new("clearance", t!("cloth-clearance"), number(1e-4, 1.0, "m"), field!(clearance));

const fn number(min: f64, max: f64, unit: &'static str) -> Range {
    Range::Number(Rule::new(min, max, unit))
}

const fn count(min: f64, max: f64) -> Range {
    Range::Whole(Rule::new(min, max, ""), 1)
}

/// An odd number would leave the cloth without a centre vertex.
const EVEN_CELLS: Access<ClothSettings> = Access {
    get: |it| Some(it.layout.cells.value()),
    set: |it, cells| match cells {
        Value::Whole(cells) if cells % 2 == 1 => Err(Invalid::OddCells { below: cells - 1, above: cells + 1 }),
        cells => {
            it.layout.cells.store(cells);
            Ok(())
        }
    },
};

const TEARS: Access<ClothSettings> = Access {
    get: |it| Some(Value::Flag(it.tear_strain.is_some())),
    set: |it, tears| {
        it.tear_strain = (tears == Value::Flag(true)).then_some(USUAL_TEAR_STRAIN);
        Ok(())
    },
};

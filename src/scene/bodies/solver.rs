//! `[solver]`.

use crate::{
    physics::{
        Clock,
        bodies::{Preset, SolverSettings},
    },
    scene::{
        bodies::rules::{self, Rule},
        property::{Access, Properties, Property, Range, Stored, Value, field, words},
    },
    text::t,
};

type Row = Property<SolverSettings>;

words! {
    const PRESETS: Preset = [
        "accurate" => Preset::Accurate, t!("solver-accurate");
        "fast" => Preset::Fast, t!("solver-fast");
    ]
}

pub(crate) const MOST_SUBSTEPS: u32 = 64;
pub(crate) const SUBSTEPS: Row =
    Row::new("substeps", t!("solver-substeps"), count(1.0, MOST_SUBSTEPS as f64), field!(substeps))
        .slider(1.0, MOST_SUBSTEPS as f64);

pub(crate) const PROPERTIES: Properties<SolverSettings> = &[&[
    Row::new("preset", t!("solver-preset"), Range::Words(PRESETS), PRESET).always(),
    SUBSTEPS,
    Row::new("velocity_passes", t!("solver-velocity-passes"), count(1.0, 256.0), field!(velocity_passes))
        .slider(1.0, 256.0),
    Row::new("position_passes", t!("solver-position-passes"), count(0.0, 64.0), field!(position_passes))
        .slider(0.0, 64.0),
    Row::new("sleep", t!("solver-sleep"), Range::Flag, field!(sleep)).always(),
]];

pub(crate) const STEP: Property<Clock> = Property::new(
    "step",
    t!("solver-step"),
    Range::Number(rules::STEP),
    Access {
        get: |clock| Some(Value::Number(clock.step_seconds())),
        set: |clock, seconds| {
            *clock = clock.with_step(seconds.numbers()[0]);
            Ok(())
        },
    },
);

const fn count(min: f64, max: f64) -> Range {
    Range::Whole(Rule::new(min, max, ""), 1)
}

/// Settings that match no preset are the default one with changes.
const PRESET: Access<SolverSettings> = Access {
    get: |it| {
        let passes = |settings: SolverSettings| (settings.velocity_passes, settings.position_passes);
        Some(if passes(*it) == passes(Preset::Fast.into()) { Preset::Fast } else { Preset::default() }.value())
    },
    set: |it, word: Value| {
        let mut preset = Preset::default();
        preset.store(word);
        *it = SolverSettings { sleep: it.sleep, ..preset.into() };
        Ok(())
    },
};

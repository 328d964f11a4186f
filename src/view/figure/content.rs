//! What a graph shows.

use crate::{
    measure::quantity::Quantity,
    text::{Text, t},
    view::palette::Ink,
};

/// Larger values cannot be drawn.
const LARGEST: f64 = 1e150;

#[derive(Clone)]
pub(crate) struct Figure {
    /// Across, and up.
    pub(crate) axes: [Axis; 2],
    pub(crate) traces: Vec<Trace>,
    /// Lines under the legend, such as the result of a fit.
    pub(crate) notes: Vec<Text>,
}

#[derive(Clone)]
pub(crate) struct Axis {
    /// Lines that have only their unit in common have none.
    pub(crate) label: Option<Text>,
    pub(crate) unit: String,
}

#[derive(Clone)]
pub(crate) struct Trace {
    /// The legend has each name once.
    pub(crate) name: Text,
    pub(crate) ink: Ink,
    pub(crate) style: Style,
    pub(crate) points: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    /// With its width in points.
    Line(f32),
    /// A line of an earlier run.
    Faint,
    Dashed,
    Dots,
    Rings,
    /// A dashed line from the bottom to the top at each point.
    Uprights,
    /// Filled down to zero.
    Area,
}

impl Trace {
    /// Leaves out the points that cannot be drawn.
    pub(crate) fn new(name: impl Into<Text>, ink: Ink, style: Style, mut points: Vec<[f64; 2]>) -> Self {
        points.retain(|point| point.iter().all(|value| value.abs() < LARGEST));
        Self { name: name.into(), ink, style, points }
    }
}

impl Axis {
    pub(crate) fn new(label: impl Into<Text>, unit: &str) -> Self {
        Self { label: Some(label.into()), unit: unit.to_owned() }
    }

    /// With a multiple of its unit.
    pub(crate) fn title(&self, unit: &Text) -> Text {
        match &self.label {
            None => unit.clone(),
            Some(label) if self.unit.is_empty() => label.clone(),
            Some(label) => t!("plots-axis", label = label.clone(), unit = unit.clone()),
        }
    }
}

impl From<Quantity> for Axis {
    fn from(quantity: Quantity) -> Self {
        Self::new(quantity.label, quantity.unit)
    }
}

/// The least distance between marks, from `least` on, that is 1, 2 or 5 times a power of ten of the `unit`.
pub(crate) fn round_step(least: f64, unit: f64) -> Option<f64> {
    let decade = unit * 10_f64.powf((least / unit).log10().floor());
    [1.0, 2.0, 5.0, 10.0].map(|it| it * decade).into_iter().find(|step| *step >= least && step.is_normal())
}

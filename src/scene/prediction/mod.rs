//! What a scene asks to be measured: its plots and its predictions.

mod file;
mod measure;
mod subject;
mod worksheet;

pub(crate) use file::NamedWorksheet;
pub(crate) use measure::Measure;
pub(crate) use subject::Subject;
pub(crate) use worksheet::{DEFAULT_TOLERANCE, MOST_PLOTS, MOST_PREDICTIONS, Plot, Prediction, Span, Worksheet};

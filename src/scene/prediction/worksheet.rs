//! The plots, predictions and lesson of a scene.

use bevy::prelude::*;

use super::{measure::Measure, subject::Subject};
use crate::scene::lesson::Lesson;

/// A prediction's tolerance unless it states one, as a share of the predicted value.
pub(crate) const DEFAULT_TOLERANCE: f64 = 0.005;
pub(crate) const MOST_PLOTS: usize = 6;
pub(crate) const MOST_PREDICTIONS: usize = 100;

/// `S` is how the plots and predictions name their subjects.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct Worksheet<S: Send + Sync + 'static = Subject> {
    pub(crate) plots: Vec<Plot<S>>,
    pub(crate) predictions: Vec<Prediction<S>>,
    pub(crate) lesson: Lesson,
}

impl<S: Send + Sync> Default for Worksheet<S> {
    fn default() -> Self {
        Self { plots: Vec::new(), predictions: Vec::new(), lesson: default() }
    }
}

impl<S: Send + Sync> Worksheet<S> {
    /// Whether it has no plot and no prediction.
    pub(crate) fn is_empty(&self) -> bool {
        self.plots.is_empty() && self.predictions.is_empty()
    }

    pub(crate) fn subjects(&self) -> impl Iterator<Item = &S> {
        let plotted = self.plots.iter().flat_map(|plot| &plot.subjects);
        plotted.chain(self.predictions.iter().map(|prediction| &prediction.subject))
    }

    /// Names the subjects another way, and leaves out those that have no such name.
    pub(super) fn convert<T: Send + Sync>(&self, rename: impl Fn(&S) -> Option<T>) -> Worksheet<T> {
        let plot = |Plot { subjects, y, x, span, data }: &Plot<S>| {
            let subjects: Vec<T> = subjects.iter().filter_map(&rename).collect();
            (!subjects.is_empty()).then(|| Plot {
                subjects,
                y: y.clone(),
                x: x.clone(),
                span: *span,
                data: data.clone(),
            })
        };
        let prediction = |it: &Prediction<S>| {
            let [name, quantity, formula, from, to] =
                [&it.name, &it.quantity, &it.formula, &it.from, &it.to].map(String::clone);
            let (subject, measure, tolerance) = (rename(&it.subject)?, it.measure, it.tolerance);
            Some(Prediction { name, subject, quantity, measure, formula, from, to, tolerance })
        };
        Worksheet {
            plots: self.plots.iter().filter_map(plot).collect(),
            predictions: self.predictions.iter().filter_map(prediction).collect(),
            lesson: self.lesson.clone(),
        }
    }
}

/// One line for each subject and each of the quantities `y`. The plot of [`Subject::Speeds`] is a histogram.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plot<S = Subject> {
    pub(crate) subjects: Vec<S>,
    /// Keys of quantities. Without any, the subject's most telling one.
    pub(crate) y: Vec<String>,
    /// Without it, time.
    pub(crate) x: Option<String>,
    pub(crate) span: Span,
    /// The name of a table whose graph is drawn over it.
    pub(crate) data: Option<String>,
}

impl Default for Plot {
    fn default() -> Self {
        Self { subjects: Vec::new(), y: Vec::new(), x: None, span: default(), data: None }
    }
}

/// The part of the run that a plot shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Span {
    /// From the start until a little after the scene's predictions end.
    Predicted,
    /// In seconds of play.
    Last(f64),
    Whole,
}

impl Default for Span {
    fn default() -> Self {
        Self::Last(20.0)
    }
}

/// What theory says about one quantity.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prediction<S = Subject> {
    pub(crate) name: String,
    pub(crate) subject: S,
    pub(crate) quantity: String,
    pub(crate) measure: Measure,
    pub(crate) formula: String,
    /// The time range in seconds, as formulas, so that it can follow a time of flight. Empty means open.
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) tolerance: f64,
}

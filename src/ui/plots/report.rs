//! Keeps the comparisons with theory up to date, without working them out in every frame.

use bevy::prelude::*;

use crate::{
    edit::{self, Document, History},
    formula::Mistake,
    measure::{
        quantity::Parameter,
        recording::Recording,
        theory::{Comparison, NoComparison, Part, Setup, Theory},
    },
    physics::Clock,
    scene::prediction::{Measure, Prediction, Subject},
};

/// Real seconds between two comparisons of a run that goes on: faster numbers cannot be read.
const INTERVAL: f64 = 0.25;
/// A time range that ends after more seconds of play than this is as good as open.
const LATEST_END: f64 = 3600.0;

#[derive(Resource, Default)]
pub(super) struct Report {
    /// In the order of the worksheet.
    pub(super) entries: Vec<Entry>,
    /// With the revision of the experiment that it holds.
    setup: Option<(u64, Setup)>,
    /// The state of the recording at the last comparison, and the real time.
    compared: ([u64; 3], f64),
}

pub(super) struct Entry {
    pub(super) prediction: Prediction,
    pub(super) theory: Result<Theory, (Part, Mistake)>,
    pub(super) comparison: Result<Comparison, NoComparison>,
}

impl Report {
    /// The names that a formula about a subject may use.
    pub(super) fn parameters(&mut self, world: &World, subject: Subject) -> &[Parameter] {
        let (_, setup) = self.setup.get_or_insert_with(|| (edit::revision(world).built, Setup::new(world)));
        setup.parameters(subject)
    }

    /// The time in s at which the last of the predictions ends, unless all are open.
    pub(super) fn end(&self, clock: &Clock) -> Option<f64> {
        let ends = self.entries.iter().filter_map(|entry| Some(entry.theory.as_ref().ok()?.to));
        ends.filter(|end| *end > 0.0 && *end < LATEST_END * clock.time_scale()).reduce(f64::max)
    }

    /// The predicted course of a quantity, if there is one.
    pub(super) fn curve(&self, subject: Subject, key: &str) -> Option<Theory> {
        let is_it = |it: &Prediction| (it.subject, &*it.quantity, it.measure) == (subject, key, Measure::Curve);
        self.entries.iter().filter(|entry| is_it(&entry.prediction)).find_map(|entry| entry.theory.clone().ok())
    }
}

pub(super) fn refresh(world: &mut World, now: f64) {
    world.resource_scope(|world, report: Mut<Report>| {
        let Report { entries, setup, compared } = report.into_inner();
        let predictions = &world.resource::<Document>().worksheet().predictions;
        let (recording, built) = (world.resource::<Recording>(), edit::revision(world).built);
        setup.take_if(|(revision, _)| *revision != built);
        if predictions.is_empty() {
            return entries.clear();
        }
        let is_changed = setup.is_none() || !entries.iter().map(|entry| &entry.prediction).eq(predictions);
        if is_changed {
            let (_, setup) = setup.get_or_insert_with(|| (built, Setup::new(world)));
            let entry = |prediction: &Prediction| Entry {
                prediction: prediction.clone(),
                theory: setup.theory(prediction),
                comparison: Err(NoComparison::Mistake),
            };
            *entries = predictions.iter().map(entry).collect();
        }
        let recorded = recording.tracks().values().map(|track| track.steps().end - track.steps().start).sum();
        let state = [recording.cuts(), recorded, world.resource::<History>().jumps()];
        if is_changed || (state != compared.0 && now > compared.1 + INTERVAL) {
            *compared = (state, now);
            for Entry { prediction, theory, comparison } in entries {
                if let Ok(theory) = theory {
                    *comparison = Comparison::new(prediction, theory, recording.tracks().get(&prediction.subject));
                }
            }
        }
    });
}

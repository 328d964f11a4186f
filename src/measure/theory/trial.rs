//! A run without a window that lasts as long as the scene's predictions need.

use bevy::prelude::*;

use super::{
    comparison::{Comparison, NoComparison, column},
    setup::{Setup, Theory},
};
use crate::{
    edit::{self, Document},
    measure::{
        fault::fault,
        recording::{self, Recording},
    },
    physics::{self, Clock, Fault},
    scene::{
        Scene,
        prediction::{Prediction, Subject},
    },
    text::{Text, worded},
};

/// A time range without an end lasts this long, in seconds of play.
const OPEN_RANGE: f64 = 10.0;
/// No trial lasts longer.
const LONGEST: f64 = 3600.0;

worded! {
    /// A mistake that only the spawned scene reveals.
    pub(crate) enum WorksheetError {
        Plot { number: usize, cause: NoComparison } => t!("trial-plot"),
        Prediction { name: String, cause: NoComparison } => t!("trial-prediction"),
        Formula { name: String, mistake: Text } => t!("trial-formula"),
    }
}

pub(crate) struct Trial {
    app: App,
    theories: Vec<(Prediction, Theory)>,
}

pub(crate) struct Verdict {
    pub(crate) prediction: Prediction,
    pub(crate) comparison: Result<Comparison, NoComparison>,
}

impl Verdict {
    pub(crate) fn holds(&self) -> bool {
        self.comparison.as_ref().is_ok_and(|comparison| comparison.error <= self.prediction.tolerance)
    }
}

impl Trial {
    /// Fails on the first mistake in the scene's plots and predictions.
    pub(crate) fn new(scene: &Scene) -> Result<Self, WorksheetError> {
        let mut app = physics::headless_app();
        app.add_plugins((edit::plugin, recording::plugin));
        let world = app.world_mut();
        edit::open(world, Scene { start: None, ..scene.clone() });

        let (worksheet, mut setup) = (world.resource::<Document>().worksheet(), Setup::new(world));
        let check = |subject: &Subject, key: &str| {
            let track = world.resource::<Recording>().tracks().get(subject);
            column(track.ok_or(NoComparison::NoSubject)?, key)
        };
        for (plot, number) in worksheet.plots.iter().zip(1..) {
            for key in plot.y.iter().chain(&plot.x) {
                let outcomes = plot.subjects.iter().map(|subject| check(subject, key));
                outcomes.reduce(Result::or).transpose().map_err(|cause| WorksheetError::Plot { number, cause })?;
            }
        }
        let mut theories = Vec::new();
        for prediction in &worksheet.predictions {
            let name = || prediction.name.clone();
            check(&prediction.subject, &prediction.quantity)
                .map_err(|cause| WorksheetError::Prediction { name: name(), cause })?;
            let theory = setup.theory(prediction).map_err(|(part, mistake)| WorksheetError::Formula {
                name: name(),
                mistake: mistake.pointing_into(part.of(prediction)),
            })?;
            theories.push((prediction.clone(), theory));
        }
        Ok(Self { app, theories })
    }

    pub(crate) fn run(mut self) -> Vec<Verdict> {
        let world = self.app.world_mut();
        let (start, scale) = (world.resource::<Clock>().seconds(), world.resource::<Clock>().time_scale());
        for (_, theory) in self.theories.iter_mut().filter(|(_, theory)| theory.to == f64::INFINITY) {
            theory.to = theory.from.max(start) + OPEN_RANGE * scale;
        }
        let end = self
            .theories
            .iter()
            .map(|(_, theory)| theory.to)
            .filter(|to| *to <= start + LONGEST * scale)
            .fold(start, f64::max);
        while world.resource::<Clock>().seconds() < end && world.resource::<Fault>().0.is_none() {
            physics::step(world);
        }
        let verdict = |(prediction, mut theory): (Prediction, Theory)| {
            let track = world.resource::<Recording>().tracks().get(&prediction.subject);
            let is_whole = track.is_some_and(|track| track.seconds(track.steps().start) <= theory.from.max(start));
            let comparison = match fault(world) {
                Some(cause) => Err(NoComparison::Stopped { cause }),
                None if theory.to > end => Err(NoComparison::EndsTooLate { seconds: LONGEST * scale }),
                None if !is_whole => Err(NoComparison::TooLongToRecord),
                None => Comparison::new(&prediction, &mut theory, track),
            };
            Verdict { prediction, comparison }
        };
        self.theories.into_iter().map(verdict).collect()
    }
}

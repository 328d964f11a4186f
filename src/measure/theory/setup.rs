//! Fills the numbers of a scene into its predictions.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    edit,
    formula::{Formula, Mistake},
    measure::quantity::{self, Parameter},
    scene::prediction::{Measure, Prediction, Subject},
    text::t,
};

/// The experiment as built, from which formulas take their parameters.
pub(crate) struct Setup {
    start: World,
    parameters: BTreeMap<Subject, Vec<Parameter>>,
}

/// The part of a prediction that holds a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Formula,
    From,
    To,
}

impl Part {
    pub(crate) fn of(self, prediction: &Prediction) -> &str {
        match self {
            Self::Formula => &prediction.formula,
            Self::From => &prediction.from,
            Self::To => &prediction.to,
        }
    }
}

/// A prediction with the numbers of the scene filled in.
#[derive(Clone, Debug)]
pub(crate) struct Theory {
    pub(crate) formula: Formula,
    /// In s; infinite where the range is open.
    pub(crate) from: f64,
    pub(crate) to: f64,
}

impl Setup {
    pub(crate) fn new(world: &World) -> Self {
        Self { start: edit::as_built(world), parameters: BTreeMap::new() }
    }

    pub(crate) fn parameters(&mut self, subject: Subject) -> &[Parameter] {
        self.parameters.entry(subject).or_insert_with(|| quantity::parameters(&mut self.start, subject))
    }

    pub(crate) fn theory(&mut self, prediction: &Prediction) -> Result<Theory, (Part, Mistake)> {
        let parameters = self.parameters(prediction.subject).iter();
        let parameters: Vec<_> = parameters.map(|parameter| (parameter.name.as_str(), parameter.value)).collect();
        let read = |text: &str| Formula::new(text, variable(prediction), &parameters);
        let formula = read(&prediction.formula).map_err(|mistake| (Part::Formula, mistake))?;
        // The time range may use the formula's definitions.
        let definitions = prediction.formula.find(';').map_or("", |at| &prediction.formula[at..]);
        let seconds = |part: Part, open: f64| {
            let text = part.of(prediction);
            if text.trim().is_empty() {
                return Ok(open);
            }
            let whole = |message| (part, Mistake::new(0..text.len(), message));
            match read(&format!("{text}{definitions}")).map(|mut formula| formula.at(f64::NAN)) {
                Ok(seconds) if seconds.is_nan() => Err(whole(t!("theory-no-time").into())),
                Ok(seconds) => Ok(seconds),
                Err(mistake) if mistake.span.end > text.len() => Err(whole(mistake.message)),
                Err(mistake) => Err((part, mistake)),
            }
        };
        Ok(Theory { formula, from: seconds(Part::From, f64::NEG_INFINITY)?, to: seconds(Part::To, f64::INFINITY)? })
    }
}

/// What a prediction's formula is a function of.
pub(crate) fn variable(prediction: &Prediction) -> Option<&'static str> {
    if prediction.subject == Subject::Speeds {
        Some("v")
    } else {
        (prediction.measure == Measure::Curve).then_some("t")
    }
}

//! What a teacher sets, and what a student fills in.

use super::chance::Chance;
use crate::text::{Phrase, t};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Assignment {
    /// With a student's code it decides the hidden values and the noise. Zero until one is drawn.
    pub(crate) seed: u64,
    /// With a range, each code gets a value of its own.
    pub(crate) hidden: Vec<Choice>,
    /// What a student may change, and within which range.
    pub(crate) free: Vec<Choice>,
    /// The keys of the quantities and instruments that a student may read, each with the standard deviation of its noise.
    pub(crate) readable: Vec<(String, f64)>,
    pub(crate) questions: Vec<Question>,
    /// Only a copy that was handed out has one.
    pub(crate) student: Option<Student>,
}

/// One number of the scene, by its key: `parameters.L`, `body.cart.mass`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub(crate) key: String,
    pub(crate) range: Option<[f64; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Question {
    pub(crate) text: String,
    pub(crate) unit: String,
    /// A formula of the scene's start. A student's copy has none.
    pub(crate) answer: String,
    /// As a share of the answer.
    pub(crate) tolerance: f64,
    /// What the student has found, and its uncertainty.
    pub(crate) reply: [Option<f64>; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Student {
    pub(crate) name: String,
    pub(crate) code: String,
    pub(crate) conclusion: String,
}

/// What a teacher can give a student besides quantities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instrument {
    Stopwatch,
    Period,
    Ruler,
    Hand,
    Sweeps,
    Trails,
    Strobe,
    Velocities,
    Accelerations,
    Forces,
    Energies,
}

impl Instrument {
    /// Each with its key, its name and the unit of its noise, if it can have any.
    pub(crate) const ALL: [(Self, &str, Phrase, Option<&str>); 11] = [
        (Self::Stopwatch, "stopwatch", t!("stopwatch"), Some("s")),
        (Self::Period, "period", t!("instrument-period-timer"), Some("s")),
        (Self::Ruler, "ruler", t!("tool-ruler"), Some("m")),
        (Self::Hand, "hand", t!("instrument-hand"), None),
        (Self::Sweeps, "sweeps", t!("instrument-sweeps"), None),
        (Self::Trails, "trails", t!("aids-trails"), None),
        (Self::Strobe, "strobe", t!("aids-strobe"), None),
        (Self::Velocities, "velocity_arrows", t!("aids-velocities"), None),
        (Self::Accelerations, "acceleration_arrows", t!("aids-accelerations"), None),
        (Self::Forces, "force_arrows", t!("aids-forces"), None),
        (Self::Energies, "energy_bars", t!("aids-energies"), None),
    ];

    pub(crate) fn key(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(crate) fn label(self) -> Phrase {
        Self::ALL[self as usize].2
    }
}

impl Question {
    pub(crate) const USUAL_TOLERANCE: f64 = 0.05;
}

impl Assignment {
    /// Nothing for what may not be read.
    pub(crate) fn noise(&self, key: &str) -> Option<f64> {
        self.readable.iter().find(|(known, _)| known == key).map(|(_, noise)| *noise)
    }

    pub(crate) fn allows(&self, instrument: Instrument) -> bool {
        self.noise(instrument.key()).is_some()
    }

    pub(crate) fn differs_by_code(&self) -> bool {
        self.hidden.iter().any(|hidden| hidden.range.is_some())
    }

    /// Whether it is a student's copy whose hidden values have yet to be drawn.
    pub(crate) fn awaits_code(&self) -> bool {
        self.differs_by_code() && self.student.as_ref().is_some_and(|student| student.code.is_empty())
    }

    /// Case, spaces and the dots on `ё` make no difference to a code.
    pub(crate) fn chance(&self, code: &str) -> Chance {
        let plain: String = code.to_lowercase().replace('ё', "е").split_whitespace().collect();
        Chance::new(self.seed).and_word(&plain)
    }

    /// The key and the value, to four digits, of each hidden number that differs by code.
    pub(crate) fn drawn(&self, code: &str) -> impl Iterator<Item = (&str, f64)> {
        let chance = self.chance(code);
        self.hidden.iter().filter_map(move |Choice { key, range }| {
            let ([low, high], share) = ((*range)?, chance.and_word(key).uniform());
            let value = low * (1.0 - share) + high * share;
            let rounded = format!("{value:.3e}").parse().ok().filter(|it| (low..=high).contains(it));
            Some((key.as_str(), rounded.unwrap_or(value)))
        })
    }
}

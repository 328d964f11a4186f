//! What is taken from a quantity's course to compare with a formula.

use crate::text::{Phrase, t};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Curve,
    Period,
    Peak,
    Trough,
    Amplitude,
    Mean,
    Slope,
    Range,
}

impl Measure {
    /// Each with its name in files, and with its label and its meaning for menus.
    pub(crate) const ALL: [(Self, &str, [Phrase; 2]); 8] = [
        (Self::Curve, "curve", [t!("measure-curve"), t!("measure-curve-meaning")]),
        (Self::Period, "period", [t!("measure-period"), t!("measure-period-meaning")]),
        (Self::Peak, "peak", [t!("measure-peak"), t!("measure-peak-meaning")]),
        (Self::Trough, "trough", [t!("measure-trough"), t!("measure-trough-meaning")]),
        (Self::Amplitude, "amplitude", [t!("measure-amplitude"), t!("measure-amplitude-meaning")]),
        (Self::Mean, "mean", [t!("measure-mean"), t!("measure-mean-meaning")]),
        (Self::Slope, "slope", [t!("measure-slope"), t!("measure-slope-meaning")]),
        (Self::Range, "range", [t!("measure-range"), t!("measure-range-meaning")]),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    #[cfg(feature = "gui")]
    pub(crate) fn label(self) -> Phrase {
        Self::ALL[self as usize].2[0]
    }
}

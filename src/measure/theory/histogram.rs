//! The distribution of speeds, averaged over a stretch of the recording.

use std::ops::Range;

use crate::{
    formula::Formula,
    measure::{quantity::speeds::BIN_WIDTH, recording::Track},
};

/// A predicted density is summed over so many slices of each bin.
const SLICES: u32 = 16;

pub(crate) struct Histogram {
    /// The width of a bin in m/s. The first begins at zero.
    pub(crate) width: f64,
    /// The share of the bodies in each.
    pub(crate) shares: Vec<f64>,
}

impl Histogram {
    /// From the track of `Subject::Speeds`. Nothing while all bodies are at rest.
    pub(crate) fn new(track: &Track, steps: Range<u64>) -> Option<Self> {
        let count = steps.end.checked_sub(steps.start)? as f64;
        let mean = |column| steps.clone().filter_map(|step| track.value(column, step)).sum::<f64>() / count;
        let width = mean(0) * BIN_WIDTH;
        (width > 0.0).then(|| Self { width, shares: (1..track.quantities().len()).map(mean).collect() })
    }

    /// For the upper edge of each bin: the predicted and the measured share of the bodies that are slower.
    pub(super) fn cumulated(&self, density: &mut Formula) -> Vec<(f64, f64)> {
        let slice = self.width / f64::from(SLICES);
        let (mut predicted, mut measured) = (0.0, 0.0);
        let cumulate = |(bin, share): (u32, &f64)| {
            let middles = (bin * SLICES..(bin + 1) * SLICES).map(|index| (f64::from(index) + 0.5) * slice);
            predicted += middles.map(|speed| density.at(speed) * slice).sum::<f64>();
            measured += share;
            (predicted, measured)
        };
        (0..).zip(&self.shares).map(cumulate).collect()
    }
}

//! How the cloth is coloured.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

/// From low to high. It brightens all the way, so it also reads without colour.
pub(crate) const RAMP: [Color32; 5] = [
    Color32::from_rgb(0x4a, 0x2a, 0x7a),
    Color32::from_rgb(0x3b, 0x5b, 0x9b),
    Color32::from_rgb(0x21, 0x96, 0x90),
    Color32::from_rgb(0x6c, 0xcb, 0x5e),
    Color32::from_rgb(0xfa, 0xe6, 0x3c),
];
/// How fast the legend forgets an extreme, in 1/s. It must outlast a swing, or the colours would pulse.
const FORGETTING: f32 = 0.15;
/// The narrowest legend: a strain of 0.1%, or a millimetre.
const NARROWEST: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Colouring {
    #[default]
    Fabric,
    Strain,
    Height,
}

#[derive(Resource, Default)]
pub(crate) struct Look {
    pub(crate) wireframe: bool,
    pub(crate) colouring: Colouring,
    /// The recent least and greatest value, and what they are values of.
    extremes: Option<(Colouring, f32, f32)>,
}

impl Look {
    /// The values at the two ends of the legend, chosen so that every colour of the ramp has a round one.
    pub(crate) fn range(&self) -> (f32, f32) {
        let (_, low, high) = self.extremes.unwrap_or_default();
        let parts = (RAMP.len() - 1) as f32;
        let decade = 10_f32.powf(((high - low).max(NARROWEST) / parts).log10().floor());
        let ends = |digit: f32| {
            let (step, first) = (digit * decade, (low / (digit * decade)).floor());
            (first * step, (first + parts) * step)
        };
        [1.0, 2.0, 2.5, 5.0, 10.0].map(ends).into_iter().find(|&(_, top)| top >= high).unwrap_or(ends(20.0))
    }

    pub(crate) fn forget_range(&mut self) {
        self.extremes = None;
    }

    pub(super) fn observe(&mut self, values: impl Iterator<Item = f32>, seconds: f32) {
        let (mut low, mut high) = values.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
        if !(low <= high && (high - low).is_finite()) {
            return;
        }
        if let Some((_, old_low, old_high)) = self.extremes.filter(|(colouring, ..)| *colouring == self.colouring) {
            let kept = (-FORGETTING * seconds).exp();
            (low, high) = (low.min(low.lerp(old_low, kept)), high.max(high.lerp(old_high, kept)));
        }
        self.extremes = Some((self.colouring, low, high));
    }
}

//! What can be wrong with a value of a scene, whether a file gives it or an edit.

use super::rules::Rule;
use crate::{
    physics::bodies::{MAX_POLYGON_VERTICES, PolygonError},
    text::{Phrase, Text, worded},
};

worded! {
    pub(crate) enum Invalid {
        OutOfRange { property: Phrase, min: Text, max: Text } => t!("invalid-out-of-range"),
        OddCells { below: u64, above: u64 } => t!("invalid-odd-cells"),
        EmptyName => t!("invalid-empty-name"),
        LongName { limit: usize } => t!("invalid-long-name"),
        ParameterName => t!("invalid-parameter-name"),
        NoDirection => t!("invalid-no-direction"),
        NotTwoCorners => t!("invalid-not-two-corners"),
        FlatWalls => t!("invalid-flat-walls"),

        CornerCount { count: usize, limit: usize } => t!("invalid-corner-count"),
        CornerNotFinite { corner: usize } => t!("invalid-corner-not-finite"),
        CornerRepeated { corner: usize } => t!("invalid-corner-repeated"),
        FlatPolygon => t!("invalid-flat-polygon"),
        ConcavePolygon { corner: usize } => t!("invalid-concave-polygon"),
        CrossedPolygon => t!("invalid-crossed-polygon"),
        PolygonSize { min: Text, max: Text } => t!("invalid-polygon-size"),

        RadiiSwapped => t!("invalid-radii-swapped"),
        NoMaterials => t!("invalid-no-materials"),
        TooManyPoured { limit: usize } => t!("invalid-too-many-poured"),
        AreaTooSmall { room: u64 } => t!("invalid-area-too-small"),

        BurnEndsEarly { from: f64, to: f64 } => t!("invalid-burn-ends-early"),
        BurnTooStrong { thrust: f64, limit: f64 } => t!("invalid-burn-too-strong"),
        TooManyBurns { limit: usize } => t!("invalid-too-many-burns"),
        NotTwoPosts => t!("invalid-not-two-posts"),
        OrbitWithoutPlanet => t!("invalid-orbit-without-planet"),
        OrbitInsideOut => t!("invalid-orbit-inside-out"),
    }
}

impl Invalid {
    pub(crate) fn out_of_range(property: Phrase, rule: Rule) -> Self {
        Self::OutOfRange { property, min: rule.lowest(), max: rule.highest() }
    }
}

impl From<PolygonError> for Invalid {
    fn from(error: PolygonError) -> Self {
        match error {
            PolygonError::Count(count) => Self::CornerCount { count, limit: MAX_POLYGON_VERTICES },
            PolygonError::NotFinite(corner) => Self::CornerNotFinite { corner },
            PolygonError::Repeated(corner) => Self::CornerRepeated { corner },
            PolygonError::Flat => Self::FlatPolygon,
            PolygonError::Concave(corner) => Self::ConcavePolygon { corner },
            PolygonError::SelfCrossing => Self::CrossedPolygon,
        }
    }
}

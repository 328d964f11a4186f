//! Why an edit was not made.

use crate::{
    scene::invalid::Invalid,
    text::{Text, worded},
};

worded! {
    pub(crate) enum Refusal {
        /// What it is about does not exist in this world.
        Gone => t!("refusal-gone"),
        Invalid { cause: Invalid } => t!("refusal-invalid"),
        /// The run would take it, but the document's start would not.
        AtStart { cause: Text } => t!("refusal-at-start"),

        Formula { cause: Text } => t!("refusal-formula"),
        Flaw { name: String, key: String, cause: Text } => t!("refusal-flaw"),
        UnknownName { name: String } => t!("refusal-unknown-name"),
        StepAfterRun => t!("refusal-step-after-run"),
        CannotBeDriven => t!("refusal-cannot-be-driven"),
        TooManyParts { limit: usize } => t!("refusal-too-many-parts"),

        TooManyBodies { limit: usize, count: usize } => t!("refusal-too-many-bodies"),
        TooManyLinks { limit: usize } => t!("refusal-too-many-links"),
        TooManyMaterials { limit: usize } => t!("refusal-too-many-materials"),
        TooManyPairs { limit: usize } => t!("refusal-too-many-pairs"),
        TooManyObstacles { limit: usize } => t!("refusal-too-many-obstacles"),
        NameTaken { name: String } => t!("refusal-name-taken"),
        MaterialExists { name: String } => t!("refusal-material-exists"),
        UnknownMaterial => t!("refusal-unknown-material"),

        OutsideWalls => t!("refusal-outside-walls"),
        ShutsOut { position: Text } => t!("refusal-shuts-out"),
        NoRoomToPour => t!("refusal-no-room-to-pour"),
        NoBalls => t!("refusal-no-balls"),
        OutlineCrosses => t!("refusal-outline-crosses"),
        OutlineIsFlat => t!("refusal-outline-is-flat"),
        TooManyCorners { limit: usize } => t!("refusal-too-many-corners"),

        LinkWithoutBody => t!("refusal-link-without-body"),
        LinkToItself => t!("refusal-link-to-itself"),
        LinkWouldNotFit { cause: Invalid } => t!("refusal-link-would-not-fit"),
        BothEndsFixed => t!("refusal-both-ends-fixed"),
        UnknownVariable { key: String } => t!("refusal-unknown-variable"),
        NotInAssignment => t!("refusal-not-in-assignment"),
        /// Stands for any cause that a student is told, since that could quote a hidden value.
        Withheld => t!("refusal-withheld"),
        PastThePivot => t!("refusal-past-the-pivot"),
    }
}

impl From<Invalid> for Refusal {
    fn from(cause: Invalid) -> Self {
        Self::Invalid { cause }
    }
}

//! Why the simulation stopped: in English for programs, and as a typed cause for whoever words it otherwise.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Id;

/// Why the simulation cannot go on, such as a body whose position is no longer a finite number.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Fault(pub Option<String>);

impl Fault {
    /// The cause of a world's fault, if it has one. Its `Display` is the fault's text.
    pub fn cause(world: &World) -> Option<FaultCause> {
        let text = world.resource::<Self>().0.as_ref()?;
        // A program may have written over the text since.
        let raised = world.resource::<LastCause>().0.clone().filter(|cause| cause.to_string() == *text);
        Some(raised.unwrap_or_else(|| FaultCause::Custom(text.clone())))
    }
}

/// What a [`Fault`] is about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FaultCause {
    /// There are more rigid bodies than the solver takes.
    #[error("The scene has more than the limit of {limit} bodies.")]
    TooManyBodies {
        /// The most that it takes.
        limit: usize,
    },
    /// A body was given a size, a mass or a state that cannot be simulated.
    #[error("{} needs a positive size and mass, and finite values.", describe(*.id, .name.as_deref()))]
    InvalidBody {
        /// The body.
        id: Id,
        /// Its `Name`, if it has one.
        name: Option<String>,
    },
    /// A step left a body without a finite position or velocity.
    #[error("{} no longer has a finite position or velocity.", describe(*.id, .name.as_deref()))]
    BodyNotFinite {
        /// The body.
        id: Id,
        /// Its `Name`, if it has one.
        name: Option<String>,
    },
    /// A step would have left a ship without a finite position or velocity.
    #[error("the ship's motion is no longer a finite number")]
    ShipNotFinite,
    /// A vertex of the cloth has no finite position or velocity.
    #[error("the motion of the cloth's vertex in row {row}, column {column} is no longer finite")]
    VertexNotFinite {
        /// Counted from 0.
        row: usize,
        /// Counted from 0.
        column: usize,
    },
    /// The cloth's threads are stretched so far that their motion means nothing.
    #[error("the cloth's threads are stretched to more than {times} times their length")]
    ClothOverstretched {
        /// Their length over that at rest is above this.
        times: u32,
        /// Whether its own weight would do much of that. If not, it is driven too hard for the solver's passes.
        is_too_soft: bool,
    },
    /// More bodies attract each other than the solver takes.
    #[error("Gravitation takes at most {limit} bodies.")]
    TooManyAttracting {
        /// The most that it takes.
        limit: usize,
    },
    /// A formula of a force, a drive, an event or a track cannot be used.
    #[error("The formula `{key}` of \"{name}\" has a mistake: {mistake}.")]
    FormulaMistake {
        /// What the formula belongs to.
        name: String,
        /// Which of its formulas it is, by its key in scene files.
        key: &'static str,
        /// In English.
        mistake: String,
    },
    /// A formula gave an infinite value or none. The bodies are as they were just before.
    #[error("The formula `{key}` of \"{name}\" gives no finite number at {seconds} s.")]
    FormulaNotFinite {
        /// What the formula belongs to.
        name: String,
        /// Which of its formulas it is, by its key in scene files.
        key: &'static str,
        /// The time, to six digits.
        seconds: String,
    },
    /// An event could not make its changes.
    #[error("The event \"{name}\" failed: {cause}.")]
    EventFailed {
        /// The event.
        name: String,
        /// In English.
        cause: String,
    },
    /// A program wrote this text into [`Fault`].
    #[error("{0}")]
    Custom(String),
}

fn describe(id: Id, name: Option<&str>) -> String {
    name.map_or_else(|| format!("Body {}", id.number()), |name| format!("Body \"{name}\""))
}

/// The cause that a solver raised last. It is kept apart because [`Fault`] is all public.
#[derive(Resource, Default)]
struct LastCause(Option<FaultCause>);

/// How a solver sets the [`Fault`].
#[derive(SystemParam)]
pub(super) struct Faults<'w> {
    text: ResMut<'w, Fault>,
    cause: ResMut<'w, LastCause>,
}

impl Faults<'_> {
    /// `None` withdraws the fault.
    pub(super) fn set(&mut self, cause: Option<FaultCause>) {
        self.text.0 = cause.as_ref().map(FaultCause::to_string);
        self.cause.0 = cause;
    }
}

/// Gives a world this fault, or none.
pub(super) fn restore(world: &mut World, cause: Option<FaultCause>) {
    world.insert_resource(Fault(cause.as_ref().map(FaultCause::to_string)));
    world.insert_resource(LastCause(cause));
}

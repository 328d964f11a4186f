//! What a control gives.

use bevy_egui::egui::{Context, Ui};

use crate::ui::keys::Keys;

/// A value that the user has set. The changes of one drag share their `gesture`, and are undone together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change<T = f64> {
    pub(crate) value: T,
    pub(crate) gesture: u64,
}

impl<T> Change<T> {
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Change<U> {
        Change { value: convert(self.value), gesture: self.gesture }
    }
}

/// Names the click, drag or key stroke that is going on.
pub(crate) fn gesture(ctx: &Context) -> u64 {
    Keys::with(ctx, |keys| keys.gesture)
}

/// A value that a click has chosen.
pub(crate) fn chosen<T>(ui: &Ui, value: Option<T>) -> Option<Change<T>> {
    value.map(|value| Change { value, gesture: gesture(ui.ctx()) })
}

//! Spares the linkages that touch nothing a look at their slip.

/// Whether others have disturbed some links in this substep, and in the last. If in neither, they have no slip.
#[derive(Clone, Copy, Default)]
pub struct Disturbance {
    pub is_now: bool,
    was_before: bool,
    is_watched: bool,
}

impl Disturbance {
    /// Returns true the first time. Nothing is known of the substep before, so it counts as disturbed.
    pub fn begin_watching(&mut self) -> bool {
        let is_new = !std::mem::replace(&mut self.is_watched, true);
        self.was_before |= is_new;
        is_new
    }

    /// Returns whether they did in either.
    pub fn end_substep(&mut self) -> bool {
        let is_now = std::mem::take(&mut self.is_now);
        std::mem::replace(&mut self.was_before, is_now) | is_now
    }
}

//! Shortens the substeps while links vibrate too fast for them. A light chain under a heavy load does.

/// The most that a taut link may vibrate sideways in a substep, in rad. At 2 it would be unstable.
const STABLE: f64 = 0.4;
/// Up to this, in rad, a link's or a spring's energy and phase are good to about one part in ten thousand.
const ACCURATE: f64 = 0.03;
/// Substeps are cut for accuracy alone only while that leaves at most this many bodies and links to be moved in the
/// time of a whole one.
const AFFORDABLE: usize = 1024;
/// A substep is cut into at most this many.
const FINEST: u32 = 16;
/// They are joined again after this many steps in which half as many would have done: in a scene that is too large to be
/// cut for accuracy, and in a smaller one. Every change costs a little of the energy's exactness.
const PATIENCE: [u32; 2] = [30, 600];

#[derive(Clone, Copy, Default)]
pub struct Refinement {
    halvings: u32,
    easy_steps: u32,
}

impl Refinement {
    /// Into how many a substep may be cut for accuracy alone.
    pub fn affordable(load: usize) -> u32 {
        (AFFORDABLE / load.max(1)).checked_ilog2().map_or(1, |halvings| 1 << halvings)
    }

    /// Into how many it must be cut for links with this `transverse` vibration.
    pub fn for_stability(transverse: f64) -> u32 {
        cuts(transverse / STABLE)
    }

    /// Whether that is less than the finest cut.
    pub fn has_room_for(transverse: f64) -> bool {
        Self::for_stability(transverse) < FINEST
    }

    /// Into how many to cut each substep. `transverse` and `vibration` are ω·h for an uncut one: of the links' sideways
    /// vibration now, and of what else is to be followed accurately. `load` counts the bodies and links.
    pub fn update(&mut self, transverse: f64, vibration: f64, load: usize) -> u32 {
        let affordable = Self::affordable(load);
        let for_accuracy = (transverse.max(vibration) / ACCURATE).min(f64::from(affordable));
        let needed = Self::for_stability(transverse).max(cuts(for_accuracy)).ilog2();
        self.easy_steps = if needed < self.halvings { self.easy_steps + 1 } else { 0 };
        if needed > self.halvings
            || self.easy_steps > PATIENCE[usize::from(affordable > 1)]
            || 1 << self.halvings > affordable.max(2 << needed)
        {
            *self = Self { halvings: needed, easy_steps: 0 };
        }
        1 << self.halvings
    }
}

/// The power of two that is at least this, up to the finest.
fn cuts(wanted: f64) -> u32 {
    (wanted.ceil() as u32).clamp(1, FINEST).next_power_of_two()
}

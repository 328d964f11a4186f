//! Notices a driven body that is *held back*: by a jam in a small island, or by its links.

use bevy::{math::DVec3, platform::collections::HashMap};

use crate::physics::{Id, bodies::store::BodyProperties};

/// A lag is forgotten in about so many steps, or the noise of a long run would add up.
const MEMORY: f64 = 120.0;
/// It may be this share of the way that its body was to go plus its size: in a large island, and in a small one.
const ALLOWED: [f64; 2] = [1e-2, 1e-4];

#[derive(Clone, Default)]
pub struct Lags {
    recent: HashMap<Id, Lag>,
    /// The first body that was held back, and the time.
    pub held_back: Option<(Id, f64)>,
}

#[derive(Clone, Copy, Default)]
struct Lag {
    behind: DVec3,
    way: f64,
}

impl Lags {
    /// In this `share` of a step, which ended at `seconds`, a body was to move so far and has missed that by so much.
    pub fn note(&mut self, (id, body): (Id, &BodyProperties), [due, missed]: [DVec3; 2], share: f64, seconds: f64) {
        let size = |of: DVec3| body.fastest_point(of);
        let (lag, kept) = (self.recent.entry(id).or_default(), 1.0 - share / MEMORY);
        *lag = Lag { behind: lag.behind * kept + missed, way: lag.way * kept + size(due) };
        if size(lag.behind) > ALLOWED[usize::from(body.is_direct)] * (lag.way + body.radius) {
            self.held_back.get_or_insert((id, seconds));
        }
    }
}

//! Notices a *jam* in a large island: a driven body wedges others against something that cannot give way. It keeps to its path all the
//! same, and so presses them into each other along the chain of contacts that carries most of its force.

use std::ops::Range;

use super::{impacts::Encounter, state::Solver};

/// The chain is followed through so many contacts.
const LONGEST_CHAIN: usize = 64;
/// In a jam, two bodies in it overlap by this fraction of their size: usually, and at rough settings.
const DEEP: [f64; 2] = [0.5, 1.0];
/// And it shortens at about the speed of the driven body. A heap that lands on that does so at any speed.
const SHORTENING: Range<f64> = 0.5..2.0;

impl Solver {
    /// `pair` is a driven body and the one that it presses hardest, after a substep of length `h`.
    pub(super) fn is_jammed(&self, pair: [u32; 2], h: f64) -> bool {
        let next = |&[from, to]: &[u32; 2]| Some([to, self.contacts.hardest_pressed(to, from, &self.store)?]);
        let (mut advance, mut shortening, mut deepest, mut end) = (None, 0.0, 0.0_f64, pair[0]);
        for link in std::iter::successors(Some(pair), next).take(LONGEST_CHAIN) {
            let encounter = Encounter::of(self.store.ordered(link[0], link[1]), &self.store, h);
            let (motions, manifold) = encounter.at(0.0);
            let normal = manifold.normal_from_first();
            let [first, second] = motions.map(|motion| normal.dot(motion.velocity_at(manifold.points[0])));
            advance.get_or_insert(first);
            shortening += first - second;
            (deepest, end) = (deepest.max(-manifold.separation / encounter.size()), link[1]);
        }
        let last = &self.store.properties[end as usize];
        (last.is_static() || last.is_linked && end != pair[0])
            && deepest > DEEP[usize::from(self.settings.is_rough())]
            && advance.is_some_and(|advance| advance > 0.0 && SHORTENING.contains(&(shortening / advance)))
    }
}

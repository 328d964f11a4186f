//! Groups of bodies that touch or are linked, found by union-find.

/// A body's entry. The sums are kept in that of the island's root.
#[derive(Clone, Copy, Default)]
pub struct Island {
    parent: u32,
    pub loose_bodies: u32,
    pub peak_speeds: [f32; 2],
    pub is_restless: bool,
}

#[derive(Default)]
pub struct Islands {
    /// By slot.
    pub all: Vec<Island>,
}

impl Islands {
    /// Makes each of this many bodies an island of its own.
    pub fn reset(&mut self, bodies: usize) {
        self.all.clear();
        self.all.extend((0..bodies as u32).map(|parent| Island { parent, ..Island::default() }));
    }

    pub fn root(&mut self, mut slot: usize) -> usize {
        let all = &mut self.all;
        while all[slot].parent as usize != slot {
            all[slot].parent = all[all[slot].parent as usize].parent;
            slot = all[slot].parent as usize;
        }
        slot
    }

    pub fn unite(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.all[a.max(b)].parent = a.min(b) as u32;
    }
}

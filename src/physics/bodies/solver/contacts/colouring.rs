//! Sorts pairs into colours in which no moving body appears twice, so that any eight of a colour make a batch.

use super::{batch::Batch, lanes::WIDTH};

#[derive(Default)]
pub struct Colouring {
    /// For each body, a bit for each of the first 64 colours that it has, and how many further ones it has used up.
    taken: Vec<(u64, u32)>,
    colours: Vec<u32>,
    /// For each colour, the next free place.
    next: Vec<u32>,
}

impl Colouring {
    /// Replaces `batches` with empty ones for `pairs`, and returns each pair's place in them: its batch times
    /// [`WIDTH`], plus its lane. `bodies` are the slots of the moving bodies that may appear.
    pub fn arrange<B: Batch>(
        &mut self,
        pairs: &[[u32; 2]],
        bodies: std::ops::Range<usize>,
        batches: &mut Vec<B>,
    ) -> &[u32] {
        // The last entry stands for all static bodies, and is cleared after every use.
        let nobody = bodies.len();
        self.taken.resize(nobody + 1, (0, 0));
        let indices = |pair: &[u32; 2]| pair.map(|slot| (slot as usize).wrapping_sub(bodies.start).min(nobody));
        self.colours.clear();
        self.next.clear();
        for [a, b] in pairs.iter().map(indices) {
            let mut colour = (self.taken[a].0 | self.taken[b].0).trailing_ones();
            if colour < u64::BITS {
                self.taken[a].0 |= 1 << colour;
                self.taken[b].0 |= 1 << colour;
            } else {
                let further = self.taken[a].1.max(self.taken[b].1);
                (self.taken[a].1, self.taken[b].1) = (further + 1, further + 1);
                colour += further;
            }
            self.taken[nobody] = (0, 0);
            self.colours.push(colour);
            if self.next.len() <= colour as usize {
                self.next.resize(colour as usize + 1, 0);
            }
            self.next[colour as usize] += 1;
        }
        for [a, b] in pairs.iter().map(indices) {
            (self.taken[a], self.taken[b]) = ((0, 0), (0, 0));
        }

        let mut places = 0;
        for next in &mut self.next {
            places += std::mem::replace(next, places).next_multiple_of(WIDTH as u32);
        }
        batches.clear();
        batches.resize_with(places as usize / WIDTH, B::default);
        for colour in &mut self.colours {
            let next = &mut self.next[*colour as usize];
            *colour = std::mem::replace(next, *next + 1);
        }
        &self.colours
    }
}

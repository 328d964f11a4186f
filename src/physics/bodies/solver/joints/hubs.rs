//! A *hub* is a body with many links, such as that of a wheel with spokes. Each of them is coupled to every other, and the cost of
//! factoring would grow with the cube of their number. So the matrix alone sees a hub as a row of equal pieces with a few links each, which
//! *splices* make move as one. The links' impulses come out the same.

use bevy::math::DVec3;

use crate::physics::bodies::{links::Row, scratch::Scratch};

/// A member with more nodes than the first is a hub, and each of its pieces has as many as the second.
const HUB: usize = 16;
const PIECE: usize = 6;

#[derive(Clone)]
pub struct Hubs {
    /// For each member, into how many pieces it is cut.
    pieces: Vec<f64>,
    splices: Vec<Row>,
    /// The block's rows and values, and then those of the splices.
    rows: Scratch<Vec<Row>>,
    values: Scratch<Vec<f64>>,
}

impl Hubs {
    /// Moves the ends of the `nodes` to the pieces, which follow so many `members`, and adds the nodes of the splices. `None` if there is no hub.
    pub fn cut(nodes: &mut Vec<[usize; 2]>, members: usize, rows_per_node: usize) -> Option<Box<Self>> {
        if nodes.len() <= HUB {
            return None;
        }
        let mut ends_at = vec![Vec::new(); members];
        (0..2 * nodes.len()).for_each(|end| ends_at[nodes[end / 2][end % 2]].push(end));
        let (mut pieces, mut splices, mut next) = (vec![1.0; members], Vec::new(), members);
        for (hub, ends) in ends_at.iter().enumerate().skip(1).filter(|(_, ends)| ends.len() > HUB) {
            let mut last = hub;
            for ends in ends.chunks(PIECE).skip(1) {
                ends.iter().for_each(|end| nodes[end / 2][end % 2] = next);
                let idle = Row { members: [hub; 2], is_held: true, ..Row::default() };
                let count = DVec3::AXES.len().next_multiple_of(rows_per_node);
                let rows = DVec3::AXES.map(|axis| Row { jacobian: [axis, -axis], is_held: false, ..idle });
                splices.extend(rows.into_iter().chain([idle]).take(count));
                nodes.extend(std::iter::repeat_n([last, next], count / rows_per_node));
                (last, next, pieces[hub]) = (next, next + 1, pieces[hub] + 1.0);
            }
        }
        let (rows, values) = Default::default();
        (!splices.is_empty()).then(|| Box::new(Self { pieces, splices, rows, values }))
    }

    pub fn splice_count(&self) -> usize {
        self.splices.len()
    }

    /// These rows with those of the splices, and for each member how many times as mobile a piece of it is.
    pub fn with_splices(&mut self, rows: &[Row]) -> (&[Row], &[f64]) {
        self.rows.clear();
        self.rows.extend(rows.iter().chain(&self.splices));
        (&self.rows, &self.pieces)
    }

    /// Lets `solve` work on some values and on zeros for the splices.
    pub fn solve(&mut self, values: &mut [f64], solve: impl FnOnce(&mut [f64])) {
        values.clone_into(&mut self.values);
        self.values.resize(values.len() + self.splices.len(), 0.0);
        solve(&mut self.values);
        values.copy_from_slice(&self.values[..values.len()]);
    }
}

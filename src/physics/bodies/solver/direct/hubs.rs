//! A body with many rows, such as a gear or a wheel that a chain lies on, would make the matrix as wide as they are many. Like the hub
//! of a large linkage, it is therefore cut into equal pieces with a few rows each, which *splices* make move as one.

use bevy::math::DVec3;

use crate::physics::bodies::links::Row;

/// A member with more rows than the first is a hub, and each of its pieces has as many as the second.
const HUB: usize = 32;
const PIECE: usize = 6;

#[derive(Default)]
pub struct Hubs {
    /// By member.
    members: Vec<Member>,
    /// The hub of each piece but its first, which keeps the member's number. The others are numbered after all members.
    pieces: Vec<usize>,
    /// The island's rows as they act on the pieces, and then the splices.
    rows: Vec<Row>,
    /// Both kinds, in the order of the matrix.
    order: Vec<usize>,
    /// Those of them that are free, and the mobility of each member and piece.
    free: Vec<usize>,
    mobilities: Vec<DVec3>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    rows: usize,
    /// While it is being cut: its last piece, and how many rows it has handed out.
    piece: usize,
    handed_out: usize,
}

impl Hubs {
    /// Finds the hubs among so many `members`.
    pub fn find(&mut self, rows: &[Row], members: usize) {
        self.members.clear();
        self.pieces.clear();
        if rows.len() <= HUB {
            return;
        }
        self.members.extend((0..members).map(|piece| Member { piece, ..Member::default() }));
        rows.iter().flat_map(|row| row.members).filter(|it| *it > 0).for_each(|it| self.members[it].rows += 1);
        if self.members.iter().all(|member| member.rows <= HUB) {
            self.members.clear();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// The member by which a row is put in order: its later one, unless that is a hub.
    #[inline]
    pub fn place_of(&self, row: &Row) -> usize {
        let [a, b] = row.members;
        let (early, late) = (a.min(b), a.max(b));
        if self.is_hub(late) && !self.is_hub(early) { early } else { late }
    }

    /// Hands the `rows` out to the pieces, in their `order`.
    pub fn cut(&mut self, rows: &[Row], order: &[usize]) {
        rows.clone_into(&mut self.rows);
        self.order.clear();
        for &index in order {
            let members = rows[index].members.map(|it| if self.is_hub(it) { self.next_piece(it) } else { it });
            self.rows[index].members = members;
            self.order.push(index);
        }
    }

    /// The same three for the pieces, given the island's `free` rows among all its `rows`, and its members' mobilities.
    pub fn spliced(&mut self, free: &[usize], rows: &[Row], mobilities: &[DVec3]) -> (&[usize], &[Row], &[DVec3]) {
        for (own, row) in self.rows.iter_mut().zip(rows) {
            (own.jacobian, own.compliance) = (row.jacobian, row.compliance);
        }
        let mut free = free.iter().peekable();
        self.free.clear();
        self.free.extend(self.order.iter().filter(|index| **index >= rows.len() || free.next_if_eq(index).is_some()));
        let pieces =
            |member: usize| if self.members[member].rows > HUB { self.members[member].rows.div_ceil(PIECE) } else { 1 };
        let of_piece = |member: usize| mobilities[member] * pieces(member) as f64;
        self.mobilities.clear();
        self.mobilities.extend((0..self.members.len()).chain(self.pieces.iter().copied()).map(of_piece));
        (&self.free, &self.rows, &self.mobilities)
    }

    fn is_hub(&self, member: usize) -> bool {
        self.members.get(member).is_some_and(|member| member.rows > HUB)
    }

    /// The piece of a hub that takes its next row.
    fn next_piece(&mut self, hub: usize) -> usize {
        let new = self.members.len() + self.pieces.len();
        let member = &mut self.members[hub];
        if member.handed_out > 0 && member.handed_out.is_multiple_of(PIECE) {
            let members = [std::mem::replace(&mut member.piece, new), new];
            self.pieces.push(hub);
            self.order.extend(self.rows.len()..self.rows.len() + DVec3::AXES.len());
            self.rows.extend(DVec3::AXES.map(|axis| Row { members, jacobian: [axis, -axis], ..Row::default() }));
        }
        member.handed_out += 1;
        member.piece
    }
}

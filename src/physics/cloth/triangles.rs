//! Which triangles are left. Cuts and tears remove triangles, and a link lives only as long as one holds it.

use std::sync::Arc;

/// The triangles of a grid, numbered cell by cell and row by row. A cell's diagonal leaves its first vertex; the
/// even triangle lies along the cell's row, and the odd one along its column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Triangles {
    cells: usize,
    /// Shared with every snapshot until the next tear.
    whole: Arc<Vec<bool>>,
}

/// The six directions in which links leave a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    AlongRow,
    AlongColumn,
    Diagonal,
    CrossDiagonal,
    BendRow,
    BendColumn,
}

impl Family {
    pub(super) const ALL: [Self; 6] =
        [Self::AlongRow, Self::AlongColumn, Self::Diagonal, Self::CrossDiagonal, Self::BendRow, Self::BendColumn];

    pub(super) const BENDS: [Self; 2] = [Self::BendRow, Self::BendColumn];

    /// The rows and columns from a link's origin to its two ends.
    pub(super) fn ends(self) -> [(usize, usize); 2] {
        match self {
            Self::AlongRow => [(0, 0), (0, 1)],
            Self::AlongColumn => [(0, 0), (1, 0)],
            Self::Diagonal => [(0, 0), (1, 1)],
            Self::CrossDiagonal => [(1, 0), (0, 1)],
            Self::BendRow => [(0, 0), (0, 2)],
            Self::BendColumn => [(0, 0), (2, 0)],
        }
    }

    /// The same for a bend link, with the vertex that it passes over in between.
    pub(super) fn with_middle(self) -> [(usize, usize); 3] {
        let [first, last] = self.ends();
        [first, (last.0 / 2, last.1 / 2), last]
    }

    /// The rest length, in cells.
    pub(super) fn span(self) -> f64 {
        match self {
            Self::AlongRow | Self::AlongColumn => 1.0,
            Self::Diagonal | Self::CrossDiagonal => std::f64::consts::SQRT_2,
            Self::BendRow | Self::BendColumn => 2.0,
        }
    }
}

impl Triangles {
    pub(super) fn new(cells: usize) -> Self {
        Self { cells, whole: Arc::new(vec![true; 2 * cells * cells]) }
    }

    /// The number of each triangle that is left, with its vertices' indices, counter-clockwise from the front.
    pub fn iter(&self) -> impl Iterator<Item = (usize, [usize; 3])> {
        let side = self.cells + 1;
        let firsts = (0..self.cells).flat_map(move |row| (0..self.cells).map(move |column| row * side + column));
        firsts.flat_map(move |first| halves(first, side)).enumerate().filter(|(triangle, _)| self.whole[*triangle])
    }

    /// The numbers of the triangles that were cut or torn out.
    pub fn removed(&self) -> impl Iterator<Item = usize> {
        (0..self.whole.len()).filter(|&triangle| !self.whole[triangle])
    }

    /// Takes a triangle out, and with it the links that nothing else holds.
    pub fn remove(&mut self, triangle: usize) {
        if self.is_whole(triangle) {
            Arc::make_mut(&mut self.whole)[triangle] = false;
        }
    }

    /// The structural, shear and bend links that are left, as pairs of vertex indices.
    pub fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        let side = self.cells + 1;
        Family::ALL.into_iter().flat_map(move |family| {
            let ends = move |(row, column, _): (usize, usize, f64)| {
                family.ends().map(|(down, right)| (row + down) * side + column + right)
            };
            self.origins(family).map(ends)
        })
    }

    pub(super) fn cells(&self) -> usize {
        self.cells
    }

    /// The row, the column and the [`Self::width`] of each link of a family that is left.
    pub(super) fn origins(&self, family: Family) -> impl Iterator<Item = (usize, usize, f64)> {
        (0..=self.cells)
            .flat_map(move |row| (0..=self.cells).map(move |column| (row, column, self.width(family, row, column))))
            .filter(|&(_, _, width)| width > 0.0)
    }

    /// The width of cloth that the link with this origin stands for, in cells: 1 inside, ½ on an edge, 0 if it is gone.
    pub(super) fn width(&self, family: Family, row: usize, column: usize) -> f64 {
        use Family::*;
        let held = || self.holders(family, row, column).filter(|&triangle| self.whole[triangle]).count();
        match family {
            AlongRow | AlongColumn | Diagonal => held() as f64 / 2.0,
            CrossDiagonal => f64::from(held() == 2),
            BendRow => self.width(AlongRow, row, column).min(self.width(AlongRow, row, column + 1)),
            BendColumn => self.width(AlongColumn, row, column).min(self.width(AlongColumn, row + 1, column)),
        }
    }

    /// The triangles on either side of a structural link, or under a shear link.
    #[inline]
    pub(super) fn holders(&self, family: Family, row: usize, column: usize) -> impl Iterator<Item = usize> + use<> {
        let (even, odd) = match family {
            Family::AlongRow => ((row, column), (row.wrapping_sub(1), column)),
            Family::AlongColumn => ((row, column.wrapping_sub(1)), (row, column)),
            _ => ((row, column), (row, column)),
        };
        self.number(even, 0).into_iter().chain(self.number(odd, 1))
    }

    /// The corners of the triangles that are left of a cell.
    pub(super) fn of_cell(&self, cell @ (row, column): (usize, usize)) -> impl Iterator<Item = [usize; 3]> {
        let both = halves(row * (self.cells + 1) + column, self.cells + 1);
        (0..2).filter(move |half| self.has(cell, *half)).map(move |half| both[half])
    }

    /// Whether the even (0) or odd (1) half of a cell exists.
    pub(super) fn has(&self, cell: (usize, usize), half: usize) -> bool {
        self.number(cell, half).is_some_and(|triangle| self.whole[triangle])
    }

    fn is_whole(&self, triangle: usize) -> bool {
        self.whole.get(triangle) == Some(&true)
    }

    fn number(&self, (row, column): (usize, usize), half: usize) -> Option<usize> {
        (row < self.cells && column < self.cells).then(|| 2 * (row * self.cells + column) + half)
    }
}

/// The even and the odd triangle of the cell that begins at a vertex, among so many vertices to a side.
fn halves(first: usize, side: usize) -> [[usize; 3]; 2] {
    [[first, first + 1, first + side + 1], [first, first + side + 1, first + side]]
}

//! How a cloth is cut and hung at the start.

use std::f64::consts::TAU;

use bevy::{
    math::{DQuat, DVec2, DVec3},
    prelude::*,
};

use crate::math;

/// The steepest slant of a pleat, in radians. It gathers the cloth to three quarters of its width.
const PLEAT_SLANT: f64 = 1.05;
/// The gaps between the rings of a curtain without pleats.
const RING_GAPS: usize = 8;

/// The grid and its place at the start. Columns run along x, and rows along y until the sheet is tilted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// Squares a side. An even number has a centre vertex.
    pub cells: usize,
    /// The length of a side, in m.
    pub size: f64,
    /// Where the middle starts, in m.
    pub centre: DVec3,
    /// The turn about x, in degrees. At 90 the sheet is upright with its last row on top.
    pub tilt_deg: f64,
    /// The number of waves into which the width is gathered, like a curtain's.
    pub pleats: usize,
    /// The vertices that start pinned.
    pub pins: Pins,
}

impl Default for Layout {
    fn default() -> Self {
        Self { cells: 32, size: 2.0, centre: DVec3::ZERO, tilt_deg: 0.0, pleats: 0, pins: Pins::Corners }
    }
}

/// Which vertices start pinned. The top is the last row, and the left is the first column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pins {
    /// All four corners.
    #[default]
    Corners,
    /// The two ends of the top edge.
    TopCorners,
    /// The whole top edge.
    Top,
    /// Evenly spaced points of the top edge, two to a pleat.
    Rings,
    /// The whole left edge, as on a flagpole.
    Left,
    /// The cloth is free.
    None,
}

impl Layout {
    /// Vertices a side.
    pub fn side(&self) -> usize {
        self.cells + 1
    }

    /// The rest distance between neighbours, in m.
    pub fn spacing(&self) -> f64 {
        self.size / self.cells as f64
    }

    /// Numbers the vertices row by row.
    pub fn index(&self, row: usize, column: usize) -> usize {
        row * self.side() + column
    }

    /// The row and column of the vertex with this [`Self::index`].
    pub fn row_and_column(&self, index: usize) -> (usize, usize) {
        (index / self.side(), index % self.side())
    }

    /// The area of cloth that belongs to a vertex, in m²: half a cell on an edge and a quarter at a corner.
    pub fn area_at(&self, row: usize, column: usize) -> f64 {
        let width = |line| if self.is_edge(line) { self.spacing() / 2.0 } else { self.spacing() };
        width(row) * width(column)
    }

    pub(crate) fn is_edge(&self, line: usize) -> bool {
        line == 0 || line == self.cells
    }

    pub(crate) fn starts_pinned(&self, row: usize, column: usize) -> bool {
        let is_top = row == self.cells;
        match self.pins {
            Pins::Corners => self.is_edge(row) && self.is_edge(column),
            Pins::TopCorners => is_top && self.is_edge(column),
            Pins::Top => is_top,
            Pins::Rings => {
                let gaps = if self.pleats == 0 { RING_GAPS } else { 2 * self.pleats };
                is_top && (0..=gaps).any(|ring| (ring * self.cells + gaps / 2) / gaps == column)
            }
            Pins::Left => column == 0,
            Pins::None => false,
        }
    }

    /// Where each vertex starts, row by row. No link is strained.
    pub(crate) fn start_positions(&self) -> Vec<Vec3> {
        let profile = self.profile();
        let half_tilt = math::unit_vector(self.tilt_deg.to_radians() / 2.0);
        let tilt = DQuat::from_xyzw(half_tilt.y, 0.0, 0.0, half_tilt.x);
        let place = |index| {
            let (row, column) = self.row_and_column(index);
            let along = (row as f64 - self.cells as f64 / 2.0) * self.spacing();
            (self.centre + tilt * DVec3::new(profile[column].x, along, profile[column].y)).as_vec3()
        };
        (0..self.side().pow(2)).map(place).collect()
    }

    /// One row seen from its edge: a line of equal segments whose slant swings once a pleat.
    fn profile(&self) -> Vec<DVec2> {
        let mut points = vec![DVec2::ZERO];
        for cell in 0..self.cells {
            let turns = self.pleats as f64 * (cell as f64 + 0.5) / self.cells as f64;
            let slant = if self.pleats == 0 { 0.0 } else { PLEAT_SLANT * math::cos(TAU * turns) };
            points.push(points[cell] + math::unit_vector(slant));
        }
        let middle = points[self.cells] / 2.0;
        points.iter().map(|point| (point - middle) * self.spacing()).collect()
    }
}

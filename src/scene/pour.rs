//! Many balls from a seed: a `[[pour]]` table of a scene file, and the window's Pour button.

use bevy::{
    math::{DVec2, UVec2},
    platform::collections::HashSet,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::rules;
use crate::physics::bodies::{Body, MAX_BODIES, Material, Shape};

/// A cell's side in diameters of the largest ball. The spare room lets the balls stand off the lattice.
const CELL_DIAMETERS: f64 = 1.08;

/// Random balls at rest, one to a cell of a square lattice, so that none overlap.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pour {
    pub(crate) count: usize,
    pub(crate) seed: u64,
    /// Two opposite corners. Rows are filled from the first.
    pub(crate) area: [DVec2; 2],
    /// The smallest and the largest radius.
    pub(crate) radius: [f64; 2],
    /// Each ball draws one of these.
    pub(crate) materials: Vec<Material>,
}

impl Pour {
    /// All the balls, or why they cannot be made.
    pub(crate) fn balls(&self) -> Result<impl Iterator<Item = (Body, Material)> + '_, String> {
        self.check()?;
        let room = self.lattice().as_u64vec2().element_product();
        if room < self.count as u64 {
            return Err(format!("the area has room for {room} balls of this size; enlarge it, or pour fewer"));
        }
        Ok(self.balls_outside(HashSet::new()))
    }

    /// Whether the values are in range.
    pub(crate) fn check(&self) -> Result<(), String> {
        for radius in self.radius {
            rules::SIZE.check(radius).map_err(|remedy| format!("a radius {remedy}"))?;
        }
        for coordinate in self.area.iter().flat_map(DVec2::to_array) {
            rules::POSITION.check(coordinate).map_err(|remedy| format!("a corner of the area {remedy}"))?;
        }
        if self.radius[0] > self.radius[1] {
            return Err("give the smaller radius first".to_owned());
        }
        if self.materials.is_empty() {
            return Err("name at least one material".to_owned());
        }
        if self.count > MAX_BODIES {
            return Err(format!("a scene holds at most {MAX_BODIES} bodies; pour fewer"));
        }
        Ok(())
    }

    /// As many of the balls as fit in the cells that are not taken.
    pub(crate) fn balls_outside(&self, taken: HashSet<UVec2>) -> impl Iterator<Item = (Body, Material)> + '_ {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let ([smallest, largest], lattice) = (self.radius, self.lattice());
        let rows = if lattice.x == 0 { 0 } else { lattice.y };
        let cells = (0..rows).flat_map(move |row| (0..lattice.x).map(move |column| UVec2::new(column, row)));
        cells.filter(move |cell| !taken.contains(cell)).take(self.count).map(move |cell| {
            let radius = smallest + (largest - smallest) * random.random::<f64>();
            let jitter = (DVec2::new(random.random(), random.random()) - 0.5) * (self.cell_side() - 2.0 * radius);
            let material = self.materials[random.random_range(0..self.materials.len() as u32) as usize];
            (Body::new(Shape::Circle(radius), self.centre(cell) + jitter), material)
        })
    }

    /// The same pour in the middle of the first rows, if its area has more cells across than this.
    pub(crate) fn narrowed(&self, cells: f64) -> Self {
        let (size, most) = (self.area[1] - self.area[0], DVec2::splat(cells * self.cell_side()));
        let kept = size.abs().min(most) * size.signum();
        let first = self.area[0] + DVec2::X * (size - kept) / 2.0;
        Self { area: [first, first + kept], ..self.clone() }
    }

    /// The cells that meet a rectangle, with their centres.
    pub(crate) fn cells_within(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = (UVec2, DVec2)> + '_ {
        let [a, b] = [min, max].map(|corner| (corner - self.area[0]) / self.stride());
        let (first, end) = (a.min(b).floor().as_uvec2(), a.max(b).ceil().as_uvec2().min(self.lattice()));
        let cells = (first.y..end.y).flat_map(move |row| (first.x..end.x).map(move |column| UVec2::new(column, row)));
        cells.map(|cell| (cell, self.centre(cell)))
    }

    pub(crate) fn cell_side(&self) -> f64 {
        2.0 * self.radius[1] * CELL_DIAMETERS
    }

    /// Columns and rows.
    fn lattice(&self) -> UVec2 {
        ((self.area[1] - self.area[0]).abs() / self.cell_side()).as_uvec2()
    }

    fn stride(&self) -> DVec2 {
        (self.area[1] - self.area[0]).signum() * self.cell_side()
    }

    fn centre(&self, cell: UVec2) -> DVec2 {
        self.area[0] + (cell.as_dvec2() + 0.5) * self.stride()
    }
}

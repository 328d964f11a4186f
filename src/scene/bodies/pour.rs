//! Many balls from a seed: a `[[pour]]` table of a scene file, and the window's Pour button.

use bevy::{
    math::{DVec2, UVec2},
    platform::collections::HashSet,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::rules;
use crate::{
    physics::bodies::{Body, MAX_BODIES, Material, Shape},
    scene::invalid::Invalid,
    text::t,
};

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
    pub(crate) fn balls(&self) -> Result<impl Iterator<Item = (Body, Material)> + '_, Invalid> {
        self.check()?;
        let room = self.lattice().as_u64vec2().element_product();
        if room < self.count as u64 {
            return Err(Invalid::AreaTooSmall { room });
        }
        Ok(self.balls_outside(HashSet::new()))
    }

    /// Whether the values are in range.
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        if !self.radius.into_iter().all(|radius| rules::SIZE.allows(radius)) {
            Err(Invalid::out_of_range(t!("body-radius"), rules::SIZE))
        } else if !self.area.iter().flat_map(DVec2::to_array).all(|coordinate| rules::POSITION.allows(coordinate)) {
            Err(Invalid::out_of_range(t!("body-position"), rules::POSITION))
        } else if self.radius[0] > self.radius[1] {
            Err(Invalid::RadiiSwapped)
        } else if self.materials.is_empty() {
            Err(Invalid::NoMaterials)
        } else if self.count > MAX_BODIES {
            Err(Invalid::TooManyPoured { limit: MAX_BODIES })
        } else {
            Ok(())
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A saved `[[pour]]` must give the same balls in every release, whatever becomes of the `rand` crate.
    #[test]
    fn a_seed_gives_the_balls_that_it_always_gave() {
        let (area, materials) =
            ([DVec2::new(-1.0, 0.0), DVec2::new(1.0, 2.0)], vec![Material::WOOD, Material::RUBBER, Material::STEEL]);
        let pour = Pour { count: 6, seed: 7, area, radius: [0.1, 0.2], materials };
        let summary = |(body, material): (Body, Material)| {
            (body.shape.bounding_radius(), body.position.x, body.position.y, material.index())
        };
        assert_eq!(
            pour.balls().unwrap().map(summary).collect::<Vec<_>>(),
            [
                (0.10553604364783331, -0.8564387598856212, 0.2640686398925688, 1),
                (0.19636595218812297, -0.35334675081437356, 0.22479240522658533, 0),
                (0.19823226512122433, 0.06483643906150213, 0.20229188116814703, 0),
                (0.17338237180793525, 0.4790212662814975, 0.21554272660830096, 0),
                (0.11628138736815125, -0.8469367816410313, 0.5702074766307417, 2),
                (0.16756197884086452, -0.36007455245649767, 0.6763415636296399, 1),
            ]
        );
    }
}

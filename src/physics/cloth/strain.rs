//! How far the cloth is stretched, and the energy that this stores.

use bevy::prelude::*;

use super::{ClothSettings, ClothVertex, Sheet, Triangles, bending, spring, triangles::Family};

/// A vertex's neighbours in the weave, for finite differences.
#[derive(Clone, Copy)]
pub(crate) struct Stencil {
    vertex: usize,
    /// Before and after it, along its row and along its column. The vertex stands in for one that it is not joined to.
    pub(crate) neighbours: [[usize; 2]; 2],
}

impl Stencil {
    pub(crate) fn new(triangles: &Triangles, vertex: usize) -> Self {
        let side = triangles.cells() + 1;
        let (row, column) = (vertex / side, vertex % side);
        let neighbours = [(Family::AlongRow, 1), (Family::AlongColumn, side)].map(|(family, stride)| {
            let (down, right) = family.ends()[1];
            let has_before =
                row >= down && column >= right && triangles.width(family, row - down, column - right) > 0.0;
            let has_after = triangles.width(family, row, column) > 0.0;
            [vertex - stride * usize::from(has_before), vertex + stride * usize::from(has_after)]
        });
        Self { vertex, neighbours }
    }

    /// Whether all its triangles are gone.
    pub(crate) fn is_loose(&self) -> bool {
        self.neighbours == [[self.vertex; 2]; 2]
    }

    /// The strain of the more stretched of the two threads that cross at the vertex.
    pub(crate) fn strain(&self, position: impl Fn(usize) -> Vec3, spacing: f32) -> f32 {
        if self.is_loose() {
            return 0.0;
        }
        let along = |ends: [usize; 2]| {
            let links = ends.iter().filter(|&&end| end != self.vertex).count().max(1);
            ends.iter().map(|&end| position(end).distance(position(self.vertex))).sum::<f32>() / links as f32
        };
        along(self.neighbours[0]).max(along(self.neighbours[1])) / spacing - 1.0
    }
}

impl Sheet {
    /// The strain of the more stretched of the two threads that cross at a vertex: 0.1 is 10% longer than at rest.
    pub fn strain_at(world: &World, vertex: &ClothVertex) -> f32 {
        let sheet = world.resource::<Self>();
        let position = |index: usize| world.get(sheet.entities()[index]).unwrap_or(vertex).position;
        let stencil = Stencil::new(&sheet.triangles, sheet.layout().index(vertex.row(), vertex.column()));
        stencil.strain(position, sheet.layout().spacing() as f32)
    }

    /// The energy of stretching, shearing and bending, in J. A link without compliance stores none.
    pub fn elastic_energy(world: &World) -> f64 {
        let (sheet, settings) = (world.resource::<Self>(), world.resource::<ClothSettings>());
        if settings.fabric.is_rigid() {
            return 0.0;
        }
        let (layout, positions) = (sheet.layout(), Self::positions(world));
        let stored =
            |shift: f64, compliance: f64| if compliance > 0.0 { shift * shift / (2.0 * compliance) } else { 0.0 };
        let mut energy = 0.0;
        for family in Family::ALL {
            for (row, column, width) in sheet.triangles.origins(family) {
                let [a, b] = family.ends().map(|(down, right)| positions[layout.index(row + down, column + right)]);
                let stretch = f64::from(a.distance(b)) - family.span() * layout.spacing();
                if spring::acts(settings, family)[usize::from(stretch < 0.0)] {
                    energy += stored(stretch, spring::compliance(settings, family, (row, column), width));
                }
                if Family::BENDS.contains(&family) {
                    let (down, right) = family.with_middle()[1];
                    let middle = positions[layout.index(row + down, column + right)];
                    energy += stored((a - middle).distance(middle - b).into(), bending::compliance(settings, width));
                }
            }
        }
        energy
    }
}

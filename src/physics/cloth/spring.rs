//! From a fabric's physical values to the stiffness of one link.

use bevy::math::DVec2;

use super::{Fabric, Layout, triangles::Family};

/// The part of the stretch stiffness that the structural links carry. The bend links carry the rest.
const STRUCTURAL_SHARE: f64 = 0.5;
/// The corners are reinforced this far in, as a sail's are; a fraction of a side. The stress under a point load
/// grows as 1/r, so without a patch that stiffens alike, the sag would grow without end as the mesh is refined.
const CORNER_PATCH: f64 = 1.0 / 12.0;

/// How one link answers to a change of length.
pub(super) struct Spring {
    /// In m/N.
    pub(super) compliance: f64,
    /// The most that it pushes back when it is compressed, in N.
    pub(super) buckling_force: f64,
}

impl Spring {
    /// The link with this origin, which stands for a strip of cloth `width` cells wide. A strip is as long as a cell
    /// is wide, so the size of a cell cancels from its compliance.
    #[inline]
    pub(super) fn new(fabric: &Fabric, layout: &Layout, family: Family, origin: (usize, usize), width: f64) -> Self {
        let (compliance, buckling_force) = match family {
            Family::AlongRow | Family::AlongColumn => (fabric.stretch_compliance / STRUCTURAL_SHARE, f64::INFINITY),
            Family::Diagonal | Family::CrossDiagonal => {
                (fabric.shear_compliance.max(fabric.stretch_compliance), f64::INFINITY)
            }
            // Two bend links pass over each structural one, and each is stretched twice as far. A fold of angle θ
            // stores θ²/2α and shortens its bend link by s·θ²/4, so the link resists with the constant force 2/(α·s).
            Family::BendRow | Family::BendColumn => (
                4.0 * fabric.stretch_compliance / (1.0 - STRUCTURAL_SHARE),
                2.0 / (fabric.bend_compliance * layout.spacing()),
            ),
        };
        let layers = width * reinforcement(layout, family, origin);
        Self { compliance: compliance / layers, buckling_force: buckling_force * width }
    }

    /// In J, when it is longer than at rest by `stretch`.
    pub(super) fn energy(&self, stretch: f64) -> f64 {
        let buckled =
            if self.buckling_force.is_finite() { -stretch - self.buckling_force * self.compliance } else { 0.0 };
        if buckled > 0.0 {
            self.buckling_force * (buckled + self.buckling_force * self.compliance / 2.0)
        } else if self.compliance > 0.0 {
            stretch * stretch / (2.0 * self.compliance)
        } else {
            0.0
        }
    }
}

#[inline]
fn reinforcement(layout: &Layout, family: Family, (row, column): (usize, usize)) -> f64 {
    let [a, b] = family.ends().map(|(down, right)| DVec2::new((row + down) as f64, (column + right) as f64));
    let (middle, cells) = (a.midpoint(b), layout.cells as f64);
    let (from_corner, patch) = (middle.min(cells - middle), CORNER_PATCH * cells);
    if from_corner.length_squared() < patch * patch { patch / from_corner.length() } else { 1.0 }
}

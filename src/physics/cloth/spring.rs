//! From a fabric's physical values to the stiffness of one link.

use bevy::math::DVec2;

use super::{ClothSettings, Fabric, Layout, triangles::Family};

/// The part of the stretch stiffness that the structural links carry. The bend links carry the rest.
const STRUCTURAL_SHARE: f64 = 0.5;
/// The corners are reinforced this far in, as a sail's are; a fraction of a side. The stress under a point load
/// grows as 1/r, so without a patch that stiffens alike, the sag would grow without end as the mesh is refined.
const CORNER_PATCH: f64 = 1.0 / 12.0;

/// In m/N, for the link with this origin, which stands for a strip of cloth `width` cells wide. The strip is as long
/// as a cell is wide, so the size of a cell cancels.
#[inline]
pub(super) fn compliance(settings: &ClothSettings, family: Family, origin: (usize, usize), width: f64) -> f64 {
    let fabric = &settings.fabric;
    let of_one_strip = match family {
        Family::AlongRow | Family::AlongColumn => fabric.stretch_compliance / STRUCTURAL_SHARE,
        Family::Diagonal | Family::CrossDiagonal => fabric.shear_compliance.max(fabric.stretch_compliance),
        // Two bend links pass over each structural one, and each is stretched twice as far.
        Family::BendRow | Family::BendColumn => 4.0 * fabric.stretch_compliance / (1.0 - STRUCTURAL_SHARE),
    };
    of_one_strip / (width * reinforcement(&settings.layout, family, origin))
}

/// Whether the link only pulls, and leaves folds to [`bending`](super::bending).
pub(super) fn goes_slack(fabric: &Fabric, family: Family) -> bool {
    fabric.bend_compliance > 0.0 && Family::BENDS.contains(&family)
}

#[inline]
fn reinforcement(layout: &Layout, family: Family, (row, column): (usize, usize)) -> f64 {
    let [a, b] = family.ends().map(|(down, right)| DVec2::new((row + down) as f64, (column + right) as f64));
    let (middle, cells) = (a.midpoint(b), layout.cells as f64);
    let (from_corner, patch) = (middle.min(cells - middle), CORNER_PATCH * cells);
    if from_corner.length_squared() < patch * patch { patch / from_corner.length() } else { 1.0 }
}

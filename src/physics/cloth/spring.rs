//! From a fabric's physical values to the stiffness of one link.

use bevy::math::DVec2;

use super::{ClothSettings, Layout, triangles::Family};

/// The part of the stretch stiffness that the classic solver's structural links carry. The bend links carry the rest.
const STRUCTURAL_SHARE: f64 = 0.5;
/// A free strip narrows fully, at 1, and one that is held at both sides not at all. With this, both a free strip and a square
/// that is held along an edge have the stretch compliance to about 3%, even in rubber.
const NARROWING: f64 = 0.85;
/// The corners are reinforced this far in, as a sail's are; a fraction of a side. The stress under a point load
/// grows as 1/r, so without a patch that stiffens alike, the sag would grow without end as the mesh is refined.
const CORNER_PATCH: f64 = 1.0 / 12.0;

/// In m/N, for the link with this origin, which stands for a strip of cloth `width` cells wide. The strip is as long
/// as a cell is wide, so the size of a cell cancels.
#[inline]
pub(super) fn compliance(settings: &ClothSettings, family: Family, origin: (usize, usize), width: f64) -> f64 {
    let fabric = &settings.fabric;
    let shear = fabric.shear_compliance.max(fabric.stretch_compliance);
    let of_one_strip = match family {
        Family::AlongRow | Family::AlongColumn if settings.is_solved_classically() => {
            fabric.stretch_compliance / STRUCTURAL_SHARE
        }
        Family::AlongRow | Family::AlongColumn => {
            fabric.stretch_compliance / threads_share(fabric.stretch_compliance, shear)
        }
        Family::Diagonal | Family::CrossDiagonal => shear,
        // Two bend links pass over each structural one, and each is stretched twice as far.
        Family::BendRow | Family::BendColumn => 4.0 * fabric.stretch_compliance / (1.0 - STRUCTURAL_SHARE),
    };
    of_one_strip / (width * reinforcement(&settings.layout, family, origin))
}

/// The part of a pull that is left to the threads. The diagonals carry the rest, and more of it the less the cloth can narrow.
fn threads_share(stretch: f64, shear: f64) -> f64 {
    let diagonals = if stretch > 0.0 { stretch / shear } else { 0.0 };
    0.5 + (0.25 + NARROWING * diagonals * diagonals).sqrt() - diagonals
}

/// Whether the link may pull, and whether it may push. A bend link leaves pulling to the threads if those are solved whole,
/// and folds to [`bending`](super::bending) if the fabric has a bend compliance.
pub(super) fn acts(settings: &ClothSettings, family: Family) -> [bool; 2] {
    let is_bend = Family::BENDS.contains(&family);
    [!is_bend || settings.is_solved_classically(), !is_bend || settings.fabric.bend_compliance == 0.0]
}

#[inline]
fn reinforcement(layout: &Layout, family: Family, (row, column): (usize, usize)) -> f64 {
    let [a, b] = family.ends().map(|(down, right)| DVec2::new((row + down) as f64, (column + right) as f64));
    let (middle, cells) = (a.midpoint(b), layout.cells as f64);
    let (from_corner, patch) = (middle.min(cells - middle), CORNER_PATCH * cells);
    if from_corner.length_squared() < patch * patch { patch / from_corner.length() } else { 1.0 }
}

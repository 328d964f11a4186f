//! Cutting and tearing. Both remove the triangles on either side of a link, so that no link spans the gap.

use bevy::prelude::*;

use super::{ClothSettings, Sheet, lanes::Slots, solver::Solver, triangles::Family};

/// A thread that snaps relieves those within this many cells, and they get one more step to slacken. A tear then
/// runs as a crack, where otherwise a whole strained patch would vanish.
const RELIEF_REACH: usize = 2;

/// A straight stroke of a blade as someone at `eye` sees it. It cuts everything behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    eye: Vec3,
    from: Vec3,
    to: Vec3,
}

impl Stroke {
    /// The stroke between two points.
    pub fn new(eye: Vec3, from: Vec3, to: Vec3) -> Self {
        Self { eye, from: from - eye, to: to - eye }
    }

    /// Cuts the cloth.
    pub fn cut(&self, world: &mut World) {
        for triangle in self.crossed(world) {
            world.resource_mut::<Sheet>().triangles.remove(triangle);
        }
    }

    /// The numbers of the triangles that it would remove.
    pub fn crossed(&self, world: &World) -> Vec<usize> {
        let positions = Sheet::positions(world);
        let is_crossed = |corners: &[usize; 3]| {
            let [a, b, c] = corners.map(|index| positions[index] - self.eye);
            self.crosses(a, b) || self.crosses(b, c) || self.crosses(c, a)
        };
        let triangles = world.resource::<Sheet>().triangles.iter();
        triangles.filter(|(_, corners)| is_crossed(corners)).map(|(triangle, _)| triangle).collect()
    }

    fn crosses(&self, a: Vec3, b: Vec3) -> bool {
        let normal = self.from.cross(self.to);
        let (height_a, height_b) = (a.dot(normal), b.dot(normal));
        if (height_a > 0.0) == (height_b > 0.0) {
            return false;
        }
        let point = a.lerp(b, height_a / (height_a - height_b));
        self.from.cross(point).dot(normal) >= 0.0 && point.cross(self.to).dot(normal) >= 0.0
    }
}

pub(super) struct Thread {
    length: f32,
    family: Family,
    row: usize,
    column: usize,
}

pub(super) fn tear_overstretched(
    settings: Res<ClothSettings>,
    solver: Res<Solver>,
    mut sheet: ResMut<Sheet>,
    mut strained: Local<Vec<Thread>>,
) {
    let Some(strain) = settings.tear_strain.filter(|_| solver.is_sound) else { return };
    let (layout, particles) = (&settings.layout, &solver.particles);
    let longest = (layout.spacing() * (1.0 + strain)) as f32;
    let position = |row, column| particles.position.at(particles.slots[layout.index(row, column)]);
    for family in [Family::AlongRow, Family::AlongColumn] {
        let (down, right) = family.ends()[1];
        for row in 0..layout.side() - down {
            for column in 0..layout.side() - right {
                let length = position(row, column).distance(position(row + down, column + right));
                if length > longest && sheet.triangles.width(family, row, column) > 0.0 {
                    strained.push(Thread { length, family, row, column });
                }
            }
        }
    }
    if strained.is_empty() {
        return;
    }
    strained.sort_by(|a, b| b.length.total_cmp(&a.length));
    let mut is_relieved = vec![false; particles.slots.len()];
    for Thread { family, row, column, .. } in strained.drain(..) {
        if is_relieved[layout.index(row, column)] {
            continue;
        }
        for triangle in sheet.triangles.holders(family, row, column) {
            sheet.triangles.remove(triangle);
        }
        let around = |line: usize| line.saturating_sub(RELIEF_REACH)..=(line + RELIEF_REACH).min(layout.cells);
        around(row).for_each(|row| around(column).for_each(|column| is_relieved[layout.index(row, column)] = true));
    }
}

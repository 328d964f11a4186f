//! Cutting and tearing. Both remove the triangles on either side of a link, so that no link spans the gap.

use bevy::prelude::*;

use super::{ClothSettings, Grab, Grip, Sheet, lanes::Slots, solver::Solver, triangles::Family};

/// A thread that snaps relieves those within this many cells, so they get one more step to slacken.
const RELIEF_REACH: usize = 1;
/// So do those with less than this part of the worst strain. The worst is at the tip of a tear, which then runs as a
/// crack where otherwise a whole strained patch would shred.
const NEARLY_WORST: f32 = 0.7;
/// Nothing tears this near to the hand, as a fraction of a side. A real fist spreads its pull over a bunch of cloth,
/// and without this the pinch alone would come out.
const FIST: f32 = 1.0 / 6.0;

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
    grab: Res<Grab>,
    mut sheet: ResMut<Sheet>,
    mut strained: Local<Vec<Thread>>,
) {
    let Some(strain) = settings.tear_strain.filter(|_| solver.is_sound) else { return };
    let (layout, particles) = (&settings.layout, &solver.particles);
    let longest = (layout.spacing() * (1.0 + strain)) as f32;
    let position = |row, column| particles.position.at(particles.slots[layout.index(row, column)]);
    let is_in_fist = |row: usize, column: usize| {
        let cells_away = |grip: Grip| Vec2::new(row.abs_diff(grip.row) as f32, column.abs_diff(grip.column) as f32);
        grab.0.is_some_and(|grip| cells_away(grip).length() < FIST * layout.cells as f32)
    };
    for family in [Family::AlongRow, Family::AlongColumn] {
        let (down, right) = family.ends()[1];
        for row in 0..layout.side() - down {
            for column in 0..layout.side() - right {
                let length = position(row, column).distance(position(row + down, column + right));
                if length > longest && sheet.triangles.width(family, row, column) > 0.0 && !is_in_fist(row, column) {
                    strained.push(Thread { length, family, row, column });
                }
            }
        }
    }
    if strained.is_empty() {
        return;
    }
    strained.sort_by(|a, b| b.length.total_cmp(&a.length));
    let spacing = layout.spacing() as f32;
    let shortest = spacing + NEARLY_WORST * (strained[0].length - spacing);
    strained.retain(|thread| thread.length >= shortest);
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

//! Keeps the cloth out of itself. Each vertex is a ball a little over a cell across, and a sheet of those leaves no
//! hole that another ball fits through.

use bevy::prelude::*;

use super::{
    Layout, Triangles,
    contact::{PARTING_SPEED, friction},
    lanes::{Slots, Vectors},
    neighbours::Neighbours,
    particles::Particles,
};

/// In cells. The middle of a cell is 0.71 from its corners, and the rest allows for stretch and hard blows.
const DIAMETER: f32 = 1.25;
/// Pairs are listed this far beyond touching, in cells, and the list serves until they could have closed that.
/// Any more would list every second vertex of a flat sheet.
const MARGIN: f32 = 0.7;
/// Pairs this far beyond touching, in cells, are checked too, since other contacts may yet push them together.
const WATCH: f32 = 0.1;
/// The coefficient of friction of cloth on cloth.
const FRICTION: f32 = 0.3;

/// A vertex that still belongs to a triangle.
struct Ball {
    index: u32,
    slot: u32,
    row: u16,
    column: u16,
    inverse_mass: f32,
}

/// Two balls that pressed on each other in this substep.
struct Touch {
    balls: [u32; 2],
    normal: Vec3A,
    /// How far they were pushed apart, in m.
    depth: f32,
}

#[derive(Default)]
pub(super) struct SelfCollision {
    spacing: f32,
    balls: Vec<Ball>,
    /// Copies of each ball's values, packed for access in any order.
    position: Vec<Vec3A>,
    previous: Vec<Vec3A>,
    velocity: Vec<Vec3A>,
    /// Where each ball was when the pairs were listed.
    listed_at: Vec<Vec3A>,
    neighbours: Neighbours,
    pairs: Vec<[u32; 2]>,
    watched: Vec<[u32; 2]>,
    touches: Vec<Touch>,
}

impl SelfCollision {
    /// To be called whenever the triangles or the masses change.
    pub(super) fn fit(&mut self, particles: &Particles, triangles: &Triangles, layout: &Layout) {
        let mut is_used = vec![false; particles.slots.len()];
        triangles.iter().flat_map(|(_, corners)| corners).for_each(|index| is_used[index] = true);
        self.spacing = layout.spacing() as f32;
        self.balls.clear();
        self.balls.extend((0..is_used.len()).filter(|&index| is_used[index]).map(|index| {
            let ((row, column), slot) = (layout.row_and_column(index), particles.slots[index]);
            Ball {
                index: index as u32,
                slot: slot as u32,
                row: row as u16,
                column: column as u16,
                inverse_mass: particles.inverse_mass.at(slot),
            }
        }));
    }

    /// The pairs are listed anew in each step's first substep, so that no step depends on the one before.
    pub(super) fn separate(&mut self, particles: &mut Particles, is_tangled: &[bool], h: f32, is_first: bool) {
        copy_out(&self.balls, &particles.position, &mut self.position);
        copy_out(&self.balls, &particles.previous, &mut self.previous);
        if is_first || self.relative_drift() > MARGIN * self.spacing {
            self.list_pairs(is_tangled);
        }
        self.watch_near_pairs();
        let diameter = DIAMETER * self.spacing;
        self.touches.clear();
        for &balls in &self.watched {
            let [a, b] = balls.map(|ball| ball as usize);
            // The side that they came from, even if they have gone past each other since.
            let (normal, distance) = (self.previous[a] - self.previous[b]).normalize_and_length();
            let depth = diameter.min(distance + PARTING_SPEED * h) - (self.position[a] - self.position[b]).dot(normal);
            if depth > 0.0 {
                exchange(&self.balls, &mut self.position, balls, normal * depth);
                self.touches.push(Touch { balls, normal, depth });
            }
        }
        copy_back(&self.balls, &self.position, &mut particles.position);
    }

    /// Friction changes velocities alone: a shift along one touch would push into the others.
    pub(super) fn rub(&mut self, particles: &mut Particles, h: f32) {
        if self.touches.is_empty() {
            return;
        }
        copy_out(&self.balls, &particles.velocity, &mut self.velocity);
        for &Touch { balls, normal, depth } in &self.touches {
            let relative = self.velocity[balls[0] as usize] - self.velocity[balls[1] as usize];
            exchange(&self.balls, &mut self.velocity, balls, friction(normal, relative, FRICTION * depth / h));
        }
        copy_back(&self.balls, &self.velocity, &mut particles.velocity);
    }

    /// A bound on how much nearer any two balls have come since the listing.
    fn relative_drift(&self) -> f32 {
        let drifts = self.position.iter().zip(&self.listed_at).map(|(now, then)| now - then);
        let (least, most) = drifts.fold((Vec3A::MAX, Vec3A::MIN), |(least, most), it| (least.min(it), most.max(it)));
        least.distance(most)
    }

    fn list_pairs(&mut self, is_tangled: &[bool]) {
        self.listed_at.clone_from(&self.position);
        self.pairs.clear();
        self.neighbours.for_each_pair(&self.position, (DIAMETER + MARGIN) * self.spacing, |first, second| {
            let (a, b) = (&self.balls[first as usize], &self.balls[second as usize]);
            // Neighbours in the weave touch all the time, and their links keep them apart.
            if a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) > 1
                && a.inverse_mass + b.inverse_mass > 0.0
                && !(is_tangled[a.index as usize] && is_tangled[b.index as usize])
            {
                self.pairs.push([first, second]);
            }
        });
    }

    fn watch_near_pairs(&mut self) {
        let (reach, mut count) = ((DIAMETER + WATCH) * self.spacing, 0);
        self.watched.resize(self.pairs.len(), [0; 2]);
        for &[a, b] in &self.pairs {
            self.watched[count] = [a, b];
            count += usize::from(self.position[a as usize].distance_squared(self.position[b as usize]) < reach * reach);
        }
        self.watched.truncate(count);
    }
}

/// Changes the difference between two balls' values, and keeps their momentum.
#[inline(always)]
fn exchange(balls: &[Ball], values: &mut [Vec3A], pair: [u32; 2], change: Vec3A) {
    let [a, b] = pair.map(|ball| ball as usize);
    let share = balls[a].inverse_mass / (balls[a].inverse_mass + balls[b].inverse_mass);
    values[a] += change * share;
    values[b] -= change * (1.0 - share);
}

fn copy_out(balls: &[Ball], blocks: &[Vectors], packed: &mut Vec<Vec3A>) {
    packed.clear();
    packed.extend(balls.iter().map(|ball| Vec3A::from(blocks.at(ball.slot as usize))));
}

fn copy_back(balls: &[Ball], packed: &[Vec3A], blocks: &mut [Vectors]) {
    balls.iter().zip(packed).for_each(|(ball, &value)| blocks.set(ball.slot as usize, value.into()));
}

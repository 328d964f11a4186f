//! Round a pin the whole load passes through a few links, more than the passes can carry. But no part of a cloth that cannot
//! stretch gets farther from a pin than it is in the weave, so each vertex near one is tied to it directly. See Kim,
//! Chentanez and Müller, *Long Range Attachments* (2012).

use super::{ClothSettings, Triangles, lanes::Slots, particles::Particles};

/// Tethers reach this share of a side, and at most the second number of cells.
const REACH: (f64, usize) = (0.25, 8);

#[derive(Default)]
pub(super) struct Tethers(Vec<Tether>);

#[derive(Clone, Copy)]
struct Tether {
    /// Slots.
    vertex: usize,
    pin: usize,
    length: f32,
}

impl Tethers {
    /// Ties each vertex to its nearest pin. The driven centre counts as one.
    pub(super) fn tune(&mut self, particles: &Particles, triangles: &Triangles, settings: &ClothSettings) {
        let (layout, fabric) = (&settings.layout, &settings.fabric);
        self.0.clear();
        if settings.is_solved_classically() || fabric.stretch_compliance > 0.0 || fabric.shear_compliance > 0.0 {
            return;
        }
        let reach = ((REACH.0 * layout.cells as f64) as usize).min(REACH.1);
        let around = |(row, column): (usize, usize), last: usize| {
            let span = move |line: usize| line.saturating_sub(reach)..=(line + reach).min(last);
            span(row).flat_map(move |row| span(column).map(move |column| (row, column)))
        };
        let mut nearest: Vec<Option<Tether>> = vec![None; particles.slots.len()];
        for pin in (0..nearest.len()).filter(|index| particles.inverse_mass.at(particles.slots[*index]) == 0.0) {
            let origin = layout.row_and_column(pin);
            // A tether must not span a cut.
            if !around(origin, layout.cells - 1).all(|cell| triangles.has(cell, 0) && triangles.has(cell, 1)) {
                continue;
            }
            for (row, column) in around(origin, layout.cells) {
                let cells = ((row.abs_diff(origin.0).pow(2) + column.abs_diff(origin.1).pow(2)) as f64).sqrt();
                let (index, length) = (layout.index(row, column), (cells * layout.spacing()) as f32);
                if cells <= reach as f64 && nearest[index].is_none_or(|other| length < other.length) {
                    nearest[index] = Some(Tether { vertex: particles.slots[index], pin: particles.slots[pin], length });
                }
            }
        }
        self.0.extend(nearest.into_iter().flatten().filter(|tether| particles.inverse_mass.at(tether.vertex) > 0.0));
    }

    pub(super) fn project(&self, particles: &mut Particles) {
        for &Tether { vertex, pin, length } in &self.0 {
            let span = particles.position.at(vertex) - particles.position.at(pin);
            if span.length_squared() > length * length {
                let excess = span * (1.0 - length / span.length());
                particles.shift(vertex, -excess);
                let load = particles.load.at(pin) + excess / particles.inverse_mass.at(vertex);
                particles.load.set(pin, load);
            }
        }
    }
}

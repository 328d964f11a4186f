//! Heaps of linkages, where links and contacts must be solved against each other.

use super::*;

impl Lab {
    /// Rows of ten rag dolls that are about to fall into a heap. `phase` shifts each a little.
    fn dolls(count: u32, phase: f64, preset: Preset) -> Self {
        let mut lab = Lab::new(0.1, 0.5).with_walls(16.0, 200.0).with_preset(preset);
        for doll in 0..count {
            let (column, row) = (f64::from(doll % 10), f64::from(doll / 10));
            let centre = v(1.0 + 1.5 * column + 0.1 * (f64::from(doll) + phase).sin(), 1.5 + 2.0 * row);
            let trunk = lab.add(block(0.3, 0.6, centre.x, centre.y).with_mass(13.0));
            for (root, along) in [(v(0.15, 0.25), v(0.28, 0.0)), (v(0.09, -0.3), v(0.02, -0.4))] {
                for side in [v(-1.0, 1.0), v(1.0, 1.0)] {
                    let (mut holder, mut joint, along) = (trunk, centre + root * side, along * side);
                    for mass in [4.0, 1.5] {
                        let middle = joint + along / 2.0;
                        let limb = block(along.length(), 0.08, middle.x, middle.y).with_angle(along.to_angle());
                        let limb = lab.add(limb.with_mass(mass));
                        lab.hinge(limb, Some(holder), joint);
                        (holder, joint) = (limb, joint + along);
                    }
                }
            }
        }
        lab
    }

    /// The largest rise of the energy as a share of it, and the widest gap at a hinge.
    fn rise_and_gap(&mut self, seconds: f64) -> (f64, f64) {
        let (mut lowest, mut rise) = (self.energy(), 0.0_f64);
        let start = lowest;
        let gap = self.worst(seconds, |lab, _| {
            let energy = lab.energy();
            (lowest, rise) = (lowest.min(energy), rise.max(energy - lowest));
            lab.widest_hinge()
        });
        (rise / start, gap)
    }
}

#[test]
fn two_dolls_fall_with_closed_books() {
    let mut lab = Lab::dolls(2, 0.0, Preset::Accurate);
    lab.run(2.0);
    let books = lab.solver().energy_books();
    assert_as_published("Two rag dolls that fall", "imbalance against heat", books.imbalance / books.heat);
}

#[test]
fn a_heap_of_dolls_holds_together() {
    for (preset, name) in [(Preset::Accurate, "`accurate`"), (Preset::Fast, "`fast`")] {
        // The worst blow differs severalfold from one heap to the next.
        for phase in 0..3 {
            let mut lab = Lab::dolls(40, phase.into(), preset);
            let (rise, gap) = lab.rise_and_gap(2.0);
            let (books, test) = (lab.solver().energy_books(), format!("Heaps of 40 rag dolls at {name}"));
            assert_within("rise of the energy", rise, 0.005);
            assert_as_published(&test, "gap, m", gap);
            assert_as_published(&test, "imbalance against heat", books.imbalance / books.heat);
        }
    }
}

#[test]
fn no_heap_of_dolls_flies_apart_for_want_of_passes() {
    for (phase, passes) in (0..6).flat_map(|phase| (1..=4).map(move |passes| (phase, passes))) {
        let mut lab = Lab::dolls(40, phase.into(), Preset::Fast);
        lab.settings().velocity_passes = passes;
        assert_within("rise of the energy", lab.rise_and_gap(1.4).0, 0.005);
    }
}

#[test]
fn dolls_hold_together_with_the_fewest_passes_in_a_scene_of_many_tiles() {
    for passes in [1, 2] {
        let mut lab = Lab::dolls(40, 0.0, Preset::Fast);
        lab.settings().velocity_passes = passes;
        let dust = |at: u32| ball(0.01, 0.5 + 0.1 * f64::from(at % 150), 100.0 + f64::from(at / 150)).with_mass(1e-3);
        (0..3000).for_each(|at| _ = lab.add(dust(at)));
        let (rise, gap) = lab.rise_and_gap(2.0);
        assert_within("rise of the energy", rise, 0.005);
        assert_as_published("Heaps of 40 rag dolls at `fast`", "gap, m", gap);
    }
}

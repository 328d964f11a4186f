//! Springs and dampers in large islands, where a substep is not cut short for them.

use super::*;

const PAIRS: u32 = 150;

/// Pairs of balls of 1 kg, 1 m apart on a spring. Returns the left one of each.
fn dumbbells(lab: &mut Lab, stiffness: f64, damping: f64) -> Vec<Entity> {
    let pair = |at: u32| {
        let [left, right] = [0.0, 1.0].map(|x| lab.add(ball(0.1, x, at.into())));
        lab.join(LinkKind::Spring { length: 1.0, stiffness, damping }, left, right);
        left
    };
    (0..PAIRS).map(pair).collect()
}

#[test]
fn a_damper_makes_the_heat_of_an_inelastic_impact_however_strong_it_is() {
    for damping in [30.0, 300.0, 500.0, 1e3, 1e6] {
        let mut lab = Lab::new(0.0, 0.0).weightless();
        for left in dumbbells(&mut lab, 0.0, damping) {
            lab.edit(left).velocity = v(2.0, 0.0);
        }
        lab.run(0.3);
        assert_eq!(lab.solver().iterated_count(), 2 * PAIRS as usize);
        let heat = lab.solver().energy_books().heat / f64::from(PAIRS);
        assert_as_published("150 dampers of up to 1,000,000 N·s/m", "heat", heat - 1.0);
    }
}

#[test]
fn a_blow_on_a_stiff_spring_adds_no_energy() {
    for stiffness in [3e4, 1e5, 1e7, 1e9] {
        let mut lab = Lab::new(1.0, 0.0).weightless();
        dumbbells(&mut lab, stiffness, 0.0);
        // They arrive at all times of a substep.
        for at in (0..PAIRS).map(f64::from) {
            let striker = lab.add(ball(0.1, -0.3 - 1e-4 * at, at));
            lab.edit(striker).velocity = v(5.0, 0.0);
        }
        let start = lab.energy();
        let rise = lab.worst(0.1, |lab, _| (lab.energy() / start - 1.0).max(0.0));
        assert_eq!(lab.solver().iterated_count(), 3 * PAIRS as usize);
        assert_as_published("150 elastic blows on stiff springs", "largest rise of the energy", rise);
    }
}

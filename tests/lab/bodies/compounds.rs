//! Welded bodies in large islands.

use super::*;

fn weld(lab: &mut Lab, a: Entity, b: Option<Entity>) -> Entity {
    let link = Link::weld((a, lab.body(a)), b.map(|b| (b, lab.body(b))));
    lab.world().spawn(link).id()
}

#[test]
fn a_heap_of_angles_stays_whole_and_keeps_its_books() {
    for (preset, allowed) in [(Preset::Accurate, 5e-3), (Preset::Fast, 2e-2)] {
        let mut lab = Lab::new(0.2, 0.5).with_preset(preset).with_walls(9.3, 20.0);
        let mut parts = Vec::new();
        for index in 0..80 {
            let (at, angle) = (v(f64::from(index % 10), f64::from(index / 10)) * 0.9 + 0.6, 2.4 * f64::from(index));
            let upright = at + DVec2::from_angle(angle).rotate(v(-0.2, 0.2));
            let foot = lab.add(block(0.5, 0.1, at.x, at.y).with_angle(angle));
            let upright = lab.add(block(0.1, 0.3, upright.x, upright.y).with_angle(angle));
            weld(&mut lab, upright, Some(foot));
            parts.extend([foot, upright]);
        }
        assert_within("gap, m", lab.worst(2.0, |lab, _| lab.widest_hinge()), 1e-3);
        assert_within("sum of forces against m·a", lab.force_imbalance(&parts, 0.5), 1e-4);
        assert!(lab.solver().iterated_count() > 100);
        let books = lab.solver().energy_books();
        assert_within("imbalance against heat", books.imbalance / books.heat, allowed);
    }
}

#[test]
fn the_welds_of_a_shelf_carry_what_lies_beyond_them() {
    for is_fixed in [true, false] {
        let mut lab = Lab::new(0.0, 0.5);
        let boards: Vec<_> =
            (0..3).map(|index| lab.add(block(2.0, 0.1, 1.0 + 2.0 * f64::from(index), -0.05))).collect();
        if is_fixed {
            weld(&mut lab, boards[0], None);
        } else {
            lab.fix(block(3.6, 1.0, 2.0, -0.601));
        }
        weld(&mut lab, boards[1], Some(boards[0]));
        let outer = weld(&mut lab, boards[2], Some(boards[1]));
        for index in 0..30 {
            lab.add(block(0.1, 0.1, 0.1 + 0.2 * f64::from(index), 0.05));
        }
        lab.run(1.0);
        assert_eq!(lab.solver().iterated_count(), 33);
        assert_within("force", lab.state(outer).force.y / (11.0 * G) - 1.0, 1e-4);
    }
}

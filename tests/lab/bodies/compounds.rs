//! Welded bodies in large islands.

use super::*;

/// Of a beam, each of 1 kg and 0.1 m square. They are too many for a small island.
const BLOCKS: u32 = 300;
const LENGTH: f64 = BLOCKS as f64 * 0.1;
const INERTIA: f64 = BLOCKS as f64 * (LENGTH * LENGTH + 0.01) / 12.0;

fn weld(lab: &mut Lab, a: Entity, b: Option<Entity>) -> Entity {
    let link = Link::weld((a, lab.body(a)), b.map(|b| (b, lab.body(b))));
    lab.world().spawn(link).id()
}

fn weld_at(lab: &mut Lab, a: Entity, b: Option<Entity>, at: DVec2) -> Entity {
    let anchor = |body: Option<Entity>| body.map_or(Anchor::world(at), |it| Anchor::on(it, lab.body(it).to_local(at)));
    let (a, b) = (anchor(Some(a)), anchor(b));
    lab.link(LinkKind::Weld { angle: 0.0 }, a, b)
}

/// Its blocks and its welds, along x and about the origin.
fn beam(lab: &mut Lab, spin: f64) -> (Vec<Entity>, Vec<Entity>) {
    let places = (0..BLOCKS).map(|index| (f64::from(index) + 0.5) * 0.1 - LENGTH / 2.0);
    let blocks: Vec<_> =
        places.map(|x| lab.add(block(0.1, 0.1, x, 0.0).with_velocity(v(0.0, spin * x)).with_spin(spin))).collect();
    let join = |pair: &[Entity]| {
        let between = lab.body(pair[0]).position.midpoint(lab.body(pair[1]).position);
        weld_at(lab, pair[1], Some(pair[0]), between)
    };
    let welds = blocks.windows(2).map(join).collect();
    (blocks, welds)
}

/// Of 20 by 12 blocks, each welded to its neighbours, and a heavy ball that flies at it.
fn struck_wall(break_force: Option<f64>) -> Lab {
    let mut lab = Lab::new(0.2, 0.5).with_floor();
    let mut blocks = Vec::new();
    for index in 0..240 {
        let at = v((index % 20) as f64, (index / 20) as f64 + 0.5) * 0.1;
        blocks.push(lab.add(block(0.1, 0.1, at.x, at.y)));
        for (exists, back, side) in [(index % 20 > 0, 1, v(-0.05, 0.0)), (index >= 20, 20, v(0.0, -0.05))] {
            if exists {
                let weld = weld_at(&mut lab, blocks[index], Some(blocks[index - back]), at + side);
                lab.world().get_mut::<Link>(weld).unwrap().break_force = break_force;
            }
        }
    }
    lab.add(ball(0.4, -1.0, 0.8).with_mass(50.0).with_velocity(v(15.0, 0.0)));
    lab
}

#[test]
fn a_spinning_beam_keeps_its_spin_and_pulls_on_its_middle() {
    for (spin, allowed) in [(2.0, 2e-5), (30.0, 2e-3)] {
        let mut lab = Lab::new(0.0, 0.0).weightless();
        let (blocks, welds) = beam(&mut lab, spin);
        lab.run(0.1);
        let energy = lab.energy();
        lab.run(1.9);
        assert_eq!(lab.solver().iterated_count(), blocks.len());
        assert_within("energy", lab.energy() / energy - 1.0, 1e-5);
        assert_within("angle", lab.body(blocks[0]).angle / (2.0 * spin) - 1.0, allowed);
        // The mean over a step of a force that turns.
        let (pull, turn) = (f64::from(BLOCKS) * spin * spin * LENGTH / 8.0, spin / 240.0);
        let found = lab.state(welds[welds.len() / 2]).force.length();
        assert_within("pull", found / (pull * turn.sin() / turn) - 1.0, allowed);
        assert_within("gap, m", lab.widest_hinge(), 1e-6 + 1e-6 * spin * spin);
    }
}

#[test]
fn a_ball_bounces_off_a_beam_as_off_one_body() {
    let mut lab = Lab::new(1.0, 0.0).weightless();
    let (blocks, _) = beam(&mut lab, 0.0);
    let (arm, speed) = (3.05, 4.0);
    let striker = lab.add(ball(0.1, arm, -0.5).with_velocity(v(0.0, speed)));
    let mass = lab.body(striker).mass_at(DENSITY);
    let impulse = 2.0 * speed / (1.0 / mass + 1.0 / f64::from(BLOCKS) + arm * arm / INERTIA);
    assert_within("sum of forces against m·a", lab.force_imbalance(&blocks, 0.3), 1e-4);
    assert!(lab.solver().iterated_count() >= blocks.len());
    assert_within("ball", lab.body(striker).velocity.y - (speed - impulse / mass), 1e-5);
    assert_within("spin", lab.body(blocks[0]).spin * INERTIA / (impulse * arm) - 1.0, 1e-5);
}

#[test]
fn a_beam_that_is_built_in_at_both_ends_bends_them_by_a_twelfth_of_its_weight_times_its_length() {
    let mut lab = Lab::new(0.0, 0.0);
    let (blocks, welds) = beam(&mut lab, 0.0);
    let left = weld_at(&mut lab, blocks[0], None, v(-LENGTH / 2.0, 0.0));
    let right = weld_at(&mut lab, blocks[blocks.len() - 1], None, v(LENGTH / 2.0, 0.0));
    lab.run(0.2);
    assert_eq!(lab.solver().iterated_count(), blocks.len());
    // It bends only at its welds, which is one block short of all along.
    let weight = f64::from(BLOCKS) * G;
    let moment = weight * (LENGTH - 0.1) / 12.0;
    for (weld, sign) in [(left, 1.0), (right, -1.0)] {
        assert_within("force", lab.state(weld).force.y / (weight / 2.0) - 1.0, 1e-5);
        assert_within("moment", lab.state(weld).torque / moment - sign, 1e-5);
    }
    assert_within(
        "middle",
        lab.state(welds[welds.len() / 2]).torque.abs() / (weight * LENGTH / 8.0 - moment) - 1.0,
        1e-5,
    );
}

#[test]
fn a_weld_that_does_not_fit_closes_without_setting_anything_in_motion() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    let (blocks, _) = beam(&mut lab, 0.0);
    let loose = lab.add(block(0.1, 0.1, 4.3, 0.4).with_angle(1.0));
    lab.link(
        LinkKind::Weld { angle: 0.0 },
        Anchor::on(loose, v(-0.05, 0.0)),
        Anchor::on(blocks[blocks.len() - 1], v(0.05, 0.0)),
    );
    lab.run(1.0);
    assert_within("gap, m", lab.widest_hinge(), 1e-5);
    assert_within("angle", lab.body(loose).angle - lab.body(blocks[0]).angle, 1e-4);
    assert_within("speed", lab.fastest(), 1e-6);
}

#[test]
fn a_gas_of_dumbbells_keeps_its_energy() {
    let mut lab = Lab::new(1.0, 0.0).weightless().with_walls(10.0, 5.0);
    for index in 0..400 {
        let at = v(0.5 * f64::from(index % 20) + 0.2, 0.25 * f64::from(index / 20) + 0.12);
        let velocity = DVec2::from_angle(2.4 * f64::from(index)) * 2.0;
        let [a, b] = [0.0, 0.12].map(|x| lab.add(ball(0.05, at.x + x, at.y).with_velocity(velocity)));
        weld(&mut lab, a, Some(b));
    }
    let energy = lab.energy();
    lab.run(1.0);
    assert!(lab.solver().iterated_count() > 400);
    assert_within("imbalance", lab.solver().energy_books().imbalance / energy, 1e-3);
}

#[test]
fn a_welded_wall_keeps_its_books_whether_it_breaks_or_not() {
    for break_force in [None, Some(3000.0)] {
        let mut lab = struck_wall(break_force);
        let energy = lab.energy();
        lab.run(0.6);
        let broken = lab.world().query::<&Link>().iter(lab.app.world()).filter(|link| link.is_broken).count();
        assert_eq!(broken > 50, break_force.is_some(), "{broken}");
        let heat = lab.solver().energy_books().heat;
        assert_within("heat", heat / (energy - lab.energy()) - 1.0, 5e-3);
    }
}

#[test]
fn a_wall_that_is_breaking_repeats_from_a_snapshot_on_any_threads() {
    let mut lab = struck_wall(Some(3000.0));
    lab.run(0.05);
    lab.assert_repeats_on_any_threads(0.2);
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

/// The wheel makes a linkage of it, which is solved with a matrix.
#[test]
fn a_beam_with_a_wheel_is_rigid_too() {
    for preset in [Preset::Accurate, Preset::Fast] {
        let mut lab = Lab::new(0.0, 0.0).with_preset(preset);
        let (blocks, _) = beam(&mut lab, 0.0);
        let wheel = lab.add(ball(0.04, LENGTH / 2.0, 0.0));
        lab.hinge(wheel, blocks.last().copied(), v(LENGTH / 2.0, 0.0));
        let root = weld_at(&mut lab, blocks[0], None, v(-LENGTH / 2.0, 0.0));
        assert_within("sag, m", lab.worst(1.0, |lab, _| lab.body(wheel).position.y), 1e-4);
        let moment = (f64::from(BLOCKS) / 2.0 + 1.0) * G * LENGTH;
        assert_within("moment", lab.state(root).torque / moment - 1.0, 1e-4);
    }
}

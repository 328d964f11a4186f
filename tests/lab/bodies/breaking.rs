//! Links that break, whichever solver has them.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Company {
    Alone,
    /// The links are in a small island, and a heap far away is iterated.
    Heap,
    /// There are too many linkages for the direct solver, and they whirl so fast that the substeps are cut.
    Linkages,
}

/// An empty scene but for its company, far to the right.
fn labs(restitution: f64) -> impl Iterator<Item = (Company, Lab)> {
    [Company::Alone, Company::Heap, Company::Linkages].into_iter().map(move |company| {
        let mut lab = Lab::new(restitution, 0.0).weightless();
        for index in (0..40).filter(|_| company == Company::Heap) {
            lab.add(ball(0.1, 50.0 + 0.2 * f64::from(index), 0.0));
        }
        for x in (0..300).filter(|_| company == Company::Linkages).map(|index| 50.0 + f64::from(index)) {
            let bob = lab.add(ball(0.05, x, 0.2).with_velocity(v(60.0, 0.0)));
            lab.hang(LinkKind::Rod { length: 0.2 }, bob, v(x, 0.0));
        }
        (company, lab)
    })
}

impl Lab {
    fn weaken(&mut self, link: Entity, break_force: f64) -> Entity {
        self.world().get_mut::<Link>(link).unwrap().break_force = Some(break_force);
        link
    }

    fn is_broken(&self, link: Entity) -> bool {
        self.app.world().get::<Link>(link).unwrap().is_broken
    }

    fn assert_iterates(&self, company: Company, own_bodies: usize) {
        let expected = match company {
            Company::Alone => 0,
            Company::Heap => 40,
            Company::Linkages => 300 + own_bodies,
        };
        assert_eq!(self.solver().iterated_count(), expected);
    }
}

#[test]
fn a_weak_hinge_does_not_turn_back_the_ball_that_breaks_it() {
    for ((company, mut lab), strength) in labs(1.0).chain(labs(1.0)).zip([20.0, 0.0].into_iter().cycle()) {
        let target = lab.add(ball(0.2, 0.0, 0.0));
        let hinge = lab.hinge(target, None, DVec2::ZERO);
        lab.weaken(hinge, strength);
        let hammer = lab.add(ball(0.2, -0.83, 0.0).with_mass(9.0).with_velocity(v(10.0, 0.0)));
        lab.run(0.1);
        assert!(lab.is_broken(hinge));
        assert_within(&format!("{company:?}: hammer, m/s"), lab.body(hammer).velocity.x - 8.0, 1e-12);
        assert_within("target, m/s", lab.body(target).velocity.x - 18.0, 1e-12);
        assert_within("target, m", lab.body(target).position.x - 18.0 * (0.1 - 0.043), 1e-9);
    }
}

#[test]
fn of_two_ropes_in_a_row_a_jerk_breaks_only_the_weaker_and_takes_nothing() {
    for strengths in [[20.0, 50.0], [50.0, 20.0]] {
        for (company, mut lab) in labs(0.0) {
            let knot = lab.add(ball(0.05, 1.0, 0.0).with_mass(1e-3));
            let load = lab.add(ball(0.05, 1.77, 0.0).with_mass(10.0).with_velocity(v(5.0, 0.0)));
            let rope = LinkKind::Rope { length: 1.0 };
            let ropes = [lab.hang(rope, knot, DVec2::ZERO), lab.join(rope, load, knot)];
            ropes.into_iter().zip(strengths).for_each(|(rope, strength)| _ = lab.weaken(rope, strength));
            lab.run(0.025);
            lab.assert_iterates(company, 2);
            lab.run(0.1);
            assert_eq!(ropes.map(|rope| lab.is_broken(rope)), strengths.map(|it| it == 20.0), "{company:?}");
            let taken_along = if strengths[0] == 20.0 { 1e-3 } else { 0.0 };
            assert_within("speed, m/s", lab.body(load).velocity.x - 50.0 / (10.0 + taken_along), 1e-5);
        }
    }
}

#[test]
fn a_blow_counts_as_lasting_a_substep_however_that_is_cut() {
    // A ball of 1 kg rebounds from 3 m/s, in 1/480 s.
    let force = 6.0 * 480.0;
    for (share, start) in [0.98, 1.02].into_iter().flat_map(|share| [-0.4513, -0.4548].map(|start| (share, start))) {
        for (company, mut lab) in labs(1.0) {
            let mut target = |y: f64, break_force: f64, start: f64| {
                lab.add(ball(0.1, start, y).with_velocity(v(3.0, 0.0)));
                let target = lab.add(ball(0.1, 0.0, y));
                let hinge = lab.hinge(target, None, v(0.0, y));
                lab.weaken(hinge, break_force)
            };
            // The first breaks a moment sooner, and so leaves only a piece of the substep.
            let (sooner, hinge) = (target(5.0, 1.0, start + 1e-4), target(0.0, force * share, start));
            lab.run(0.15);
            assert!(lab.is_broken(sooner));
            assert_eq!(lab.is_broken(hinge), share < 1.0, "{company:?}, {share} of the force");
        }
    }
}

#[test]
fn a_growing_load_breaks_a_rod_within_a_substep_of_its_instant() {
    for (company, mut lab) in labs(0.0) {
        // A spring of 100 N/m pulls on the knot with 200·sin(10·t) N.
        let knot = lab.add(ball(0.05, 1.0, 0.0).with_mass(1e3));
        let load = lab.add(ball(0.05, 2.0, 0.0).with_velocity(v(20.0, 0.0)));
        lab.join(LinkKind::Spring { length: 1.0, stiffness: 100.0, damping: 0.0 }, load, knot);
        let rod = lab.hang(LinkKind::Rod { length: 1.0 }, knot, DVec2::ZERO);
        lab.weaken(rod, 100.0);
        lab.run(0.1);
        let (breaks, substep) = (0.5_f64.asin() / 10.0, 100.0 / 480.0);
        let impulse = 20.0 * ((10.0 * breaks).cos() - 1.0_f64.cos());
        assert_within(&format!("{company:?}, N·s"), 1e3 * lab.body(knot).velocity.x - impulse, substep);
    }
}

/// Of 6 by 50 blocks about the origin, welded to each other and at the foot to the world.
fn wall(break_force: f64) -> (Lab, Vec<Entity>) {
    let (mut lab, mut blocks) = (Lab::new(0.2, 0.5).weightless(), Vec::new());
    for index in 0..300 {
        let at = v((index % 6) as f64, (index / 6) as f64 - 24.5) * 0.1;
        blocks.push(lab.add(block(0.1, 0.1, at.x, at.y)));
        let (left, below) = ((index % 6 > 0).then(|| blocks[index - 1]), index.checked_sub(6).map(|it| blocks[it]));
        for other in left.map(Some).into_iter().chain([below]) {
            let weld = Link::weld((blocks[index], lab.body(blocks[index])), other.map(|it| (it, lab.body(it))));
            let weld = lab.world().spawn(weld).id();
            lab.weaken(weld, break_force);
        }
    }
    (lab, blocks)
}

#[test]
fn the_splinters_of_a_wall_that_is_shot_gain_no_energy() {
    for (break_force, mass, y) in [(2e3, 5.0, 0.3), (1e5, 5.0, 1.1), (1e5, 50.0, -0.7), (1e6, 20.0, 1.9)] {
        let mut lab = wall(break_force).0;
        lab.add(ball(0.15, -1.0, y).with_mass(mass).with_velocity(v(300.0, 0.0)));
        let (start, mut least) = (lab.energy(), lab.energy());
        let rise = lab.worst(0.05, |lab, _| {
            least = least.min(lab.energy());
            lab.energy() - least
        });
        assert!(least < 0.95 * start);
        assert_within("largest rise of the energy", rise / start, 1e-2);
    }
}

#[test]
fn a_ball_goes_through_a_weak_wall_and_the_forces_add_up() {
    let (mut lab, mut bodies) = wall(500.0);
    let hammer = lab.add(ball(0.3, -0.6, 0.0).with_mass(200.0).with_velocity(v(15.0, 0.0)));
    bodies.push(hammer);
    lab.run(1.0 / 120.0);
    assert_within("sum of forces against m·a", lab.force_imbalance(&bodies, 0.1), 1e-3);
    assert!(lab.solver().iterated_count() > 200);
    // It would keep that much if it took the whole wall along.
    assert!(lab.body(hammer).velocity.x > 15.0 * 200.0 / 500.0);
    let momentum: f64 = lab.bodies().iter().map(|body| body.mass_at(DENSITY) * body.velocity.x).sum();
    // No more than the six welds at the foot can take.
    assert_within("momentum", momentum / 3000.0 - 1.0, 6.0 * 500.0 * 0.1 / 3000.0);
    let books = lab.solver().energy_books();
    assert_within("imbalance against heat", books.imbalance / books.heat, 1e-4);
}

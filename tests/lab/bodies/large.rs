//! Linkages and heaps of boxes that are too large for the direct solver.

use physics_lab::physics::bodies::Motor;

use super::*;

impl Lab {
    /// Discs that are hinged to their neighbours, row by row from the top left.
    fn net(side: usize) -> (Self, Vec<Entity>) {
        let (mut lab, mut discs) = (Lab::new(0.0, 0.0), Vec::new());
        for index in 0..side * side {
            let at = v(0.2 * (index % side) as f64, -0.2 * (index / side) as f64);
            discs.push(lab.add(ball(0.09, at.x, at.y)));
            if index % side > 0 {
                lab.hinge(discs[index], Some(discs[index - 1]), at - v(0.1, 0.0));
            }
            if index >= side {
                lab.hinge(discs[index], Some(discs[index - side]), at + v(0.0, 0.1));
            }
        }
        (lab, discs)
    }

    /// Bars of 0.2 m that are hinged in a line from a point of the world. Returns the last.
    fn chain(&mut self, from: DVec2, heading: f64, bars: u32) -> Entity {
        let (along, mut last) = (DVec2::from_angle(heading) * 0.2, None);
        for start in (0..bars).map(|bar| from + along * f64::from(bar)) {
            let bar = self.add(block(0.2, 0.04, start.x + along.x / 2.0, start.y + along.y / 2.0).with_angle(heading));
            self.hinge(bar, last.replace(bar), start);
        }
        last.unwrap()
    }

    /// A heavy box about to fly into a square of small ones.
    fn smash(restitution: f64, height: f64) -> Self {
        let mut lab = Lab::new(restitution, 0.5).weightless();
        (0..400).for_each(|at| _ = lab.add(block(0.2, 0.2, 0.21 * f64::from(at % 20), 0.21 * f64::from(at / 20))));
        lab.add(block(1.0, 1.0, -0.8, height).with_mass(100.0).with_velocity(v(10.0, 0.0)));
        lab
    }
}

#[test]
fn a_large_net_is_still_solved_whole() {
    let (mut lab, discs) = Lab::net(50);
    lab.hinge(discs[0], None, DVec2::ZERO);
    let (start, in_play) = (lab.energy(), 2500.0 * (G * 0.1).powi(2) / 2.0);
    let error = lab.worst(0.1, |lab, _| (lab.energy() - start) / in_play);
    assert_as_published("Net of 2,500 hinged discs, 0.1 s", "energy", error);
}

#[test]
fn a_net_of_redundant_hinges_swings_freely() {
    let (mut lab, discs) = Lab::net(14);
    lab.hinge(discs[0], None, DVec2::ZERO);
    let (start, mut widest) = (lab.energy(), 0.0_f64);
    let in_play = 196.0 * G * 1.3 * (2_f64.sqrt() - 1.0);
    let error = lab.worst(3.0, |lab, _| {
        widest = widest.max(lab.widest_hinge());
        (lab.energy() - start) / in_play
    });
    assert_as_published("Net of 196 hinged discs, 3 s", "energy", error);
    assert_as_published("Net of 196 hinged discs, 3 s", "gap, m", widest);
}

#[test]
fn redundant_supports_of_a_net_share_its_weight_symmetrically() {
    let (mut lab, discs) = Lab::net(14);
    let pins = [0, 4, 9, 13].map(|at| lab.hinge(discs[at], None, v(0.2 * at as f64, 0.0)));
    lab.run(1.0);
    let ([a, b, c, d], weight) = (pins.map(|pin| lab.state(pin).force), 196.0 * G);
    assert_within("sum", (a + b + c + d - v(0.0, weight)).length() / weight, 1e-5);
    assert_within("symmetry", (a - d * v(-1.0, 1.0)).length().max((b - c * v(-1.0, 1.0)).length()) / weight, 1e-4);
    assert!(largest([a, b].map(DVec2::length)) < weight && lab.fastest() < 1e-4, "{a} {b}");
}

#[test]
fn a_slender_braced_truss_swings_as_one_body() {
    let mut lab = Lab::new(0.0, 0.0);
    let place = |index: usize| v(0.5 * (index / 3) as f64, 0.5 * (index % 3) as f64);
    let knots: Vec<_> = (0..300).map(|index| lab.add(ball(0.03, place(index).x, place(index).y))).collect();
    for (a, b) in (0..300).flat_map(|a| (a + 1..300.min(a + 6)).map(move |b| (a, b))) {
        let length = place(a).distance(place(b));
        if length < 0.8 {
            lab.join(LinkKind::Rod { length }, knots[a], knots[b]);
        }
    }
    let pins = [0, 2].map(|at| lab.hinge(knots[at], None, place(at)));
    assert_within("sag", lab.worst(0.5, |lab, _| lab.body(knots[299]).position.y - 1.0), 1e-4);
    lab.world().despawn(pins[0]);
    let start = lab.energy();
    let error = lab.worst(0.5, |lab, _| lab.energy() - start) / (300.0 * G * -lab.body(knots[150]).position.y);
    assert_as_published("Cross-braced truss, 50 times as long as deep", "energy", error);
}

#[test]
fn a_ball_bounces_off_a_slender_truss_as_off_one_body() {
    for (knots, preset) in [(82, Preset::Fast), (240, Preset::Fast), (240, Preset::Accurate), (480, Preset::Accurate)] {
        // The longer reach braces each bay crosswise.
        for reach in [2, 3] {
            let mut lab = Lab::new(1.0, 0.0).weightless().with_preset(preset);
            let place = |index: usize| v((index / 2) as f64, (index % 2) as f64) * 0.4;
            let bodies: Vec<_> = (0..knots).map(|it| lab.add(ball(0.06, place(it).x, place(it).y))).collect();
            for (a, b) in (0..knots).flat_map(|a| (a + 1..knots.min(a + reach + 1)).map(move |b| (a, b))) {
                let length = place(a).distance(place(b));
                if length < 0.6 {
                    lab.join(LinkKind::Rod { length }, bodies[a], bodies[b]);
                }
            }
            let (mass, centre) = (knots as f64, place(knots - 1) / 2.0);
            let inertia: f64 = (0..knots).map(|index| place(index).distance_squared(centre)).sum();
            let striker = lab.add(ball(0.1, 0.0, -0.3).with_mass(mass / 4.0).with_velocity(v(0.0, 4.0)));
            lab.run(0.1);
            assert!(lab.solver().iterated_count() >= knots);
            let expected = 2.0 * 4.0 / (5.0 / mass + centre.x * centre.x / inertia);
            let impulse = (4.0 - lab.body(striker).velocity.y) * mass / 4.0;
            assert_as_published(
                "Ball against a truss, 40 to 240 times as long as deep",
                "impulse",
                impulse / expected - 1.0,
            );
        }
    }
}

#[test]
fn long_hinged_chains_keep_their_energy_under_any_load() {
    for load in [1.0, 100.0, 10_000.0] {
        let mut lab = Lab::new(0.0, 0.0);
        for chain in 0..3 {
            let last = lab.chain(v(100.0 * f64::from(chain), 0.0), -1.2, 200);
            *lab.edit(last) = lab.body(last).clone().with_mass(load);
        }
        let (start, in_play) = (lab.energy(), 3.0 * (100.0 + load) * G * 40.0 * (1.0 - 1.2_f64.sin()));
        let error = lab.worst(1.5, |lab, _| (lab.energy() - start) / in_play);
        assert_as_published("Chains of 200 bars, the last up to 10,000 times a bar", "energy", error);
        assert_as_published("Chains of 200 bars, the last up to 10,000 times a bar", "gap, m", lab.widest_hinge());
    }
}

#[test]
fn a_crush_keeps_the_momentum_and_the_books() {
    for (restitution, height) in [(0.0, 1.7), (0.1, 1.7), (0.0, 2.13), (0.1, 2.47)] {
        let mut lab = Lab::smash(restitution, height);
        let overlap = lab.worst(1.0, |lab, _| largest(lab.solver().contacts().map(|it| -it.gap).chain([0.0])));
        let momentum: DVec2 = lab.bodies().iter().map(|body| body.velocity * body.mass_at(DENSITY)).sum();
        let books = lab.solver().energy_books();
        assert_as_published(
            "Box of 100 kg smashing 400 of 1 kg",
            "momentum",
            momentum.distance(v(1000.0, 0.0)) / 1000.0,
        );
        assert_as_published(
            "Box of 100 kg smashing 400 of 1 kg",
            "imbalance against heat",
            (lab.energy() - 5000.0 + books.heat) / books.heat,
        );
        assert_as_published("Box of 100 kg smashing 400 of 1 kg", "deepest overlap, m", overlap);
    }
}

#[test]
fn two_boxes_beside_a_crush_still_bounce() {
    let mut lab = Lab::smash(0.1, 1.7);
    let pair = [lab.add(block(0.2, 0.2, 0.0, 20.0).with_velocity(v(2.0, 0.0))), lab.add(block(0.2, 0.2, 0.5, 20.0))];
    lab.run(0.3);
    assert_within("rebound", lab.body(pair[1]).velocity.x - lab.body(pair[0]).velocity.x - 0.2, 1e-6);
}

#[test]
fn a_crush_of_discs_keeps_the_books_and_two_beside_it_bounce() {
    let mut lab = Lab::heap(20, 600, 0.1);
    let pair = [lab.add(ball(0.1, 1.0, 40.0).with_velocity(v(2.0, 0.0))), lab.add(ball(0.1, 1.5, 40.0))];
    lab.run(0.3);
    assert_within("rebound", lab.body(pair[1]).velocity.x - lab.body(pair[0]).velocity.x - 0.2, 1e-6);
    let deepest = lab.worst(1.7, |lab, _| lab.deepest_overlap());
    let books = lab.solver().energy_books();
    assert_as_published("Heap of 600 balls with e = 0.1", "imbalance against heat", books.imbalance / books.heat);
    assert_as_published("Heap of 600 balls with e = 0.1", "deepest overlap, m", deepest);
}

#[test]
fn chains_and_a_crush_repeat_from_a_snapshot_on_any_threads() {
    let mut lab = Lab::smash(0.0, 1.7);
    lab.environment().gravity_on = true;
    (0..20).for_each(|chain| _ = lab.chain(v(10.0 * f64::from(chain), -20.0), 0.0, 20));
    lab.run(0.1);
    lab.assert_repeats_on_any_threads(0.3);
}

#[test]
fn pairs_that_are_listed_far_ahead_meet_on_time() {
    let mut lab = Lab::new(1.0, 0.0).weightless();
    let lane = |at: u32| (f64::from(at), 0.3 + 0.01 * f64::from(at));
    let mut pair =
        |(y, x): (f64, f64)| [lab.add(ball(0.1, 0.0, y).with_velocity(v(4.0, 0.0))), lab.add(ball(0.1, x, y))];
    let pairs: Vec<_> = (0..400).map(|at| pair(lane(at))).collect();
    lab.run(1.25);
    // The first stops where it touches the second, which goes on in its place.
    let error = |(at, [first, second]): (u32, &[Entity; 2])| {
        (lab.body(*first).position.x - (lane(at).1 - 0.2)).abs().max((lab.body(*second).position.x - 5.2).abs())
    };
    assert_within("position", largest((0..).zip(&pairs).map(error)), 1e-9);
}

#[test]
fn free_hinges_move_and_pull_as_those_with_an_idle_motor_do() {
    let [free, driven] = [None, Some(Motor::new(0.0, 0.0))].map(|motor| {
        let mut lab = Lab::new(0.0, 0.0);
        let last = lab.chain(DVec2::ZERO, -0.5, 200);
        let hinges: Vec<_> = lab.world().query_filtered::<Entity, With<Link>>().iter(lab.app.world()).collect();
        lab.world().get_mut::<Link>(hinges[0]).unwrap().kind = LinkKind::Hinge { motor };
        lab.run(0.5);
        (lab.body(last).position, lab.state(hinges[1]).force, lab.forces(last).link)
    });
    assert_within("position", free.0.distance(driven.0), 1e-6);
    assert_within("force at the top", free.1.distance(driven.1) / driven.1.length(), 1e-3);
    assert_within("force on the last bar", free.2.distance(driven.2) / driven.2.length(), 1e-2);
}

#[test]
fn a_linkage_moves_beside_others_that_are_joined_alike_as_beside_any() {
    for place in 0..4 {
        let [alike, unlike] = [0, 1].map(|extra| {
            let mut lab = Lab::new(0.0, 0.0).with_preset(Preset::Fast);
            let ends: Vec<_> = (0..4)
                .map(|chain| {
                    lab.chain(
                        v(100.0 * f64::from(chain), 0.0),
                        -0.4 * f64::from(chain),
                        300 + extra * u32::abs_diff(chain, place),
                    )
                })
                .collect();
            (0..4).for_each(|chain| lab.edit(ends[chain]).spin = 20.0 * chain as f64);

            lab.run(0.5);
            let end = ends[place as usize];
            (lab.body(end).position, lab.body(end).spin, lab.forces(end).link)
        });
        assert_eq!(alike, unlike);
    }
}

#[test]
fn a_small_island_stays_exact_beside_a_linkage_like_it_in_a_heap() {
    let [alone, beside] = [false, true].map(|has_twin| {
        let mut lab = Lab::new(0.0, 0.5).with_floor();
        let end = lab.chain(v(-20.0, 1.0), 0.0, 2);
        (0..30).for_each(|at| _ = lab.add(block(0.2, 0.2, 0.2 * f64::from(at), 0.1)));
        let twin = has_twin.then(|| lab.chain(v(1.0, 0.22), 0.0, 2));
        lab.run(1.0);
        assert!(twin.is_none_or(|twin| (lab.forces(twin).net().length() < 0.01) && lab.widest_hinge() < 1e-5));
        (lab.body(end).position, lab.forces(end).link)
    });
    assert_within("position", alone.0.distance(beside.0), 1e-12);
    assert_within("force", alone.1.distance(beside.1), 1e-9);
}

#[test]
fn a_small_net_keeps_its_energy_at_the_fast_preset() {
    let (mut lab, discs) = Lab::net(7);
    *lab.settings() = Preset::Fast.into();
    lab.hinge(discs[0], None, DVec2::ZERO);
    let (start, mass) = (lab.energy(), lab.body(discs[0]).mass_at(DENSITY));
    let error = lab.worst(10.0, |lab, _| lab.energy() - start) / (49.0 * mass * G * 0.6 * (2_f64.sqrt() - 1.0));
    assert_as_published("Net of 49 hinged discs at `fast`, 10 s", "energy", error);
}

#[test]
fn a_chain_swings_at_the_fast_preset_as_at_the_accurate_one() {
    let [accurate, fast] = [Preset::Accurate, Preset::Fast].map(|preset| {
        let mut lab = Lab::new(0.0, 0.0);
        *lab.settings() = preset.into();
        let last = lab.chain(DVec2::ZERO, -1.2, 20);
        assert_within("gap", lab.worst(3.0, |lab, _| lab.widest_hinge()), 1e-6);
        lab.body(last).position
    });
    assert_as_published("Chain of 20 bars at `fast`, 3 s", "its end against `accurate`, m", fast.distance(accurate));
}

#[test]
fn a_ball_among_many_that_is_made_a_box_is_solved_as_if_it_had_always_been_one() {
    let tilted = || block(0.4, 0.2, -5.0, 0.3).with_angle(0.4);
    let [edited, fresh] = [ball(0.1, -5.0, 0.1), tilted()].map(|first| {
        let mut lab = Lab::new(0.5, 0.5).with_floor();
        (0..300).for_each(|place| _ = lab.add(ball(0.1, 0.3 * f64::from(place), 0.1)));
        let body = lab.add(first);
        lab.run(0.05);
        *lab.edit(body) = tilted();
        lab.run(0.6);
        lab.body(body).position
    });
    assert_within("position, m", edited.distance(fresh), 1e-8);
}

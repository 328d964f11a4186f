//! Chains between two supports in large islands, where a nearly straight one pulls with many times its load.

use super::*;

const PITCH: f64 = 0.5;

/// From the origin to the right, on a parabola that sags by this share of its span.
fn joints(count: u32, sag: f64) -> Vec<DVec2> {
    let along = (0..=count).map(|at| f64::from(at) / f64::from(count));
    along.map(|part| v(part, -4.0 * sag * part * (1.0 - part)) * PITCH * f64::from(count)).collect()
}

impl Lab {
    /// Planks of 1 kg. Returns the hinges.
    fn plank_bridge(&mut self, joints: &[DVec2]) -> Vec<Entity> {
        let (mut hinges, mut last) = (Vec::new(), None);
        for ends in joints.windows(2) {
            let (middle, along) = (ends[0].midpoint(ends[1]), ends[1] - ends[0]);
            let plank = self.add(block(along.length(), 0.06, middle.x, middle.y).with_angle(along.to_angle()));
            hinges.push(self.hinge(plank, last.replace(plank), ends[0]));
        }
        hinges.push(self.hinge(last.unwrap(), None, joints[joints.len() - 1]));
        hinges
    }

    /// Returns the beads.
    fn beaded_line(&mut self, joints: &[DVec2], kind: LinkKind) -> Vec<Entity> {
        let beads: Vec<_> = joints[1..joints.len() - 1].iter().map(|at| self.add(ball(0.03, at.x, at.y))).collect();
        beads.windows(2).for_each(|ends| _ = self.join(kind, ends[0], ends[1]));
        self.hang(kind, beads[0], joints[0]);
        self.hang(kind, beads[beads.len() - 1], joints[joints.len() - 1]);
        beads
    }

    /// 300 balls of this mass over a bridge of 20 planks between walls.
    fn loaded_bridge(preset: Preset, sag: f64, mass: f64) -> Self {
        let mut lab = Lab::new(0.1, 0.6).with_preset(preset);
        lab.environment().walls = Some(Walls::new(v(-0.01, -20.0), v(10.01, 20.0)));
        lab.plank_bridge(&joints(20, sag));
        for at in 0..300 {
            let x = 0.6 + 0.3 * f64::from(at % 30) + 0.02 * f64::from(at).sin();
            lab.add(ball(0.1, x, 0.5 + 0.3 * f64::from(at / 30)).with_mass(mass));
        }
        lab
    }

    /// How far the imbalance gets above the lowest that it has been.
    fn gain_in(&mut self, seconds: f64) -> f64 {
        let mut lowest = f64::INFINITY;
        self.worst(seconds, |lab, _| {
            let imbalance = lab.solver().energy_books().imbalance;
            lowest = lowest.min(imbalance);
            imbalance - lowest
        })
    }
}

#[test]
fn a_straight_span_gives_a_little_and_then_hangs_as_a_parabola() {
    let (test, span) = ("Straight spans of 200 planks, rods or ropes", 200.0 * PITCH);
    let kinds = [None, Some(LinkKind::Rod { length: PITCH }), Some(LinkKind::Rope { length: PITCH })];
    for (preset, kind) in PRESETS.into_iter().flat_map(|preset| kinds.map(|kind| (preset, kind))) {
        let mut lab = Lab::new(0.0, 0.0).with_preset(preset);
        match kind {
            Some(kind) => lab.beaded_line(&joints(200, 0.0), kind),
            None => lab.plank_bridge(&joints(200, 0.0)),
        };
        let gain = lab.gain_in(1.0);
        let [mut tension, mut mean_drop] = [0.0; 2];
        lab.watch(1.0, |lab, _| {
            tension += lab.world().query::<&LinkState>().iter(lab.app.world()).nth(100).unwrap().tension / 120.0;
            mean_drop -= lab.bodies().iter().map(|body| body.position.y).sum::<f64>() / 200.0 / 120.0;
        });
        let (weight, books) = (200.0 * G, lab.solver().energy_books());
        let length = if kind.is_some() { PITCH } else { 0.0 };
        assert_as_published(test, "stretch", (lab.widest_hinge() - length) / PITCH);
        assert_as_published(test, "tension", tension / (weight * span / (12.0 * mean_drop)) - 1.0);
        assert_as_published(test, "largest rise of the energy, against the loss", gain / books.imbalance);
        assert!((0.0..0.01 * -books.imbalance).contains(&books.heat), "{books:?}");
    }
}

#[test]
fn a_span_whose_sway_can_be_followed_does_not_give() {
    for (preset, sag) in [(Preset::Accurate, 0.003), (Preset::Accurate, 0.01), (Preset::Fast, 0.01)] {
        let mut lab = Lab::new(0.0, 0.0).with_preset(preset);
        lab.plank_bridge(&joints(200, sag));
        let gap = lab.worst(1.5, |lab, _| lab.widest_hinge());
        assert_as_published("Bridges of 200 planks that sag by 0.3% or 1%", "gap, m", gap);
    }
}

#[test]
fn a_taut_bridge_holds_what_is_poured_on_it() {
    for preset in PRESETS {
        for (sag, mass) in [(0.0, 0.5), (0.002, 5.0), (0.01, 5.0)] {
            let (mut lab, test) =
                (Lab::loaded_bridge(preset, sag, mass), "300 balls of up to 5 kg poured on 20 taut planks");
            assert_as_published(test, "gap, m", lab.worst(1.5, |lab, _| lab.widest_hinge()));
            let books = lab.solver().energy_books();
            assert!(lab.solver().iterated_count() > 300 && books.imbalance < 0.0);
            assert_as_published(test, "imbalance against heat", books.imbalance / books.heat);
        }
    }
}

#[test]
fn balls_of_a_hundred_times_a_plank_do_not_tear_a_bridge() {
    for (preset, sag) in PRESETS.into_iter().flat_map(|preset| [(preset, 0.0), (preset, 0.03)]) {
        let mut lab = Lab::loaded_bridge(preset, sag, 100.0);
        let gap = lab.worst(1.5, |lab, _| lab.widest_hinge());
        assert_as_published("300 balls of 100 kg poured on 20 taut planks", "gap, m", gap);
        let lowest = -largest(lab.bodies()[20..].iter().map(|ball| -ball.position.y));
        assert!(lowest > -0.5, "a ball has sunk to {lowest} m");
    }
}

#[test]
fn a_bridge_that_is_giving_repeats_from_a_snapshot_on_any_threads() {
    let mut lab = Lab::loaded_bridge(Preset::Accurate, 0.0, 0.5);
    lab.run(0.35);
    lab.assert_repeats_on_any_threads(0.2);
}

#[test]
fn a_curtain_of_ropes_under_a_straight_one_comes_to_rest() {
    for preset in PRESETS {
        let (mut lab, rope) = (Lab::new(0.0, 0.0).with_preset(preset), LinkKind::Rope { length: PITCH });
        let mut above = lab.beaded_line(&joints(16, 0.0), rope);
        for row in 1..15 {
            let knots: Vec<_> =
                (1..16).map(|at| lab.add(ball(0.03, PITCH * f64::from(at), -PITCH * f64::from(row)))).collect();
            knots.windows(2).for_each(|ends| _ = lab.join(rope, ends[0], ends[1]));
            knots.iter().zip(&above).for_each(|(knot, above)| _ = lab.join(rope, *knot, *above));
            above = knots;
        }
        lab.run(0.3);
        let loss = lab.solver().energy_books().imbalance;
        assert_within("rise of the energy, against the loss", lab.gain_in(0.5) / loss, 1e-3);
    }
}

#[test]
fn a_chain_that_is_too_short_for_its_supports_stays_straight() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    let last = lab.plank_bridge(&joints(200, 1e-4))[200];
    lab.world().get_mut::<Link>(last).unwrap().b = Anchor::world(v(200.0 * PITCH + 0.5, 0.0));
    let tilt = lab.worst(1.0, |lab, _| largest(lab.bodies().iter().map(|plank| plank.angle.abs())));
    assert_within("tilt of a plank, rad", tilt, 1e-3);
}

#[test]
fn a_long_cantilever_is_rigid_at_either_preset() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.0, 0.0).with_preset(preset);
        let place = |index: usize| v((index / 2) as f64, (index % 2) as f64) * PITCH;
        let knots: Vec<_> = (0..300).map(place).map(|at| lab.add(ball(0.03, at.x, at.y))).collect();
        for (a, b) in (0..300).flat_map(|a| (a + 1..300.min(a + 3)).map(move |b| (a, b))) {
            lab.join(LinkKind::Rod { length: place(a).distance(place(b)) }, knots[a], knots[b]);
        }
        (0..2).for_each(|at| _ = lab.hinge(knots[at], None, place(at)));
        let sag = lab.worst(1.0, |lab, _| lab.body(knots[298]).position.y);
        assert_as_published("Cantilever truss, 150 times as long as deep, 1 s", "sag, m", sag);
    }
}

//! Linkages in large islands whose hinges lie on their stops, and other rows with bounds.

use physics_lab::physics::bodies::Motor;

use super::*;

/// Level planks of 1 kg with stops at every hinge, under 250 balls.
#[derive(Clone, Copy)]
struct Arm {
    planks: u32,
    pitch: f64,
    limit_deg: f64,
    ball_mass: f64,
    /// It is hinged at its far end too.
    is_bridge: bool,
}

const ARM: Arm = Arm { planks: 30, pitch: 0.3, limit_deg: 0.5, ball_mass: 0.5, is_bridge: false };

impl Arm {
    /// Returns the planks too.
    fn build(self, preset: Preset) -> (Lab, Vec<Entity>) {
        let (mut lab, mut planks) = (Lab::new(0.1, 0.5).with_preset(preset), Vec::new());
        let (pitch, limit) = (self.pitch, self.limit_deg.to_radians());
        for at in (0..self.planks).map(f64::from) {
            let plank = lab.add(block(pitch, 0.25 * pitch, (at + 0.5) * pitch, 0.0));
            let hinge = lab.hinge(plank, planks.last().copied(), v(at * pitch, 0.0));
            lab.world().get_mut::<Link>(hinge).unwrap().torsion.limits = Some([-limit, limit]);
            planks.push(plank);
        }
        if self.is_bridge {
            lab.hinge(planks[planks.len() - 1], None, v(f64::from(self.planks) * pitch, 0.0));
        }
        for at in 0..250 {
            let place =
                v(0.5 + f64::from(at % self.planks) + 0.1 * f64::from(at).sin(), 2.0 + f64::from(at / self.planks));
            lab.add(ball(0.25 * pitch, place.x * pitch, place.y * pitch).with_mass(self.ball_mass));
        }
        (lab, planks)
    }
}

#[test]
fn an_arm_on_its_stops_carries_a_heap_and_bends_by_their_sum() {
    let test = "250 balls of up to 8 kg poured on an arm of 30 planks with stops";
    let arms = [ARM, Arm { limit_deg: 0.05, ..ARM }, Arm { pitch: 0.05, ..ARM }, Arm { ball_mass: 8.0, ..ARM }];
    for (preset, arm) in PRESETS.into_iter().flat_map(|preset| arms.map(|arm| (preset, arm))) {
        let (mut lab, planks) = arm.build(preset);
        assert_as_published(test, "gap, against a plank", lab.worst(1.5, |lab, _| lab.widest_hinge()) / arm.pitch);
        let books = lab.solver().energy_books();
        assert!(lab.solver().iterated_count() > planks.len());
        assert_as_published(
            test,
            "angle of its tip, rad",
            lab.body(planks[29]).angle + 30.0 * arm.limit_deg.to_radians(),
        );
        assert_as_published(test, "imbalance against heat", books.imbalance / books.heat);
    }
}

#[test]
fn what_the_last_pass_of_the_contacts_drives_into_the_stops_is_heat() {
    let (mut imbalance, mut heat) = (0.0, 0.0);
    for ball_mass in [7.0, 9.0, 10.0] {
        let (mut lab, _) = Arm { ball_mass, ..ARM }.build(Preset::Fast);
        lab.run(1.5);
        let books = lab.solver().energy_books();
        (imbalance, heat) = (imbalance + books.imbalance, heat + books.heat);
    }
    // Position corrections can only add to it.
    assert!(imbalance > -2e-4 * heat, "{imbalance} J are missing beside {heat} J of heat");
}

#[test]
fn a_straight_bridge_that_its_stops_lock_stays_calm() {
    let test = "250 balls of up to 3 kg poured on straight bridges with stops";
    for preset in PRESETS {
        for (planks, limit_deg, ball_mass) in [(30, 0.5, 0.5), (30, 0.2, 1.0), (20, 1.0, 2.0), (15, 0.1, 3.0)] {
            let (mut lab, _) = Arm { planks, limit_deg, ball_mass, is_bridge: true, ..ARM }.build(preset);
            assert_as_published(test, "gap, m", lab.worst(1.0, |lab, _| lab.widest_hinge()));
            let books = lab.solver().energy_books();
            assert_as_published(test, "imbalance against heat", books.imbalance / books.heat);
        }
    }
}

#[test]
fn a_long_arm_stays_level_whatever_locks_its_hinges() {
    // Those that hold give less than 60,000 N·m.
    let (strong, lifted) = (1e7, Some([0.0, 0.5]));
    let (stalled, too_weak) = (Some(Motor::new(0.0, strong)), Some(Motor::new(1.0, 10.0)));
    for (motor, friction_torque, limits) in [
        (None, strong, None),
        (None, 0.0, lifted),
        (stalled, 0.0, None),
        (None, 100.0, lifted),
        (too_weak, strong, None),
        (too_weak, strong, lifted),
    ] {
        let (mut lab, mut last, mut hinges) = (Lab::new(0.0, 0.0), None, Vec::new());
        for at in (0..200).map(f64::from) {
            let bar = lab.add(block(0.3, 0.05, (at + 0.5) * 0.3, 0.0));
            hinges.push(lab.hinge(bar, last.replace(bar), v(at * 0.3, 0.0)));
            let mut link = lab.world().get_mut::<Link>(hinges[hinges.len() - 1]).unwrap();
            (link.kind, link.torsion.friction_torque, link.torsion.limits) =
                (LinkKind::Hinge { motor }, friction_torque, limits);
        }
        lab.run(0.5);
        assert_eq!(lab.solver().iterated_count(), 200);
        let test = "Arm of 200 bars that brakes, motors or stops hold level, 0.5 s";
        assert_as_published(test, "sag, m", lab.body(last.unwrap()).position.y);
        assert_as_published(test, "moment at its root", lab.state(hinges[0]).torque / (200.0 * G * 30.0) - 1.0);
    }
}

#[test]
fn a_long_line_of_ropes_takes_its_load_in_the_first_step() {
    for preset in PRESETS {
        let (mut lab, rope) = (Lab::new(0.0, 0.0).with_preset(preset), LinkKind::Rope { length: 0.5 });
        let beads: Vec<_> = (1..=600).map(|at| lab.add(ball(0.03, 0.0, -0.5 * f64::from(at)))).collect();
        beads.windows(2).for_each(|ends| _ = lab.join(rope, ends[0], ends[1]));
        let top = lab.hang(rope, beads[0], DVec2::ZERO);
        lab.run(1.0 / 120.0);
        assert_eq!(lab.solver().iterated_count(), beads.len());
        assert_within("tension", lab.state(top).tension / (600.0 * G) - 1.0, 1e-3);
    }
}

//! Drives and motors that move large islands.

use physics_lab::physics::{
    Id,
    bodies::{Course, Drive, ForceState, Motor},
};

use super::*;

fn position(formula: &str) -> Course {
    Course::Position(formula.into())
}

fn velocity(formula: &str) -> Course {
    Course::Velocity(formula.into())
}

impl Lab {
    fn drive(&mut self, body: Entity, courses: [Course; 3]) -> Entity {
        let id = *self.world().get::<Id>(body).unwrap();
        self.world().spawn(Drive::new(id, courses)).id()
    }

    fn drive_state(&self, drive: Entity) -> ForceState {
        *self.app.world().get(drive).unwrap()
    }

    /// Joins two bodies at the centre of the first.
    fn weld_on(&mut self, a: Entity, b: Entity) -> Entity {
        let on_b = Anchor::on(b, self.body(b).to_local(self.body(a).position));
        let angle = self.body(a).angle - self.body(b).angle;
        self.link(LinkKind::Weld { angle }, Anchor::on(a, DVec2::ZERO), on_b)
    }

    /// The body itself, or a new one of 1 g that is welded on below it, with the weld.
    fn leader_of(&mut self, body: Entity, is_welded: bool) -> (Entity, Option<Entity>) {
        if !is_welded {
            return (body, None);
        }
        let leader = self.add(ball(0.01, self.body(body).position.x, -1.0).with_mass(0.001));
        (leader, Some(self.weld_on(body, leader)))
    }

    /// Two tiles of balls without friction, on a tray whose centre is 1 m left of theirs.
    fn loaded_tray(mass: f64, preset: Preset) -> (Self, Entity) {
        let mut lab = Self::heap(150, 1200, 0.1).with_preset(preset);
        lab.properties().friction = 0.0;
        lab.environment().walls = Some(Walls::new(v(0.0, -5.0), v(19.57, 50.0)));
        let tray = lab.add(block(24.0, 0.1, 8.785, -0.05).with_mass(mass));
        (lab, tray)
    }

    /// A paddle of 1.2 m that turns at 3 rad/s in a heap.
    fn stirred(mass: f64, preset: Preset) -> (Self, Entity) {
        let mut lab = Self::new(0.3, 0.5).with_walls(3.0, 9.0).with_preset(preset);
        for index in 0..500 {
            let (x, y) = (0.1 + 0.125 * f64::from(index % 23), 0.1 + 0.125 * f64::from(index / 23));
            if (x - 1.5).abs() > 0.7 || (y - 1.0).abs() > 0.12 {
                lab.add(ball(0.04 + 0.01 * f64::from(index * index % 7 % 3), x + 0.003 * f64::from(index).sin(), y));
            }
        }
        let paddle = lab.add(block(1.2, 0.1, 1.5, 1.0).with_mass(mass).with_spin(3.0));
        (lab, paddle)
    }
}

#[test]
fn a_lift_of_a_gram_raises_a_heap_with_the_force_and_the_torque_that_it_takes() {
    let cases = [(Preset::Accurate, false), (Preset::Fast, false), (Preset::Accurate, true), (Preset::Fast, true)];
    let errors = cases.map(|(preset, is_welded)| {
        let (mut lab, tray) = Lab::loaded_tray(0.001, preset);
        let (leader, weld) = lab.leader_of(tray, is_welded);
        let drive = lab.drive(leader, [Course::Held, Course::Acceleration("2".into()), Course::Held]);
        lab.run(1.5);
        // Of the balls: the momentum upwards, and the angular momentum that this makes about the tray's centre line.
        let momenta = |lab: &mut Lab| {
            let balls = lab.bodies().into_iter().take(1200);
            balls.map(|it| v(1.0, it.position.x - 8.785) * it.velocity.y).sum::<DVec2>()
        };
        let (before, mut given, mut of_weld) = (momenta(&mut lab), DVec2::ZERO, 0.0);
        let mut of_weights = DVec2::ZERO;
        lab.watch(0.5, |lab, _| {
            given += v(lab.drive_state(drive).force.y, lab.drive_state(drive).torque) / 120.0;
            of_weld += weld.map_or(lab.drive_state(drive).force.y, |weld| lab.state(weld).force.y) / 120.0;
            of_weights +=
                lab.bodies()[..1200].iter().map(|it| v(1.0, it.position.x - 8.785) * G / 120.0).sum::<DVec2>();
        });
        assert_eq!(lab.solver().iterated_count(), 1201 + usize::from(is_welded));
        assert_within("height of the tray, m", lab.body(tray).position.y + 0.05 - 4.0, 1e-6);
        assert!(lab.bodies()[..1200].iter().all(|it| it.position.y > 4.03));
        let taken = momenta(&mut lab) - before + of_weights;
        // The walls push sideways, which turns the heap a little.
        assert_within("torque", given.y / taken.y - 1.0, 0.01);
        let books = lab.solver().energy_books();
        [largest([given.x, of_weld].map(|it| (it / taken.x - 1.0).abs())), (books.imbalance / books.work).abs()]
    });
    let test = "1,200 balls on a driven lift of 1 g";
    assert_as_published(test, "its force", largest(errors.map(|it| it[0])));
    assert_as_published(test, "imbalance against work", largest(errors.map(|it| it[1])));
}

#[test]
fn the_mass_of_a_driven_body_changes_nothing_for_what_it_stirs() {
    let [light, heavy] = [0.25, 64.0].map(|mass| {
        let (mut lab, paddle) = Lab::stirred(mass, Preset::Accurate);
        lab.drive(paddle, [Course::Held, Course::Held, velocity("3")]);
        lab.run(1.0);
        assert_within("angle, rad", lab.body(paddle).angle - 3.0, 1e-12);
        lab.bodies().iter().map(|body| body.position).collect::<Vec<_>>()
    });
    assert!(light == heavy);
}

#[test]
fn the_forces_on_driven_bodies_add_up_and_their_runs_repeat() {
    for (preset, is_welded) in [(Preset::Fast, false), (Preset::Accurate, true)] {
        let (mut lab, tray) = Lab::loaded_tray(300.0, preset);
        (lab.properties().friction, lab.properties().restitution) = (0.5, 0.4);
        lab.edit(tray).force = v(500.0, 900.0);
        let post = lab.add(block(0.05, 1.0, 19.5, 0.5).with_mass(100.0));
        if is_welded {
            lab.weld_on(post, tray);
        } else {
            lab.drive(post, [velocity("-2*(t > 0.4)"), Course::Held, position("0.1*t^2")]);
        }
        lab.drive(tray, [position("8.785 - 0.1*t^2"), velocity("0.5*sin(20*t)"), velocity("0.01*sin(9*t)")]);
        lab.run(0.1);
        assert_within("forces against m·a", lab.force_imbalance(&[tray, post], 0.5), 1e-5);
        lab.assert_repeats_on_any_threads(0.2);
    }
}

#[test]
fn a_jump_of_a_drive_is_an_impact_on_what_rests_on_it_in_a_large_island() {
    for (preset, is_welded) in [(Preset::Accurate, false), (Preset::Fast, false), (Preset::Accurate, true)] {
        let mut lab = Lab::new(0.5, 0.0).with_preset(preset);
        let tray = lab.add(block(250.0, 0.1, 120.0, -0.05));
        let balls: Vec<_> = (0..1200).map(|index| lab.add(ball(0.05, 0.2 * f64::from(index), 0.05))).collect();
        let leader = lab.leader_of(tray, is_welded).0;
        let drive = lab.drive(leader, [Course::Held, velocity("2*(t > 0.25)"), Course::Held]);
        lab.run(0.35);
        assert_eq!(lab.solver().iterated_count(), 1201 + usize::from(is_welded));
        assert_within("height of the tray, m", lab.body(tray).position.y + 0.05 - 0.2, 1e-6);
        // The tray carries them through the substep of its jump.
        let carried = 1.001 * G / 480.0;
        let misses = balls.iter().map(|it| (lab.body(*it).velocity.y - (3.0 - G * 0.1)).abs());
        assert_within("speed, m/s", largest(misses), carried);
        let books = lab.solver().energy_books();
        assert_within("heat of each, J", books.heat / 1200.0 - 2.0 * (1.0 - 0.25), 2.0 * carried);
        assert_within("imbalance", books.imbalance / books.work, 1e-4);
        assert_within("work of the drive", lab.drive_state(drive).work / books.work - 1.0, 1e-9);
    }
}

#[test]
fn a_slow_piston_heats_a_gas_along_its_adiabat() {
    let mut lab = Lab::new(1.0, 0.0).weightless().with_walls(9.0, 4.0);
    for index in 0..800 {
        let (x, y) = (0.1 + 0.2 * f64::from(index % 40), 0.1 + 0.2 * f64::from(index / 40));
        lab.add(ball(0.01, x, y).with_velocity(DVec2::from_angle(2.4 * f64::from(index)) * 8.0));
    }
    let piston = lab.add(block(0.2, 5.0, 8.1, 2.0).with_mass(0.001));
    lab.drive(piston, [velocity("-0.4"), Course::Held, Course::Held]);
    let before = lab.energy();
    lab.run(10.0);
    // In two dimensions E·A is constant, where each disc takes twice its own area from A, and its radius from the walls.
    let room = |length: f64| (length - 0.02) * 3.98 - 800.0 * 2.0 * std::f64::consts::PI * 1e-4;
    let test = "Gas of 800 discs under a driven piston";
    assert_as_published(test, "energy on the adiabat", lab.energy() / before * room(4.0) / room(8.0) - 1.0);
    let books = lab.solver().energy_books();
    assert_as_published(test, "imbalance against work", books.imbalance / books.work);
}

#[test]
fn a_strong_motor_stirs_a_heap_on_time_and_a_weak_one_stalls() {
    let turned = |mass: f64, torque: f64, preset: Preset| {
        let (mut lab, paddle) = Lab::stirred(mass, preset);
        let hinge = lab.hinge(paddle, None, v(1.5, 1.0));
        lab.world().get_mut::<Link>(hinge).unwrap().kind = LinkKind::Hinge { motor: Some(Motor::new(3.0, torque)) };
        assert!(lab.worst(2.0, |lab, _| lab.state(hinge).torque) <= torque * (1.0 + 1e-9));
        lab.body(paddle).angle
    };
    let cases = [(12.0, Preset::Accurate), (1.0, Preset::Accurate), (12.0, Preset::Fast), (1.0, Preset::Fast)];
    let lags = cases.map(|(mass, preset)| (turned(mass, 1e7, preset) / 6.0 - 1.0).abs());
    assert_as_published("Motor that stirs 480 balls with a paddle of 1 or 12 kg", "angle", largest(lags));
    assert!(turned(12.0, 5.0, Preset::Accurate) < 3.0);
}

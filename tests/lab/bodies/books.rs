//! Work and heat are measured where they arise, and the imbalance shows what they do not explain.

use physics_lab::physics::bodies::{EnergyBooks, Grab, Grip, Motor, PairOverride};

use super::*;

fn books(lab: &Lab) -> EnergyBooks {
    lab.solver().energy_books()
}

#[test]
fn friction_and_bounces_make_heat_and_a_force_does_work() {
    let mut lab = Lab::new(0.5, 0.25).with_floor();
    lab.add(block(0.8, 0.2, 0.0, 0.1).with_mass(2.0).with_velocity(v(3.0, 0.0)));
    lab.add(ball(0.1, -5.0, 1.1));
    let pushed = lab.add(ball(0.1, 0.0, 5.0));
    lab.edit(pushed).force = v(1.0, G);
    lab.run(4.0);
    assert_within("heat", books(&lab).heat / (9.0 + G) - 1.0, 1e-9);
    assert_within("work", books(&lab).work / 8.0 - 1.0, 1e-9);
    assert_within("imbalance, J", books(&lab).imbalance, 1e-9);
}

#[test]
fn drag_dampers_and_a_snapping_rope_make_heat() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    let [slowed, damped, jerked] =
        [(0.0, 2.0), (5.0, 3.0), (10.0, 4.0)].map(|(y, speed)| lab.add(ball(0.1, 1.0, y).with_velocity(v(speed, 0.0))));
    lab.edit(slowed).linear_drag = Some(3.0);
    lab.hang(LinkKind::Spring { length: 1.0, stiffness: 100.0, damping: 6.0 }, damped, v(0.0, 5.0));
    lab.hang(LinkKind::Rope { length: 2.0 }, jerked, v(0.0, 10.0));
    lab.run(8.0);
    assert_within("heat", books(&lab).heat / (2.0 + 4.5 + 8.0) - 1.0, 1e-8);
    assert_eq!(books(&lab).work.abs().max(1e-12), 1e-12);
}

#[test]
fn motors_the_hand_and_edits_do_work() {
    let mut lab = Lab::new(0.0, 0.0);
    let wheel = lab.add(ball(1.0, 0.0, 0.0).with_mass(2.0));
    lab.link(
        LinkKind::Hinge { motor: Some(Motor::new(6.0, 10.0)) },
        Anchor::on(wheel, DVec2::ZERO),
        Anchor::world(DVec2::ZERO),
    );
    lab.run(1.0);
    assert_within("a motor's work", books(&lab).work / 18.0 - 1.0, 1e-9);

    let before = lab.energy();
    let held = lab.add(ball(0.1, 5.0, 2.0).with_velocity(v(1.0, 0.0)));
    lab.world().insert_resource(Grab(Some(Grip::new(held, v(0.05, 0.0), v(6.0, 4.0)))));
    lab.run(0.5);
    lab.environment().gravity = v(0.0, -3.0);
    lab.edit(held).velocity.x += 2.0;
    lab.run(0.5);
    let gained = lab.energy() - before;
    assert_within("the work of the hand and of edits", (books(&lab).work - 18.0) / gained - 1.0, 1e-9);
    assert_eq!(books(&lab).heat, 0.0);
}

#[test]
fn lifting_a_body_out_of_an_overlap_is_an_imbalance_and_is_laid_at_its_door() {
    let mut lab = Lab::new(0.0, 0.5).with_floor();
    let sunk = lab.add(block(0.4, 0.4, 0.0, 0.1));
    lab.add(block(0.4, 0.4, 3.0, 0.2));
    lab.run(1.0);
    assert_within("imbalance", books(&lab).imbalance / (0.1 * G) - 1.0, 2e-3);
    let blamed: Vec<_> = lab.solver().energy_errors().filter(|(_, error)| error.abs() > 1e-6).collect();
    assert!(
        matches!(blamed[..], [(body, error)] if body == sunk && (error / books(&lab).imbalance - 1.0).abs() < 1e-4)
    );
}

#[test]
fn the_books_of_a_heap_close_nearly() {
    for (preset, name) in [(Preset::Accurate, "accurate"), (Preset::Fast, "fast")] {
        let mut lab = Lab::heap(20, 400, 0.3);
        *lab.settings() = preset.into();
        lab.settings().sleep = false;
        lab.run(3.0);
        assert!(lab.solver().iterated_count() > 300);
        let test = format!("Heap of 400 balls at `{name}`");
        assert_as_published(&test, "imbalance against heat", books(&lab).imbalance / books(&lab).heat);
    }
}

#[test]
fn what_a_drag_takes_within_one_substep_in_a_large_scene_is_heat() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    lab.environment().linear_drag = 2000.0;
    for index in 0..300 {
        lab.add(ball(0.1, f64::from(index % 20), f64::from(index / 20)).with_velocity(v(2.0, 0.0)));
    }
    lab.run(0.1);
    assert_eq!(lab.solver().iterated_count(), 300);
    assert_within("heat", books(&lab).heat / 600.0 - 1.0, 1e-5);
}

#[test]
fn what_sticky_balls_lose_in_a_large_scene_is_heat() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    lab.properties().sticky = true;
    let (speed, offset) = (2.0, 0.12);
    for pair in 0..200 {
        let at = v(f64::from(pair % 20), f64::from(pair / 20)) * 3.0;
        lab.add(ball(0.1, at.x, at.y).with_velocity(v(speed, 0.0)));
        lab.add(ball(0.1, at.x + 0.3, at.y + offset).with_velocity(v(-speed, 0.0)));
    }
    lab.run(0.2);
    assert_eq!(lab.solver().iterated_count(), 400);
    // Each pair keeps only its angular momentum, m·v·offset, with I = 2·(3/2)·m·r².
    let lost = 200.0 * (speed * speed - (speed * offset).powi(2) / (2.0 * 0.03));
    assert_within("heat", books(&lab).heat / lost - 1.0, 2e-3);
    assert_within("imbalance against heat", books(&lab).imbalance / lost, 1e-4);
}

#[test]
fn the_ideal_material_loses_nothing_on_wood_unless_a_pair_says_so() {
    let mut lab = Lab::new(0.0, 0.0);
    lab.world().spawn((block(200.0, 1.0, 0.0, -0.5), Material::WOOD, Static));
    let rolling = ball(0.1, 0.0, 0.1).with_velocity(v(2.0, 0.0)).with_spin(-5.0);
    let bodies = [rolling, ball(0.1, -5.0, 1.0), block(0.4, 0.2, 20.0, 0.1).with_velocity(v(2.0, 0.0))];
    let [.., slider] = bodies.map(|body| lab.world().spawn((body, Material::IDEAL)).id());
    let start = lab.energy();
    assert_within("energy", lab.worst(3.0, |lab, _| lab.energy() / start - 1.0), 1e-9);

    let mut exact = PairOverride::default();
    exact.friction = Some(0.1);
    lab.world().resource_mut::<Materials>().set_pair(Material::IDEAL, Material::WOOD, exact);
    lab.run(1.0);
    assert_within("speed, m/s", lab.body(slider).velocity.x - (2.0 - 0.1 * G), 1e-9);
}

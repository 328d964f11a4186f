//! Classroom machines, built on a small laptop's screen with the mouse alone. Each call is one action.

use super::*;
use crate::physics::bodies::{LinkKind, LinkState};

fn laptop() -> Harness {
    let mut lab = Harness::open("empty");
    lab.resize(1366, 768);
    lab
}

#[test]
fn a_cradle_in_nine_actions_hands_the_swing_on() {
    let mut lab = laptop();
    lab.take("● hardened steel").click_on([-1.0, 1.0]).take("Rod").drag([-1.0, 1.0], [-0.96, 4.0]);
    lab.menu_on([-1.1, 0.9]).take_top("Repeat").take_top("5").drag([-1.0, 1.0], [-2.5, 1.4]).take("⏵ Play");
    let height = |lab: &mut Harness, name| lab.named::<Body>(name).position.y - lab.named::<Body>("ball3").position.y;
    let lifted = height(lab.take("⏸ Pause").take("↺ Restart"), "ball1");
    lab.play(1.77);
    assert!(lifted > 0.3 && height(&mut lab, "ball5") > 0.9 * lifted, "{lifted} {}", height(&mut lab, "ball5"));
    assert!(["ball1", "ball2", "ball4"].iter().all(|name| height(&mut lab, name).abs() < 0.002));
}

#[test]
fn a_slope_with_a_pulley_in_ten_actions_has_the_textbooks_acceleration() {
    let mut lab = laptop();
    lab.take("Wedge").drag([-3.0, 0.0], [1.0, 2.1]).enter("Slope", "30");
    lab.take("Box").drag([-1.8, 1.3], [-1.2, 0.9]).drag([1.3, 1.4], [1.9, 0.6]);
    let [block, weight] = ["box1", "box2"].map(|name| lab.named::<Body>(name));
    lab.take("Pulley").drag(block.position.into(), weight.position.into());
    let LinkKind::Pulley { a_over, b_over, .. } = lab.named::<Link>("pulley1").kind else { panic!() };
    assert!((block.angle.to_degrees() - 30.0).abs() < 1e-9 && b_over.x == weight.position.x);
    assert!(((a_over - block.position).to_angle() - block.angle).abs() < 1e-9);

    let (m, hanging) = (block.mass_at(700.0), weight.mass_at(700.0));
    let theory = 9.81 * (hanging - m * (0.5 + 0.4 * 0.75_f64.sqrt())) / (hanging + m);
    assert!((lab.play(0.5).named::<Body>("box2").velocity.y / (-0.5 * theory) - 1.0).abs() < 1e-4);
    assert!((lab.named::<LinkState>("pulley1").tension / (hanging * (9.81 - theory)) - 1.0).abs() < 1e-3);
}

#[test]
fn a_car_on_the_arrow_keys_crosses_a_bridge_of_hinged_planks() {
    let mut lab = laptop();
    lab.take("Platform").drag([-4.2, 1.0], [-1.5, 1.0]).drag([1.7, 1.0], [4.2, 1.0]);
    lab.take("Box").drag([-1.5, 1.0], [-1.1, 0.85]);
    let plank = lab.named::<Body>("box1").position;
    lab.menu_on(plank.into()).take_top("Repeat").take_top("Hinge them together").take_top("8");
    lab.take("Hinge").click_on([-1.5, plank.y]).click_on([1.7, plank.y]);
    lab.take("Parts").take("Car").click_on([-3.0, 1.3]);
    assert!((lab.named::<Body>("wheel1").position.y - 1.22).abs() < 1e-9);
    lab.take("⏵ Play").frames(20);
    assert!(lab.named::<Body>("car").position.x < -2.9);
    lab.key(KeyCode::ArrowRight, ButtonState::Pressed).frames(52);
    let car = lab.named::<Body>("car");
    assert!(car.position.x > 2.0 && car.position.y > 1.3 && car.angle.abs() < 0.2, "{car:?}");
}

#[test]
fn wheels_that_reach_into_a_chassis_drive_it_on_the_arrow_keys() {
    let mut lab = laptop();
    lab.take("Add a floor")
        .take("Box")
        .drag([-3.0, 0.75], [-1.2, 0.35])
        .take("Ball")
        .click_on([-2.7, 0.28])
        .click_on([-1.5, 0.28]);
    lab.take("Motor").click_on([-2.7, 0.25]).click_on([-1.5, 0.25]).menu_on([-2.1, 0.6]).take_top("Drive with ← and →");
    lab.take("⏵ Play").key(KeyCode::ArrowRight, ButtonState::Pressed).frames(30);
    let body = lab.named::<Body>("box1");
    assert!(body.velocity.x > 1.5 && body.angle.abs() < 0.01, "{body:?}");
}

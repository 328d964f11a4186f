use super::*;
use crate::physics::bodies::{Forces, LinkKind, Shape};

#[test]
fn every_link_tool_makes_its_link() {
    let mut lab = bench();
    lab.click_on([0.0, 1.0]).click_on([2.0, 1.0]);
    lab.take("Rod").drag([0.05, 1.05], [2.0, 1.0]);
    lab.take("Rope").click_on([0.0, 4.0]).click_on([0.0, 1.0]);
    lab.take("Spring").drag([2.0, 1.0], [2.0, 2.5]);
    lab.take("Pulley").drag([0.0, 1.0], [2.0, 1.0]);
    lab.take("Motor").click_on([2.0, 1.0]).take("Hinge").click_on([0.0, 1.0]);
    assert_eq!(lab.named::<Link>("rod1").kind, LinkKind::Rod { length: 2.0 });
    assert_eq!(lab.named::<Link>("rope1").kind, LinkKind::Rope { length: 3.0 });
    assert!(matches!(lab.named::<Link>("spring1").kind, LinkKind::Spring { length: 1.5, .. }));
    assert!(matches!(lab.named::<Link>("pulley1").kind, LinkKind::Pulley { .. }));
    assert_eq!(lab.named::<Link>("hinge1").b.at, DVec2::Y);
    assert!(matches!(lab.named::<Link>("motor1").kind, LinkKind::Hinge { motor: Some(_) }));
    lab.take("Erase").drag([-1.0, 3.5], [1.0, 3.5]);
    assert_eq!((lab.count::<Link>(), lab.count::<Body>()), (5, 2));
}

#[test]
fn a_polygon_may_be_concave_but_may_not_cross_itself() {
    let mut lab = bench();
    lab.take("Polygon").click_on([0.0, 0.0]).click_on([3.0, 0.0]).click_on([3.0, 3.0]).click_on([0.0, 0.0]);
    let triangle = lab.named::<Body>("polygon1");
    assert_eq!((triangle.shape.area(), triangle.position), (4.5, DVec2::new(2.0, 1.0)));
    for corner in [[-3.0, 1.0], [-1.0, 3.0], [-1.0, 1.0], [-3.0, 3.0], [-3.0, 1.0]] {
        lab.click_on(corner);
    }
    assert!(lab.frames(2).shows("crosses itself"));
    for corner in [[-3.0, 1.0], [-1.0, 1.0], [-2.5, 1.5], [-3.0, 3.0], [-3.0, 1.0]] {
        lab.click_on(corner);
    }
    assert_eq!(lab.count::<Body>(), 3);
    assert!(lab.take("Select").click_on([1.0, 4.0]).click_on([-2.9, 2.0]).frames(2).shows("One body"));
    assert_eq!(lab.take("Erase").click_on([-2.9, 2.0]).count::<Body>(), 1);
}

#[test]
fn escape_takes_a_drag_back_and_does_not_quit() {
    let mut lab = bench();
    lab.click_on([0.0, 1.0]).press(&[KeyCode::KeyG]).press(&[KeyCode::Space]).take("Select");
    lab.hold(MouseButton::Left, [0.0, 1.0], [1.0, 2.0]).hover([2.0, 2.0]);
    assert_eq!(lab.named::<Body>("ball1").position, DVec2::splat(2.0));
    lab.press(&[KeyCode::Escape]).release(MouseButton::Left);
    assert_eq!(lab.named::<Body>("ball1").position, DVec2::Y);
    assert!(!lab.world().resource::<Playback>().paused && lab.app.should_exit().is_none() && !lab.shows("Save"));
}

#[test]
fn a_framed_group_moves_turns_and_is_duplicated() {
    let mut lab = bench();
    lab.click_on([-2.0, 1.0]).click_on([0.0, 1.0]).take("Select").drag([-3.0, 0.0], [1.0, 2.0]);
    lab.drag([0.0, 1.0], [0.0, 2.0]);
    (0..6).for_each(|_| _ = lab.press(&[KeyCode::KeyQ]));
    lab.press(&[KeyCode::ControlLeft, KeyCode::KeyD]);
    for (name, expected) in [("ball1", [-1.0, 1.0]), ("ball2", [-1.0, 3.0]), ("ball4", [0.0, 3.0])] {
        assert!(lab.named::<Body>(name).position.distance(expected.into()) < 1e-9, "{name}");
    }
    assert_eq!(lab.press(&[KeyCode::Delete]).count::<Body>(), 2);
}

#[test]
fn the_velocity_handle_aims_and_the_ruler_reads() {
    let mut lab = bench();
    lab.click_on([0.0, 1.0]).take("Select");
    let handle = lab.find("v").center();
    let handle = lab.world().resource::<View2d>().to_world(handle);
    lab.drag(handle.into(), [1.0, 3.0]);
    assert_eq!(lab.named::<Body>("ball1").velocity, DVec2::new(4.0, 8.0));
    assert!(lab.take("Ruler").drag([0.0, 1.0], [2.0, 2.5]).shows("2.5 m at 36.9°"));
}

#[test]
fn a_pendulum_is_drawn_and_typed() {
    let mut lab = bench();
    lab.take("Moon").click_on([0.0, 1.0]).take("Rod").drag([0.0, 1.0], [0.0, 4.0]);
    lab.enter("Length", "2,0").enter("Release angle", "10");
    let (sin, cos) = 10_f64.to_radians().sin_cos();
    assert!(lab.named::<Body>("ball1").position.distance(DVec2::new(2.0 * sin, 4.0 - 2.0 * cos)) < 1e-12);
    assert!(lab.enter("Length", "-1").shows("was not used"));
    assert_eq!(lab.named::<Link>("rod1").kind, LinkKind::Rod { length: 2.0 });
}

#[test]
fn a_typed_push_and_a_typed_friction_balance_in_the_arrows() {
    let mut lab = bench();
    lab.take("Platform").drag([-3.5, 0.0], [3.5, 0.0]).take("Box").drag([-3.0, 0.0], [-2.0, 0.5]);
    assert_eq!(lab.named::<Body>("box1").shape, Shape::Box(DVec2::new(1.0, 0.5)));
    lab.enter("Mass", "10").enter("Velocity x, y", "1").enter("Force x, y", "19,62").enter("Friction", "0.2");
    lab.press(&[KeyCode::Space]).frames(20);
    for label in ["Applied 19.62 N", "Friction of platform1 19.62 N", "Normal force of platform1 98.1 N", "Sum 0 N"] {
        assert!(lab.shows(label), "{label}");
    }
    assert!(lab.named::<Forces>("box1").net().length() < 0.005);
    assert!((lab.named::<Body>("box1").velocity.x - 1.0).abs() < 1e-3);
}

use bevy::input::{
    mouse::{MouseScrollUnit, MouseWheel},
    touch::TouchPhase,
};

use super::*;
use crate::physics::bodies::{Environment, Grab, Material, Shape, Static};

#[test]
fn clicks_keys_and_the_wheel_add_and_remove_balls() {
    let mut lab = bench();
    let (unit, window, phase) = (MouseScrollUnit::Line, Entity::PLACEHOLDER, TouchPhase::Moved);
    lab.click_on([0.0, 1.0]).press(&[KeyCode::Digit3]).send(MouseWheel { unit, x: 0.0, y: 2.0, window, phase });
    lab.click_on([1.0, 1.0]).hover([2.0, 1.0]).press(&[KeyCode::KeyB]);
    assert_eq!(lab.named::<Body>("ball1"), Body::new(Shape::Circle(0.25), DVec2::Y));
    assert_eq!(lab.named::<Body>("ball2").shape, Shape::Circle(0.31));
    assert_eq!(lab.named::<Material>("ball2"), Material::STEEL);
    assert_eq!((lab.named::<Body>("peg1").position.x, lab.count::<Static>()), (2.0, 1));

    lab.hover([1.0, 1.0]).button(MouseButton::Middle, ButtonState::Pressed).release(MouseButton::Middle);
    assert_eq!(lab.count::<Body>(), 2);
    lab.hold(MouseButton::Middle, [0.0, 1.0], [1.0, 2.0]).release(MouseButton::Middle);
    assert_eq!(lab.count::<Body>(), 2, "a middle drag pans, and deletes nothing");
    assert_eq!(lab.press(&[KeyCode::KeyC]).count::<Body>(), 1);
    assert_eq!(lab.press(&[KeyCode::ControlLeft, KeyCode::KeyZ]).count::<Body>(), 2);
}

#[test]
fn a_click_on_the_panel_or_out_of_a_menu_adds_nothing() {
    let mut lab = bench();
    lab.take("Moon").take("Measure").take("View").click_on([2.0, 1.0]);
    assert_eq!(lab.count::<Body>(), 0);
    assert_eq!(lab.world().resource::<Environment>().gravity.y, -1.62);
    assert_eq!(lab.take("Pour").count::<Body>(), 40);
}

#[test]
fn the_right_button_and_the_throw_tool_both_throw() {
    for (tool, button) in [("Ball", MouseButton::Right), ("Throw", MouseButton::Left)] {
        let mut lab = bench();
        lab.click_on([0.0, 1.0]).press(&[KeyCode::KeyG]).take(tool).hold(button, [0.0, 1.0], [3.0, 1.0]).frames(3);
        assert_eq!(lab.named::<Body>("ball1").velocity, DVec2::ZERO, "paused, the spring waits for a step");
        lab.press(&[KeyCode::KeyN]).frames(1).release(button);
        let velocity = lab.named::<Body>("ball1").velocity;
        assert!(velocity.x > 0.1 && velocity.y.abs() < 0.01 * velocity.x, "{velocity}");
        assert_eq!(lab.world().resource::<Grab>().0, None);
    }
}

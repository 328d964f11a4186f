//! Selecting, copying, resizing and the ways out of a tool.

use KeyCode::*;

use super::*;
use crate::{
    edit::Selection,
    physics::bodies::{LinkKind, Shape, TextLabel},
    ui::bodies::{drawer::Ready, tool::Tool},
};

#[test]
fn every_ready_part_lands_on_the_floor_and_runs_soundly() {
    for tool in Tool::FAMILIES[2].1.iter().filter(|tool| **tool != Tool::Ready(Ready::Floor)) {
        let mut lab = bench();
        lab.take("Add a floor").take("Parts").take(&tool.name().to_string()).click_on([0.0, 2.0]);
        assert!(lab.count::<Link>() > 0 && !lab.shows("Add a floor"), "{tool:?}");
        assert!(crate::measure::traps::traps(lab.world()).is_empty(), "{tool:?}");
        assert!(lab.play(2.0).frames(2).shows(&crate::text::t!("balance-closes").to_string()), "{tool:?}");
    }
}

#[test]
fn a_framed_car_has_its_links_and_they_are_edited_together() {
    let mut lab = bench();
    lab.resize(1280, 1400)
        .take("Parts")
        .take("Car")
        .click_on([0.0, 1.0])
        .click_on([3.0, 3.0])
        .drag([-2.0, 0.0], [2.0, 2.0]);
    assert!(lab.frames(2).shows("Links: 2") && lab.shows("≠") && !lab.shows("Weight"));
    lab.take("↺ Counter-clockwise");
    for name in ["motor1", "motor2"] {
        assert!(matches!(lab.named::<Link>(name).kind, LinkKind::Hinge { motor: Some(it) } if it.speed == 12.0));
    }
    assert_eq!(lab.press(&[KeyC]).count::<Body>(), 3);
}

#[test]
fn what_is_cut_is_pasted_at_the_pointer_in_another_scene() {
    let mut lab = bench();
    lab.click_on([0.0, 1.0]).take("Rod").drag([0.0, 1.0], [0.0, 3.0]).menu_on([0.1, 0.9]).take("Cut");
    assert_eq!(lab.count::<Body>(), 0);
    crate::edit::open(lab.world(), crate::scene::Scene::load("empty").unwrap());
    lab.frames(2).hover([2.0, 2.0]).press(&[ControlLeft, KeyV]).frames(1);
    assert_eq!((lab.named::<Body>("ball1").position.x, lab.named::<Link>("rod1").b.at.x), (2.0, 2.0));
}

#[test]
fn a_formula_that_cannot_go_along_is_named() {
    for (part, keys, is_named) in [
        ("[[force]]\non = 'bob'\nfx = 'sin(t)'", &[KeyM][..], true),
        ("[[force]]\non = 'bob'\nfx = '2'", &[KeyM], false),
        ("[[drive]]\nbody = 'bob'\nx = 'sin(t)'", &[ControlLeft, KeyD], true),
        ("[[drive]]\nbody = 'bob'\nvx = 'sin(t)'", &[ControlLeft, KeyD], false),
    ] {
        let text = format!(
            "format = 1\nkind = 'bodies'\npaused = true\n[[body]]\nname = 'bob'\ncircle = 0.2\nposition = [0, 1]\n{part}\nname = 'push'"
        );
        let mut lab = bench();
        crate::edit::open(lab.world(), crate::scene::Scene::parse(&text).unwrap());
        lab.frames(2).press(&[ControlLeft, KeyA]).press(keys).frames(2);
        assert_eq!(lab.shows("The formulas of push"), is_named, "{part}");
    }
}

#[test]
fn handles_stretch_a_box_and_carry_a_pendulum_with_its_anchor() {
    let mut lab = bench();
    lab.take("Box").drag([0.0, 1.0], [1.0, 2.0]).take("Select").drag([1.06, 1.5], [2.06, 1.5]);
    assert_eq!(lab.named::<Body>("box1"), Body::new(Shape::Box(DVec2::new(2.0, 1.0)), DVec2::new(1.0, 1.5)));
    lab.take("Rope").drag([1.0, 1.5], [1.0, 4.0]).take("Select").click_on([0.5, 1.3]);
    let handle = lab.screen([0.0, 1.0]) + vec2(-19.6, 19.6);
    let handle = lab.world().resource::<View2d>().to_world(handle);
    let rope = lab.drag(handle.into(), (handle - DVec2::X).into()).named::<Link>("rope1");
    assert_eq!((rope.b.at, rope.kind), (DVec2::new(0.0, 4.0), LinkKind::Rope { length: 2.5 }));
}

#[test]
fn a_label_is_typed_at_once_and_goes_with_its_body() {
    let mut lab = bench();
    lab.click_on([0.0, 1.0]).take("Label").click_on([0.0, 1.0]).frames(2).write("m <b>").press(&[Enter]).frames(2);
    assert_eq!(lab.named::<TextLabel>("label1").text, "m <b>");
    assert_eq!(lab.press(&[ControlLeft, KeyA]).press(&[Delete]).count::<TextLabel>(), 0);
}

#[test]
fn escape_drops_the_tool_then_the_selection_and_then_asks() {
    let mut lab = bench();
    lab.take("Box").drag([0.0, 1.0], [1.0, 2.0]).press(&[Escape]).frames(2);
    assert!(lab.shows("Click to inspect") && lab.shows("Selected body"));
    assert!(lab.press(&[Escape]).frames(3).world().resource::<Selection>().0.is_empty() && !lab.shows("Save your"));
    assert!(lab.press(&[Escape]).frames(3).shows("Save your"));
}

#[test]
fn playing_never_moves_the_view_and_a_plot_that_is_asked_for_varies() {
    let mut lab = bench();
    lab.press(&[KeyG])
        .click_on([1.0, 3.0])
        .take("Spring")
        .drag([1.0, 3.0], [-1.0, 3.0])
        .take("Select")
        .drag([1.0, 3.0], [2.0, 3.0]);
    let before = lab.screen([2.0, 3.0]);
    assert_eq!(lab.press(&[Space]).frames(30).screen([2.0, 3.0]), before);
    assert!(lab.press(&[KeyP]).frames(5).screen([2.0, 3.0]).distance(before) < 0.01);
    assert!(lab.shows("Position x") && !lab.shows("Height"));
}

#[test]
fn the_keyboard_alone_draws_a_box_and_works_a_menu() {
    let mut lab = bench();
    let tool = lab.find("Box").center();
    lab.point_at(tool).press(&[KeyK]).press(&[Enter]).hover([0.0, 1.0]).key(Enter, ButtonState::Pressed);
    (0..12).for_each(|_| _ = lab.press(&[ArrowRight]).press(&[ArrowUp]));
    assert_eq!(lab.key(Enter, ButtonState::Released).frames(2).named::<Body>("box1").shape, Shape::Box(DVec2::ONE));
    assert!(lab.press(&[KeyJ]).frames(2).press(&[ArrowRight]).frames(2).press(&[Enter]).frames(3).shows("Undo: Add"));
}

#[test]
fn a_long_press_opens_the_menu_and_leaves_no_ball() {
    use bevy::input::touch::TouchPhase;
    let mut lab = bench();
    let (at, window) = (lab.screen([0.0, 2.0]), Entity::PLACEHOLDER);
    let touch = |phase| TouchInput { phase, position: Vec2::new(at.x, at.y), window, force: None, id: 0 };
    lab.send(touch(TouchPhase::Started)).frames(26).send(touch(TouchPhase::Ended)).frames(4);
    assert!(lab.shows("Paste") && lab.count::<Body>() == 0);
}

#[test]
fn a_plot_reads_its_curve_and_a_new_prediction_has_no_mistake_yet() {
    let mut lab = bench();
    lab.press(&[KeyG]).click_on([1.0, 3.0]).take("Plots").play(2.0).frames(3);
    let over_the_axis = lab.find("Time (s)").center() - vec2(0.0, 70.0);
    assert!(lab.point_at(over_the_axis).frames(3).shows("\nball1: Position y 3 m"));
    assert!(lab.take("Add ⏷").take("Prediction…").shows("Done") && !lab.shows("⚠") && !lab.shows("mistake"));
}

//! Keyboards of several countries, touch screens and trackpads.

use bevy::{
    input::{
        ButtonState::{Pressed, Released},
        gestures::PinchGesture,
        keyboard::Key,
        touch::TouchPhase::{self, Canceled, Ended, Moved, Started},
    },
    prelude::{KeyCode::*, *},
};
use bevy_egui::egui::vec2;

use crate::{
    edit::Selection,
    physics::{
        Clock, Playback,
        bodies::{Body, Environment, Material, Shape},
        ship::Thruster,
    },
    ui::harness::Harness,
    view::{Canvas, View2d, cloth::Orbit},
};

fn typed(text: &str) -> Key {
    Key::Character(text.into())
}

/// Holds the modifiers, and taps the key at a US keyboard's `position`, which types `text`.
fn stroke<'a>(lab: &'a mut Harness, modifiers: &[KeyCode], position: KeyCode, text: &str) -> &'a mut Harness {
    modifiers.iter().for_each(|key| _ = lab.key(*key, Pressed));
    lab.key_meaning(position, typed(text), Pressed).key_meaning(position, typed(text), Released);
    modifiers.iter().for_each(|key| _ = lab.key(*key, Released));
    lab.frames(2)
}

fn add_ball(lab: &mut Harness, x: f32) -> &mut Harness {
    let at = lab.world().resource::<Canvas>().rect.center() + vec2(x, 0.0);
    lab.click_at(at).frames(2)
}

fn all<C: Component + Clone>(lab: &mut Harness) -> Vec<C> {
    lab.world().query::<&C>().iter(lab.app.world()).cloned().collect()
}

fn firing(lab: &mut Harness) -> usize {
    all::<Thruster>(lab.frames(3)).iter().filter(|engine| engine.firing).count()
}

fn scale(lab: &mut Harness) -> f64 {
    lab.world().resource::<View2d>().scale()
}

fn touch(lab: &mut Harness, id: u64, phase: TouchPhase, from_middle: [f32; 2]) -> &mut Harness {
    let at = lab.world().resource::<Canvas>().rect.center() + from_middle.into();
    lab.send(TouchInput { phase, position: Vec2::new(at.x, at.y), window: Entity::PLACEHOLDER, force: None, id })
}

#[test]
fn azerty_selects_all_and_keeps_its_digits() {
    let mut lab = Harness::open("empty");
    stroke(&mut lab, &[ControlLeft], KeyQ, "a");
    assert_eq!(lab.app.should_exit(), None);
    add_ball(stroke(stroke(&mut lab, &[], KeyQ, "a"), &[], Digit2, "é"), 0.0);
    add_ball(stroke(&mut lab, &[ShiftLeft], Digit3, "3"), 150.0);
    let materials = all::<Material>(&mut lab);
    assert!(materials.contains(&Material::RUBBER) && materials.contains(&Material::STEEL), "{materials:?}");
    assert_eq!(stroke(&mut lab, &[ControlLeft], KeyQ, "a").world().resource::<Selection>().0.len(), 2);
}

#[test]
fn undo_and_redo_are_found_on_every_layout() {
    let mut lab = Harness::open("empty");
    add_ball(&mut lab, 0.0);
    for (layout, undo, redo) in [
        ("QWERTZ", (KeyY, "z"), (KeyZ, "y")),
        ("Russian", (KeyZ, "я"), (KeyY, "н")),
        ("Dvorak", (Slash, "z"), (KeyT, "y")),
        ("Greek", (KeyZ, "ζ"), (KeyY, "υ")),
        ("Caps Lock", (KeyZ, "Z"), (KeyY, "Y")),
    ] {
        assert_eq!(all::<Body>(stroke(&mut lab, &[ControlLeft], undo.0, undo.1)).len(), 0, "{layout}");
        assert_eq!(all::<Body>(stroke(&mut lab, &[ControlLeft], redo.0, redo.1)).len(), 1, "{layout}");
    }
}

#[test]
fn a_sign_in_a_letters_place_is_that_letter_only_without_latin_letters() {
    let mut lab = Harness::open("ship");
    assert_eq!(stroke(&mut lab, &[ControlLeft], KeyQ, "'").app.should_exit(), None, "Dvorak");
    assert_eq!(firing(lab.key_meaning(KeyW, typed("é"), Pressed)), 0, "BÉPO");
    stroke(lab.key(KeyW, Released), &[], KeyF, "כ");
    assert_eq!(firing(lab.key_meaning(KeyW, typed("'"), Pressed)), 2, "Hebrew");
}

#[test]
fn signs_work_wherever_they_are_typed() {
    let mut lab = Harness::open("ship");
    lab.frames(60).tap(&[Space]).frames(2);
    let shift: &[KeyCode] = &[ShiftLeft];
    for (modifiers, position, text, factor) in [
        (shift, Digit0, "=", 1.25),
        (&[], BracketRight, "+", 1.25),
        (&[], NumpadAdd, "+", 1.25),
        (&[], Slash, "-", 0.8),
        (&[], Digit6, "-", 0.8),
        (&[], Minus, "ß", 1.0),
    ] {
        let before = scale(&mut lab);
        assert!((scale(stroke(&mut lab, modifiers, position, text)) / before - factor).abs() < 1e-12, "{text}");
    }
    for (modifiers, position, text, steps) in [
        (&[][..], KeyM, ",", 1),
        (shift, KeyM, "?", 30),
        (shift, Comma, ";", 30),
        (shift, KeyW, "<", 30),
        (&[], Comma, "б", 1),
        (shift, Comma, "Б", 30),
    ] {
        let before = lab.world().resource::<Clock>().steps;
        let after = stroke(&mut lab, modifiers, position, text).frames(8).world().resource::<Clock>().steps;
        assert_eq!(before - after, steps, "{text}");
    }
    assert_eq!(stroke(&mut lab, &[], BracketLeft, "х").world().resource::<Playback>().speed, 0.5);
    stroke(&mut lab, &[], KeyF, "f").key_meaning(AltRight, Key::AltGraph, Pressed);
    assert_eq!(stroke(&mut lab, &[], Digit9, "]").world().resource::<Playback>().speed, 1.0);
}

#[test]
fn a_held_key_is_released_whatever_it_has_come_to_mean() {
    let mut lab = Harness::open("ship");
    for released_as in ["W", "z", "я"] {
        assert_eq!(firing(lab.key_meaning(KeyZ, typed("w"), Pressed)), 2);
        assert_eq!(firing(lab.key_meaning(KeyZ, typed(released_as), Released)), 0, "{released_as}");
    }
}

#[test]
fn no_modifier_sticks() {
    let mut lab = Harness::open("empty");
    for (position, pressed_as, released_as) in [
        (AltRight, Key::Alt, Key::Meta),
        (AltRight, Key::Alt, Key::AltGraph),
        (AltRight, Key::AltGraph, Key::Alt),
        (ControlRight, Key::Control, Key::GroupNext),
        (CapsLock, Key::Control, Key::CapsLock),
    ] {
        let was_on = lab.world().resource::<Environment>().gravity_on;
        lab.key_meaning(position, pressed_as, Pressed).key_meaning(position, released_as, Released);
        assert_ne!(stroke(&mut lab, &[], KeyG, "g").world().resource::<Environment>().gravity_on, was_on);
    }
}

#[test]
fn each_touch_is_one_undo() {
    let mut lab = Harness::open("empty");
    for (id, end) in [(1, Ended), (2, Canceled), (3, Ended)] {
        let at = [100.0 * id as f32 - 300.0, 0.0];
        touch(touch(&mut lab, id, Started, at), id, end, at).frames(2);
    }
    for left in [3, 2, 1, 0] {
        assert_eq!(all::<Body>(&mut lab).len(), left);
        lab.tap(&[ControlLeft, KeyZ]).frames(2);
    }
}

#[test]
fn a_finger_draws_a_box_to_where_it_is_lifted() {
    let mut lab = Harness::open("empty");
    let scale = scale(lab.click("Box").frames(2));
    touch(touch(&mut lab, 1, Started, [-200.0, -200.0]), 1, Moved, [-150.0, -150.0]);
    let bodies = all::<Body>(touch(&mut lab, 1, Ended, [-100.0, -140.0]).frames(2));
    let Shape::Box(size) = bodies[0].shape else { panic!("{bodies:?}") };
    assert!((size * scale).distance([100.0, 60.0].into()) < 2.0, "{size}");
}

#[test]
fn two_fingers_zoom_even_if_they_meet() {
    let mut lab = Harness::open("ship");
    let before = scale(&mut lab);
    touch(touch(&mut lab, 1, Started, [0.0, 0.0]), 2, Started, [50.0, 0.0]);
    for x in [0.0, 0.0, 100.0] {
        touch(&mut lab, 2, Moved, [x, 0.0]).frames(1);
    }
    assert!((scale(&mut lab) / before - 2.0).abs() < 1e-5);
}

#[test]
fn a_pinch_uses_no_tool() {
    let mut lab = Harness::open("empty");
    let before = scale(&mut lab);
    touch(touch(&mut lab, 1, Started, [-50.0, 0.0]).frames(1), 2, Started, [50.0, 0.0]);
    touch(touch(&mut lab, 1, Moved, [-75.0, 0.0]), 2, Moved, [75.0, 0.0]).frames(4);
    touch(touch(&mut lab, 1, Ended, [-75.0, 0.0]).frames(4), 2, Ended, [75.0, 0.0]).frames(4);
    assert!((scale(&mut lab) / before - 1.5).abs() < 1e-5 && all::<Body>(&mut lab).is_empty());
}

#[test]
fn a_pinch_that_is_no_number_leaves_the_view_alone() {
    for scene in ["ship", "cloth"] {
        let mut lab = Harness::open(scene);
        let middle = lab.tap(&[Space]).frames(2).world().resource::<Canvas>().rect.center();
        let views = |lab: &mut Harness| (scale(lab), *lab.world().resource::<Orbit>());
        let before = views(lab.point_at(middle).frames(2));
        for amount in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            assert!(views(lab.send(PinchGesture(amount)).frames(1)) == before, "{amount} in {scene}");
        }
        assert!(views(lab.send(PinchGesture(0.1)).frames(1)) != before, "{scene}");
    }
}

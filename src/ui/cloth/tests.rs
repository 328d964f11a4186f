//! The cloth's tools and panel, through the real interface.

use bevy::{
    input::ButtonState::{Pressed, Released},
    prelude::{KeyCode::*, *},
};
use bevy_egui::egui::{Pos2, vec2};

use crate::{
    physics::cloth::{ClothSettings, ClothVertex, Fabric, Grab, Sheet},
    ui::harness::Harness,
    view::{Canvas, cloth::Orbit},
};

fn open() -> Harness {
    let mut lab = Harness::open("cloth");
    lab.frames(2);
    lab
}

fn vertex(lab: &mut Harness, row: usize, column: usize) -> ClothVertex {
    *Sheet::vertex(lab.world(), row, column).unwrap()
}

fn on_screen(lab: &mut Harness, row: usize, column: usize) -> Pos2 {
    let position = vertex(lab, row, column).position;
    lab.world().resource::<Orbit>().clone().lens(lab.world().resource::<Canvas>().rect).to_screen(position).unwrap()
}

fn settings(lab: &mut Harness) -> ClothSettings {
    lab.world().resource::<ClothSettings>().clone()
}

fn removed(lab: &mut Harness) -> usize {
    lab.world().resource::<Sheet>().triangles.removed().count()
}

#[test]
fn the_right_button_pulls_until_it_is_released_or_escape_is_pressed() {
    let mut lab = open();
    let at = on_screen(lab.tap(&[Space]).frames(2), 0, 16);
    lab.point_at(at).button(MouseButton::Right, Pressed).point_at(at - vec2(0.0, 60.0)).tap(&[Space]).frames(8);
    assert!(on_screen(&mut lab, 0, 16).distance(at - vec2(0.0, 60.0)) < 10.0);
    assert_eq!(lab.button(MouseButton::Right, Released).frames(2).world().resource::<Grab>().0, None);
    let at = on_screen(lab.tap(&[Space]).frames(2), 8, 8);
    assert!(lab.point_at(at).button(MouseButton::Right, Pressed).frames(2).world().resource::<Grab>().0.is_some());
    assert_eq!(lab.tap(&[Escape]).frames(2).world().resource::<Grab>().0, None);
    assert_eq!(lab.app.should_exit(), None);
}

#[test]
fn pins_and_cuts_are_made_with_the_pointer_and_undone() {
    let mut lab = open();
    let (inner, corner) = (on_screen(lab.tap(&[Space]).frames(2), 5, 9), on_screen(&mut lab, 0, 0));
    lab.click("Pin").click_at(inner).click_at(corner + vec2(-4.0, 3.0)).frames(2);
    assert!(vertex(&mut lab, 5, 9).pinned && !vertex(&mut lab, 0, 0).pinned);
    let (bend, end) = (on_screen(&mut lab, 12, 12), on_screen(&mut lab, 10, 28));
    lab.tap(&[Digit4]).point_at(inner).button(MouseButton::Left, Pressed).point_at(bend).frames(1).point_at(end);
    assert!(removed(lab.button(MouseButton::Left, Released).frames(2)) > 30);
    assert_eq!(removed(lab.tap(&[ControlLeft, KeyZ]).frames(2)), 0, "one stroke is one undo");
    assert!(vertex(&mut lab, 5, 9).pinned);
    assert!(!vertex(lab.tap(&[KeyR]).frames(2), 5, 9).pinned);
}

#[test]
fn a_left_drag_orbits_and_a_click_selects() {
    let mut lab = open();
    let before = on_screen(lab.tap(&[Space]).frames(2), 4, 20);
    lab.point_at(before).button(MouseButton::Left, Pressed).point_at(before + vec2(40.0, 10.0));
    let after = on_screen(lab.button(MouseButton::Left, Released).frames(2), 4, 20);
    assert!(after.distance(before) > 20.0 && !lab.shows("Selected vertex"));
    assert!(lab.click_at(after).frames(3).shows("4, 20"));
}

#[test]
fn the_panel_changes_the_settings_and_resets_them() {
    let mut lab = open();
    let loaded = settings(&mut lab);
    assert!(lab.click("48").write("15").tap(&[Enter]).frames(3).shows("multiple of 2"));
    lab.click("48")
        .write("12")
        .tap(&[Enter])
        .frames(2)
        .click("0.08")
        .write("0,35")
        .tap(&[Enter])
        .tap(&[KeyG])
        .frames(2);
    // Folding the first two sections brings the others into view.
    lab.click("Motion").frames(5).click("Appearance").frames(5).click("Fabric").frames(5).click("Rubber").frames(2);
    let changed = settings(lab.tap(&[KeyR]).frames(2));
    assert_eq!((changed.amplitude, changed.gravity_on, changed.fabric), (0.35, true, Fabric::RUBBER));
    assert_eq!(Sheet::vertices(lab.world()).count(), 13 * 13);
    assert_eq!(settings(lab.click("Motion").frames(5).click("Reset parameters").frames(2)), loaded);
    assert_eq!(Sheet::vertices(lab.world()).count(), 49 * 49);
    let plain = settings(lab.click("Simplest method").frames(2));
    assert!(plain.classic_solver && plain.fabric == Fabric::IDEAL);
}

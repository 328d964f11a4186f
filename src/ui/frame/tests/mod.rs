//! The frame as a user meets it.

mod russian;
mod small;

use std::path::Path;

use bevy::{
    ecs::resource::IsResource,
    input::ButtonState::{Pressed, Released},
    prelude::{KeyCode::*, *},
    window::WindowFocused,
};
use bevy_egui::egui::{self, FontFamily, FontId};

use super::{actions, kind::KINDS};
use crate::{
    physics::{
        Clock, Playback, SceneKind,
        ship::{Ship, Thruster},
    },
    scene::Scene,
    ui::{files, harness::Harness, timeline},
    view::{Canvas, Overlay},
};

fn mass(lab: &mut Harness) -> f64 {
    lab.world().query::<&Ship>().single(lab.app.world()).unwrap().mass
}

#[test]
fn keys_are_neither_lost_nor_doubled_when_they_share_a_frame() {
    let mut lab = Harness::open("ship");
    let before = lab.tap(&[Space]).frames(2).world().resource::<Clock>().steps;
    lab.tap(&[KeyN]).tap(&[KeyN]).tap(&[Tab]).tap(&[KeyN]).frames(4);
    assert_eq!(lab.world().resource::<Clock>().steps, before + 3);
    assert!(lab.world().resource::<Overlay>().0);
    lab.tap(&[Space]).tap(&[Space]).tap(&[KeyR]).frames(2);
    assert!(lab.world().resource::<Playback>().paused);
    assert_eq!(lab.world().resource::<Clock>().steps, 0);
}

#[test]
fn a_typed_value_is_taken_refused_or_dropped() {
    let mut lab = Harness::open("ship");
    lab.click("1000").write("250,5").tap(&[Enter]).frames(2);
    assert_eq!(mass(&mut lab), 250.5);
    assert!(lab.world().resource::<Clock>().seconds() > 0.2, "typing is no shortcut");
    for (typed, reason) in [("-3", "must be a number from"), ("1o", "such as 0.5 or 0,5"), ("nan", "such as")] {
        assert!(lab.frames(20).click("250.5").write(typed).tap(&[Enter]).frames(3).shows(reason), "{typed}");
    }
    lab.click("250.5").write("7").tap(&[Escape]).frames(2);
    assert_eq!((mass(&mut lab), lab.app.should_exit()), (250.5, None));
    assert_eq!(mass(lab.tap(&[ControlLeft, KeyZ]).frames(1)), 1000.0);
    assert_eq!(mass(lab.tap(&[ControlLeft, ShiftLeft, KeyZ]).frames(1)), 250.5);
}

#[test]
fn a_drag_of_a_slider_is_one_undo() {
    let mut lab = Harness::open("ship");
    let rail = lab.find("Mass m").left_center() + egui::vec2(120.0, 0.0);
    lab.point_at(rail).button(MouseButton::Left, Pressed).frames(2).point_at(rail + egui::vec2(70.0, 0.0)).frames(2);
    assert!(mass(lab.button(MouseButton::Left, Released).frames(1)) > 2000.0);
    assert_eq!(mass(lab.tap(&[ControlLeft, KeyZ]).frames(1)), 1000.0);
}

#[test]
fn escape_cancels_first_and_then_quits() {
    let mut lab = Harness::open("ship");
    assert!(lab.click("View").frames(3).shows("Zoom in"));
    assert!(!lab.tap(&[Escape]).frames(3).shows("Zoom in"));
    assert!(lab.tap(&[KeyH]).frames(3).shows("Both engines"));
    assert!(!lab.tap(&[Escape]).frames(9).shows("Both engines"));
    lab.point_at(egui::pos2(300.0, 300.0)).button(MouseButton::Left, Pressed).point_at(egui::pos2(400.0, 300.0));
    lab.tap(&[Escape]).button(MouseButton::Left, Released).frames(1);
    assert_eq!(lab.app.should_exit(), None);
    assert!(lab.tap(&[Escape]).frames(3).shows("Quit Physics Lab?") && lab.app.should_exit().is_none());
    assert_eq!(lab.tap(&[Enter]).frames(1).app.should_exit(), Some(AppExit::Success));
}

#[test]
fn losing_the_focus_releases_the_keys() {
    let mut lab = Harness::open("ship");
    let firing =
        |lab: &mut Harness| lab.world().query::<&Thruster>().iter(lab.app.world()).filter(|it| it.firing).count();
    assert_eq!(firing(lab.key(KeyW, Pressed).frames(3)), 2);
    assert_eq!(firing(lab.send(WindowFocused { window: Entity::PLACEHOLDER, focused: false }).frames(1)), 0);
}

#[test]
fn switching_scenes_leaks_nothing() {
    let mut lab = Harness::open("ship");
    let mut census_after_a_tour = || {
        for (button, kind) in [("Cloth", SceneKind::Cloth), ("Balls", SceneKind::Bodies), ("Ship", SceneKind::Ship)] {
            assert_eq!(lab.click(button).frames(4).world().resource::<Clock>().kind, kind);
        }
        let world = lab.world();
        let entities = world.query_filtered::<(), Without<IsResource>>().iter(world).count();
        (entities, world.resource::<Assets<Mesh>>().len(), Scene::capture(world).to_text())
    };
    let first = census_after_a_tour();
    (0..3).for_each(|_| assert_eq!(census_after_a_tour(), first));
}

#[test]
fn every_scene_keeps_a_canvas_at_every_size() {
    let mut lab = Harness::open("ship");
    for name in Scene::built_in_names().filter(|name| *name != "avalanche") {
        files::open_first(lab.world(), Some(Path::new(name))).unwrap();
        lab.world().resource_mut::<Playback>().paused = true;
        lab.resize(1, 1).resize(320, 240);
        for (width, height) in [(1024, 600), (3840, 2160)] {
            let Canvas { rect, pixels_per_point } = *lab.resize(width, height).world().resource();
            let share = rect.size() * pixels_per_point / egui::vec2(width as f32, height as f32);
            assert!(share.x > 0.55 && share.y > 0.4, "{name} at {width}×{height}: {share:?}");
        }
    }
}

#[test]
fn no_key_has_two_meanings() {
    for kind in &KINDS {
        let keys = [&actions::ALL.map(|action| action.key), files::SHORTCUTS, timeline::SHORTCUTS, kind.shortcuts];
        let mut labels: Vec<_> = keys.concat().iter().map(|key| key.label().to_string()).collect();
        labels.sort();
        assert_eq!(labels.windows(2).find(|pair| pair[0] == pair[1]), None, "in {}", kind.name);
    }
}

#[test]
fn the_fonts_have_every_character_that_can_be_shown() {
    let ctx = egui::Context::default();
    ctx.set_fonts(crate::view::fonts::definitions());
    ctx.run_ui(default(), |_| {}).textures_delta.clear();
    let mut paths = ["src", "assets/scenes", "assets/locales"]
        .map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
        .to_vec();
    while let Some(path) = paths.pop() {
        if path.file_stem().unwrap() == "tests" {
            continue;
        } else if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let shown = text.lines().map(|line| line.split("//").next().unwrap_or_default()).flat_map(str::chars);
        for letter in shown.filter(|letter| !letter.is_ascii()) {
            let in_a_font = |fonts: &mut egui::epaint::FontsView| {
                fonts.fonts.font(&FontId::default().family).characters().contains_key(&letter)
            };
            assert!(ctx.fonts_mut(in_a_font), "{letter} in {}", path.display());
        }
    }
    // Formulas and readings are monospaced, and a user may type any letter.
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        for letter in ('А'..='я').chain("Ёё«»—№".chars()) {
            assert!(ctx.fonts_mut(|fonts| fonts.fonts.font(&family).characters().contains_key(&letter)), "{letter}");
        }
    }
}

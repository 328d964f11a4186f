//! The window in Russian.

use std::{collections::BTreeSet, path::Path};

use bevy::prelude::{KeyCode::*, *};

use crate::{
    edit::{Notices, Selection},
    physics::{
        Id, Playback,
        bodies::{Body, Link},
    },
    scene::{Scene, catalogue::Group, prediction::Subject},
    text::{Phrase, t},
    ui::{files, frame::workspace::Workspace, harness::Harness, plots},
    view::Overlay,
};

const SIZES: [(u32, u32); 2] = [(1280, 720), (800, 500)];
/// Nothing of the side panel has to be scrolled to in a window of this size.
const TALL: (u32, u32) = (1280, 4000);
/// So many bodies of a scene are selected in turn, and so many links.
const MOST_SELECTED: usize = 6;

#[test]
fn the_switch_is_found_from_either_language() {
    let mut lab = Harness::open("ship");
    lab.click("🌐 Language · Язык").frames(3).click("Русский").frames(3);
    assert!(lab.shows("Правка") && !lab.shows("Edit"));
    lab.resize(480, 400).click("Вид").frames(3).click("🌐 Language · Язык").frames(9).click("English").frames(3);
    assert!(lab.shows("Edit") && !lab.shows("Правка"));
}

#[test]
fn the_menus_and_the_help_card_read_well() {
    let mut lab = Harness::open_in_russian("ship");
    lab.world().resource_mut::<Workspace>().side_panel = false;
    let mut flaws = BTreeSet::new();
    let mut visit = |lab: &mut Harness, path: &[&str]| {
        path.iter().for_each(|entry| _ = lab.click(entry).frames(9));
        flaws.extend(lab.flaws(&[]));
        lab.tap(&[Escape]).frames(9);
    };
    for (width, height) in SIZES {
        lab.resize(width, height);
        for menu in ["Файл", "Правка", "Вид", "Сцены", "🌐 Language · Язык", "☰"] {
            visit(&mut lab, &[menu]);
        }
        visit(&mut lab, &["Вид", "Размер текста и кнопок"]);
        for group in Group::ALL.into_iter().filter(|group| *group != Group::Main) {
            visit(&mut lab, &["Сцены", &group.label().to_string()]);
        }
        for kind in ["Шары", "Ткань", "Корабль"] {
            visit(lab.click(kind).frames(2).tap(&[Space]).tap(&[KeyH]).frames(5), &[]);
        }
    }
    assert!(flaws.is_empty(), "{flaws:#?}");
}

#[test]
fn the_bars_the_canvas_and_the_plots_read_well_in_every_scene() {
    let mut lab = Harness::open_in_russian("ship");
    lab.world().resource_mut::<Workspace>().side_panel = false;
    let mut flaws = BTreeSet::new();
    for (width, height) in SIZES {
        flaws.extend(flaws_of_every_scene(lab.resize(width, height)));
    }
    assert!(flaws.is_empty(), "{flaws:#?}");
}

#[test]
fn every_panel_and_tooltip_reads_well_in_every_scene() {
    let flaws = flaws_of_every_scene(Harness::open_in_russian("ship").resize(TALL.0, TALL.1).unfold());
    assert!(flaws.is_empty(), "{flaws:#?}");
}

#[test]
fn the_tools_hint_covers_no_force() {
    let mut lab = Harness::open_in_russian("slope");
    let world = lab.resize(800, 500).tap(&[Space]).frames(3).world();
    let blocks = some::<Body>(world, Subject::Body);
    world.insert_resource(Selection(blocks.into_iter().collect()));
    let hint = lab.frames(2).find(&t!("tool-select-hint").to_string());
    let canvas = lab.world().resource::<crate::view::Canvas>().rect;
    let forces: Vec<_> = lab.places_of(" Н").filter(|place| canvas.contains_rect(*place)).collect();
    assert!(forces.len() >= 4 && !forces.iter().any(|force| force.intersects(hint)), "{hint} and {forces:?}");
}

/// Runs each built-in scene for a moment with the plots and the overlay on, and selects one thing after another.
fn flaws_of_every_scene(lab: &mut Harness) -> BTreeSet<String> {
    let mut flaws = BTreeSet::new();
    // The avalanche shows nothing of its own, and is slow.
    for name in Scene::built_in_names().filter(|name| *name != "avalanche") {
        files::open_first(lab.world(), Some(Path::new(name))).unwrap();
        lab.world().resource_mut::<Playback>().paused = false;
        let world = lab.frames(2).world();
        world.resource_mut::<Playback>().paused = true;
        world.insert_resource(Overlay(true));
        if !plots::is_open(world) {
            plots::toggle(world);
        }
        let things = [some::<Body>(world, Subject::Body), some::<Link>(world, Subject::Link)].concat();
        let selections = things.iter().map(std::slice::from_ref).chain([&things[..], &[]]);
        for selection in selections {
            lab.world().insert_resource(Selection(selection.iter().copied().collect()));
            flaws.extend(lab.frames(2).flaws(&[]));
        }
    }
    flaws
}

fn some<C: Component>(world: &mut World, subject: fn(Id) -> Subject) -> Vec<Subject> {
    world.query_filtered::<&Id, With<C>>().iter(world).take(MOST_SELECTED).map(|id| subject(*id)).collect()
}

#[test]
fn the_proofreader_finds_english_raw_ids_and_what_does_not_fit() {
    let mut lab = Harness::open("ship");
    lab.world().resource_mut::<Notices>().tell(Phrase::new("no-such-message"));
    let flaws = lab.frames(3).flaws(&["File"]).join("\n");
    for flaw in ["Latin \"Edit\"", "Latin \"m\"", "raw \"no-such-message\""] {
        assert!(flaws.contains(flaw), "no {flaw} in {flaws}");
    }
    assert!(!flaws.contains("Latin \"File\""));
    let flaws = lab.resize(240, 400).flaws(&[]).join("\n");
    assert!(flaws.contains("is cut off at the side"), "{flaws}");
    assert!(lab.resize(TALL.0, TALL.1).unfold().shows("Predicted path") && lab.shows("Back to real time"));
}

//! The plots as a user meets them.

use std::collections::BTreeSet;

use bevy::prelude::{
    KeyCode::{Backspace, Enter, Escape},
    *,
};
use bevy_egui::egui::vec2;

use crate::{
    edit::{self, Document, Edits, Revision, Selection},
    formula,
    physics::{Clock, Id, Playback},
    scene::prediction::{Measure, Span, Subject, Worksheet},
    ui::harness::Harness,
};

const EDITOR: &str = "Prediction for";

/// Paused after a moment's run, with the scene's first plot in view.
fn spring() -> Harness {
    let mut lab = Harness::open("spring");
    lab.world().resource_mut::<Playback>().paused = false;
    lab.frames(4).world().resource_mut::<Playback>().paused = true;
    lab.frames(2);
    lab
}

/// Clicks one text after the other, as through a menu.
fn choose(lab: &mut Harness, texts: &[&str]) {
    texts.iter().for_each(|text| _ = lab.click(text).frames(3));
}

fn worksheet(lab: &mut Harness) -> Worksheet {
    lab.world().resource::<Document>().worksheet().clone()
}

fn is_unsaved(lab: &mut Harness, saved: Revision) -> bool {
    edit::revision(lab.world()).has_edits_since(saved)
}

fn undo(lab: &mut Harness) {
    lab.world().resource_mut::<Edits>().undo();
    lab.frames(3);
}

/// Checks that `act` marks the scene, leaves the run alone and is one step of undo. Gives what it made.
fn one_step(lab: &mut Harness, act: impl FnOnce(&mut Harness)) -> Worksheet {
    let (before, saved, clock) = (worksheet(lab), edit::revision(lab.world()), *lab.world().resource::<Clock>());
    act(lab);
    let after = worksheet(lab.frames(3));
    assert_ne!(after, before);
    assert!(is_unsaved(lab, saved));
    undo(lab);
    assert_eq!(worksheet(lab), before);
    assert!(!is_unsaved(lab, saved));
    assert_eq!(*lab.world().resource::<Clock>(), clock);
    after
}

/// Removes the scene's plots, and selects the block so that the only plot is the selection's.
fn plot_the_selection(lab: &mut Harness) {
    lab.world().resource_mut::<Edits>().push(edit::SetWorksheet(default()));
    let mut named = lab.world().query::<(&Id, &Name)>();
    let block = *named.iter(lab.world()).find(|(_, name)| name.as_str() == "block").unwrap().0;
    lab.world().resource_mut::<Selection>().only(Subject::Body(block));
    lab.frames(5);
}

/// Clicks at the right end of the control in a row of the editor.
fn enter(lab: &mut Harness, label: &str) {
    let row = lab.find(label);
    lab.click_at(row.left_center() + vec2(380.0, 0.0)).frames(3);
}

#[test]
fn every_change_to_a_plot_is_an_edit() {
    let lab = &mut spring();
    let count = worksheet(lab).plots.len();
    assert_eq!(one_step(lab, |lab| choose(lab, &["Position y", "Velocity x"])).plots[0].y, ["vx"]);
    assert_eq!(one_step(lab, |lab| choose(lab, &["vs time", "Velocity x"])).plots[0].x.as_deref(), Some("vx"));
    assert_eq!(one_step(lab, |lab| choose(lab, &["Add ⏷", "Momentum"])).plots[0].y, ["px", "py"]);
    assert_eq!(one_step(lab, |lab| plot_menu(lab, "The whole run")).plots[0].span, Span::Whole);
    assert_eq!(one_step(lab, |lab| plot_menu(lab, "Remove this plot")).plots.len(), count - 1);
    plot_the_selection(lab);
    assert_eq!(one_step(lab, |lab| plot_menu(lab, "Keep this plot")).plots.len(), 1);
}

fn plot_menu(lab: &mut Harness, item: &str) {
    choose(lab.click_beside("vs time", "☰").frames(3), &[item]);
}

#[test]
fn every_field_of_a_prediction_is_one_step_of_undo() {
    let lab = &mut spring();
    let index = worksheet(lab).predictions.iter().position(|it| it.name == "Period").unwrap();
    choose(lab, &["Period"]);
    let mut change = |label: &str, act: &dyn Fn(&mut Harness)| {
        let after = one_step(lab, |lab| {
            enter(lab, label);
            act(lab);
        });
        assert!(lab.shows(EDITOR));
        after.predictions[index].clone()
    };
    assert_eq!(change("Name", &|lab| _ = lab.write(" of y")).name, "Period of y");
    assert!(change("Formula", &|lab| _ = lab.write("+0.25")).formula.contains("+0.25"));
    assert!(change("From, to (s)", &|lab| _ = lab.write("+1")).to.contains("+1"));
    assert_eq!(change("Tolerance", &|lab| _ = lab.write("2").tap(&[Enter])).tolerance, 0.02);
    assert_eq!(change("Compare", &|lab| choose(lab, &["Amplitude"])).measure, Measure::Amplitude);
    assert_eq!(change("Quantity", &|lab| choose(lab, &["Velocity x"])).quantity, "vx");
    let count = worksheet(lab).predictions.len();
    assert_eq!(one_step(lab, |lab| choose(lab, &["🗑 Delete"])).predictions.len(), count - 1);
}

#[test]
fn two_boxes_are_two_steps_of_undo() {
    let lab = &mut spring();
    choose(lab, &["Period"]);
    enter(lab, "Name");
    let renamed = worksheet(lab.write("s").frames(3));
    enter(lab, "Formula");
    assert_ne!(worksheet(lab.write("+1").frames(3)), renamed);
    undo(lab);
    assert_eq!(worksheet(lab), renamed);
}

#[test]
fn the_editor_closes_when_an_undo_removes_its_prediction() {
    let lab = &mut spring();
    plot_the_selection(lab);
    let after = one_step(lab, |lab| {
        choose(lab, &["Add ⏷", "Prediction…"]);
        assert!(lab.write("y0*cos(t)").frames(3).shows(EDITOR));
    });
    assert_eq!((after.plots.len(), after.predictions[0].formula.as_str()), (1, "y0*cos(t)"));
    assert!(!lab.shows(EDITOR));
}

#[test]
fn a_prediction_that_is_given_up_leaves_no_trace() {
    let lab = &mut spring();
    plot_the_selection(lab);
    let saved = edit::revision(lab.world());
    choose(lab, &["Add ⏷", "Prediction…"]);
    let name = lab.find("My prediction");
    lab.click_at(name.right_center() + vec2(20.0, 0.0)).frames(3);
    assert!(lab.write("!").frames(3).shows("My prediction!"));
    assert!(!is_unsaved(lab, saved));
    choose(lab, &["Done"]);

    choose(lab, &["Add ⏷", "Prediction…"]);
    assert_eq!(worksheet(lab.write("g").frames(3)).predictions.len(), 1);
    choose(lab.tap(&[Backspace]).frames(3), &["Done"]);

    assert!(!lab.shows(EDITOR) && worksheet(lab).is_empty() && !is_unsaved(lab, saved));
    undo(lab);
    assert_eq!(worksheet(lab).predictions[0].name, "Height", "the spring's own come back at once");
}

#[test]
fn the_menus_and_the_editor_read_well_in_russian() {
    let symbols: Vec<_> = formula::function_names().chain(["pi", "y0", "vy0"]).collect();
    let mut flaws = BTreeSet::new();
    for scene in ["spring", "ship-torque"] {
        let lab = &mut Harness::open_in_russian(scene);
        // What is on the screen from the start is the frame's to test.
        let known = lab.frames(3).flaws(&symbols);
        let mut read = |lab: &mut Harness| {
            flaws.extend(lab.frames(5).flaws(&symbols).into_iter().filter(|flaw| !known.contains(flaw)));
            lab.tap(&[Escape]).frames(5);
        };
        let quantity = lab.find("от t").left_center() - vec2(50.0, 0.0);
        read(lab.click_at(quantity));
        for menu in ["от t", "Ещё ⏷", "Запуски ⏷"] {
            read(lab.click(menu));
        }
        read(lab.click_beside("от t", "☰"));
        choose(lab, &["Ещё ⏷", "Прогноз…"]);
        assert!(lab.write("2*(").frames(3).shows("Мой прогноз"));
        read(lab.click("Зависимость от времени"));
    }
    assert!(flaws.is_empty(), "{flaws:#?}");
}

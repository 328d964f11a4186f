//! The plots, predictions, title and notes belong to the document.

use super::*;
use crate::{
    edit::{self, Describe, Document, Notices, SetWorksheet, Undo, bodies, revision},
    scene::{Description, prediction::Worksheet},
};

fn worksheet(lab: &mut Lab) -> Worksheet {
    lab.world().resource::<Document>().worksheet().clone()
}

fn reopened(lab: &mut Lab) -> Lab {
    Lab::new(&Scene::parse(&edit::capture(lab.world()).to_text()).unwrap())
}

fn delete_bob(lab: &mut Lab) {
    let ids = worksheet(lab).subjects().filter_map(|subject| subject.id()).collect();
    lab.edit(bodies::Delete { ids, scope: crate::edit::Scope::Play });
}

#[test]
fn plots_of_a_body_that_was_cleared_in_mid_run_are_saved() {
    let mut lab = Lab::new(&Scene::load("pendulum").unwrap());
    let whole = worksheet(&mut lab);
    assert_eq!((whole.plots.len(), whole.predictions.len()), (2, 4));
    lab.run(60);
    delete_bob(&mut lab);
    let mut saved_twice = reopened(&mut reopened(&mut lab));
    assert_eq!(worksheet(&mut saved_twice), whole);
    assert!(lab.world().resource::<Notices>().0.is_empty());
}

#[test]
fn deleting_what_is_plotted_says_so_and_undo_brings_the_plots_back() {
    let mut lab = Lab::new(&Scene::load("pendulum").unwrap());
    let whole = worksheet(&mut lab);
    delete_bob(&mut lab);
    assert!(lab.world().resource::<Notices>().0[0].to_string().contains("will not be saved"));
    assert_ne!(worksheet(&mut reopened(&mut lab)), whole);
    lab.ask(Edits::undo);
    assert_eq!(worksheet(&mut reopened(&mut lab)), whole);
}

#[test]
fn a_change_on_paper_is_unsaved_and_undone_without_touching_the_run() {
    let mut lab = Lab::new(&Scene::load("pendulum").unwrap());
    let (whole, saved) = (worksheet(&mut lab), revision(lab.world()));
    lab.run(60);
    lab.ask(|edits| edits.seek(30));
    lab.edit(SetWorksheet(default()));
    lab.edit(Describe(Description { title: "Mine".into(), ..default() }));
    assert!(revision(lab.world()).has_edits_since(saved));
    assert_eq!(edit::capture(lab.world()).description.title, "Mine");
    lab.run(5);
    (0..2).for_each(|_| lab.ask(Edits::undo));
    assert_eq!((worksheet(&mut lab), revision(lab.world())), (whole, saved));
    assert_eq!((lab.now(), lab.history().steps()), (35, 0..=60));
    lab.ask(Edits::redo);
    assert!(worksheet(&mut lab).is_empty());
}

#[test]
fn a_change_on_paper_that_is_taken_back_in_its_gesture_leaves_no_trace() {
    let mut lab = Lab::new(&Scene::load("pendulum").unwrap());
    let (whole, saved) = (worksheet(&mut lab), revision(lab.world()));
    for worksheet in [default(), whole] {
        lab.ask(|edits| edits.push_in_gesture(SetWorksheet(worksheet), 1));
    }
    assert_eq!((revision(lab.world()), lab.world().resource::<Undo>().undo_label()), (saved, None));
}

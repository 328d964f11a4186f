//! Opening, saving and the guards, through the interface.

use std::{fs, path::PathBuf};

use bevy::{
    math::DVec2,
    prelude::KeyCode::{ControlLeft, Enter, Escape, KeyD, KeyO, KeyR, KeyS, KeyZ, ShiftLeft},
};
use tempfile::TempDir;

use super::{recovery::Recovery, *};
use crate::{
    edit::{Edit, Edits, Scope},
    physics::{self, Clock, SceneKind, bodies::Body},
    scene::Scene,
    ui::harness::Harness,
};

const BALL: &str = "format = 1\nkind = 'bodies'\npaused = true\n[[body]]\ncircle = 1\nposition = [0, 5]\n";
/// Enough for a dialog to find its size and place.
const FRAMES: usize = 4;

/// Moves every body a metre to the right.
struct Shift;

impl Edit for Shift {
    fn label(&self) -> &'static str {
        "Shift"
    }

    fn scope(&self) -> Scope {
        Scope::Build
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        world.query::<&mut Body>().iter_mut(world).for_each(|mut body| body.position.x += 1.0);
        Ok(())
    }
}

/// Holds `ball.toml`, and whatever the sessions keep.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path("ball.toml"), BALL).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn session(&self) -> Harness {
        let mut lab = Harness::open(self.path("ball.toml").to_str().unwrap());
        lab.app
            .insert_resource(Preferences::load(Some(self.0.path())))
            .insert_resource(Recovery::new(Some(self.0.path())));
        lab.frames(FRAMES);
        lab
    }

    fn edited_session(&self) -> Harness {
        let mut lab = self.session();
        lab.world().resource_mut::<Edits>().push(Shift);
        lab.frames(1);
        lab
    }
}

fn position(lab: &mut Harness) -> DVec2 {
    lab.world().query::<&Body>().single(lab.world()).unwrap().position
}

fn is_quitting(lab: &Harness) -> bool {
    lab.app.should_exit().is_some()
}

#[test]
fn every_way_out_asks_about_edits_until_they_are_undone() {
    let folder = Folder::new();
    let lab = &mut folder.edited_session();
    let ways: [fn(&mut Harness); 3] = [
        |lab| _ = lab.tap(&[Escape]),
        |lab| _ = lab.click("Ship"),
        |lab| _ = lab.world().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER }),
    ];
    for leave in ways {
        leave(lab);
        assert!(lab.frames(FRAMES).shows("Save your changes?"));
        assert!(!is_quitting(lab.tap(&[Escape]).frames(1)));
        assert!(!lab.frames(FRAMES).shows("Save your changes?") && position(lab).x == 1.0);
    }
    lab.tap(&[ControlLeft, KeyZ]).click("Ship").frames(1);
    assert_eq!(lab.world().resource::<Clock>().kind, SceneKind::Ship);
}

#[test]
fn edits_that_are_given_up_leave_no_trace() {
    let folder = Folder::new();
    assert!(is_quitting(folder.edited_session().tap(&[Escape]).frames(FRAMES).tap(&[KeyD]).frames(1)));
    assert!(folder.read("ball.toml") == BALL && !folder.session().shows("unsaved changes"));
}

#[test]
fn a_bad_file_changes_nothing_and_a_good_one_is_remembered() {
    let folder = Folder::new();
    let (lab, path) = (&mut folder.session(), folder.path("мой мяч.toml"));
    fs::write(&path, BALL.replace("circle = 1", "circle = 0,5")).unwrap();
    lab.tap(&[ControlLeft, KeyO]).frames(FRAMES).write("мой мяч").tap(&[Enter]).frames(FRAMES);
    assert!(lab.shows("мой мяч.toml:5: circle") && position(lab).y == 5.0);

    fs::write(&path, BALL.replace('5', "7")).unwrap();
    let dropped = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path };
    lab.tap(&[Escape]).frames(1).world().write_message(dropped);
    assert_eq!(position(lab.frames(1)).y, 7.0);

    let next = &mut folder.session();
    next.click("File").frames(FRAMES).click("Open recent").frames(FRAMES).click("мой мяч.toml");
    assert_eq!(position(next.frames(1)).y, 7.0);
}

#[test]
fn a_save_in_mid_run_keeps_the_moment_and_the_start() {
    let folder = Folder::new();
    let lab = &mut folder.edited_session();
    (0..60).for_each(|_| physics::step(lab.world()));
    assert!(is_quitting(lab.tap(&[Escape]).frames(FRAMES).tap(&[Enter]).frames(1)));

    let reopened = &mut folder.session();
    assert!(position(reopened) == position(lab) && position(lab).y < 4.0);
    assert_eq!(crate::edit::capture(reopened.world()).to_text(), folder.read("ball.toml"));
    assert_eq!(position(reopened.tap(&[KeyR]).frames(1)), DVec2::new(1.0, 5.0));
    assert!(!document::is_edited(reopened.world()));
}

#[test]
fn save_as_adds_the_ending_and_asks_before_it_replaces_a_file() {
    let folder = Folder::new();
    let lab = &mut folder.edited_session();
    fs::write(folder.path("run 1.5.toml"), "old").unwrap();
    lab.tap(&[ControlLeft, ShiftLeft, KeyS]).frames(FRAMES).write("run 1.5").tap(&[Enter]).frames(FRAMES);
    assert_eq!(folder.read("run 1.5.toml"), "old");
    lab.click("Replace").frames(1);
    assert!(folder.read("run 1.5.toml").contains("position = [1, 5]") && folder.read("ball.toml") == BALL);
}

#[test]
fn a_save_that_fails_does_not_quit() {
    let folder = Folder::new();
    let lab = &mut folder.edited_session();
    fs::remove_file(folder.path("ball.toml")).unwrap();
    fs::create_dir(folder.path("ball.toml")).unwrap();
    assert!(!is_quitting(lab.tap(&[Escape]).frames(FRAMES).tap(&[Enter]).frames(1)));
    assert!(lab.frames(FRAMES).shows("not saved") && document::is_edited(lab.world()));
}

#[test]
fn a_file_that_changed_on_disk_is_offered_and_not_overwritten() {
    let folder = Folder::new();
    let lab = &mut folder.session();
    fs::write(folder.path("ball.toml"), BALL.replace('5', "77")).unwrap();
    assert!(lab.tap(&[ControlLeft, KeyS]).frames(FRAMES).shows("changed by another program"));
    lab.tap(&[Escape]).frames(15).click("Reload").frames(FRAMES);
    assert!(position(lab).y == 77.0 && !lab.frames(15).shows("changed on disk"));
}

#[test]
fn edits_outlive_a_crash_and_are_not_offered_once_saved() {
    let folder = Folder::new();
    let mut crashing = folder.edited_session();
    // Ending waits for the copy, which is otherwise written in the background.
    crashing.world().write_message(AppExit::error());
    crashing.frames(1);
    assert!(!folder.session().shows("unsaved changes"), "that window is still open");
    drop(crashing);

    let mut lab = folder.session();
    assert_eq!(position(lab.click("Restore").frames(1)).x, 1.0);
    lab.tap(&[ControlLeft, KeyS]).frames(1);
    drop(lab);
    assert!(folder.read("ball.toml").contains("position = [1, 5]") && !folder.session().shows("unsaved changes"));
}

#[test]
fn a_typed_title_is_an_edit_and_is_saved() {
    let folder = Folder::new();
    let lab = &mut folder.session();
    lab.click("File").frames(FRAMES).click("Title and notes…").frames(FRAMES).write("Drop").tap(&[Enter]);
    assert!(document::is_edited(lab.frames(FRAMES).world()));
    lab.tap(&[ControlLeft, KeyS]).frames(1);
    assert_eq!(Scene::load(folder.path("ball.toml")).unwrap().description().title, "Drop");
}

#[test]
fn a_table_is_exported_with_decimal_commas_and_gaps() {
    let folder = Folder::new();
    let lab = &mut folder.session();
    export_table(lab.world(), vec!["time_s".into(), "=a.x_m".into()], vec![vec![0.5, f64::NAN], vec![1.0, -2.25]]);
    lab.frames(FRAMES).click("CSV with decimal commas").click("Save").frames(1);
    assert_eq!(folder.read("ball.csv"), "time_s;'=a.x_m\n0,5;\n1,0;-2,25\n");
}

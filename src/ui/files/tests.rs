//! Opening, saving and the guards, through the interface.

use std::{fs, path::PathBuf, sync::mpsc, task::Poll};

use bevy::{
    math::DVec2,
    prelude::KeyCode::{ControlLeft, Enter, Escape, KeyD, KeyO, KeyR, KeyS, KeyZ, ShiftLeft},
    render::{MainWorld, pipelined_rendering::RenderExtractApp},
};
use tempfile::TempDir;

use super::{questions::Prompt, *};
use crate::{
    edit::{Edit, Edits, refusal::Refusal},
    physics::{self, Clock, SceneKind, bodies::Body},
    platform::{Choice, Dialog},
    scene::Scene,
    text::Language,
    ui::harness::Harness,
};

const BALL: &str = "format = 1\nkind = 'bodies'\npaused = true\n[[body]]\ncircle = 1\nposition = [0, 5]\n";
/// Enough for a dialog to find its size and place.
const FRAMES: usize = 4;

/// Moves every body a metre to the right.
struct Shift;

impl Edit for Shift {
    fn label(&self) -> crate::text::Text {
        "Shift".into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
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
            .insert_resource(Preferences::load(Some(Home::at(self.0.path()))))
            .insert_resource(Recovery::new(Some(Home::at(self.0.path()))));
        lab.frames(FRAMES);
        lab
    }

    fn edited_session(&self) -> Harness {
        let mut lab = self.session();
        // Esc puts the tool away first.
        lab.tap(&[Escape]).frames(1);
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

/// Waits for what another thread does.
fn frames_until(lab: &mut Harness, is_done: impl Fn(&mut Harness) -> bool) -> &mut Harness {
    let mut attempts = (0..6000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    assert!(attempts.any(|_| is_done(lab.frames(1))), "it never happened");
    lab.frames(FRAMES)
}

/// Gives the open prompt a system's dialog, which ends with whatever is sent to it.
fn add_dialog(lab: &mut Harness) -> mpsc::Sender<Choice> {
    let (sender, receiver) = mpsc::channel();
    let choice = std::future::poll_fn(move |context| {
        context.waker().wake_by_ref();
        receiver.try_recv().map_or(Poll::Pending, Poll::Ready)
    });
    let Some(Prompt::Path(prompt)) = &mut lab.world().resource_mut::<Shown>().into_inner().0 else {
        panic!("no prompt")
    };
    prompt.dialog = Some(Dialog::awaiting(choice));
    sender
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
    assert!(!open_file::is_edited(reopened.world()));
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
    assert!(lab.frames(FRAMES).shows("not saved") && open_file::is_edited(lab.world()));
}

#[test]
fn a_file_that_changed_on_disk_is_offered_and_not_overwritten() {
    let folder = Folder::new();
    let lab = &mut folder.session();
    fs::write(folder.path("ball.toml"), BALL.replace('5', "77")).unwrap();
    assert!(lab.tap(&[ControlLeft, KeyS]).frames(FRAMES).shows("changed by another program"));
    frames_until(lab.tap(&[Escape]), |lab| lab.shows("changed on disk")).click("Reload").frames(FRAMES);
    assert!(position(lab).y == 77.0 && !lab.shows("changed on disk"));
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
fn the_last_edit_outlives_a_failure_of_the_graphics() {
    let failures: [fn(&mut World, &mut World); 2] = [
        // What Bevy does on a lost device, a refused command or a dead render thread.
        |world, _| _ = world.write_message(AppExit::error()),
        |world, render_world| {
            std::mem::swap(world, &mut render_world.get_resource_or_init::<MainWorld>());
            panic!("the renderer fails while it holds our world");
        },
    ];
    for failure in failures {
        let folder = Folder::new();
        let mut lab = folder.edited_session();
        let mut renderer = SubApp::new();
        renderer.set_extract(failure);
        lab.app.insert_sub_app(RenderExtractApp, renderer);
        recovery::outlive_the_renderer(&mut lab.app);
        lab.world().resource_mut::<Edits>().push(Shift);
        assert!(is_quitting(lab.frames(1)));
        drop(lab);
        assert_eq!(position(folder.session().click("Restore").frames(1)).x, 2.0);
    }
}

#[test]
fn a_choice_in_a_dialog_that_outlived_its_prompt_still_counts() {
    let ways: [fn(&mut Harness); 2] = [
        |lab| _ = lab.click("Cancel"),
        |lab| {
            lab.world().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
            lab.frames(FRAMES).click("Cancel");
        },
    ];
    for close_prompt in ways {
        let folder = Folder::new();
        let lab = &mut folder.edited_session();
        let dialog = add_dialog(lab.tap(&[ControlLeft, ShiftLeft, KeyS]).frames(1));
        close_prompt(lab.frames(FRAMES));
        assert!(!lab.frames(FRAMES).shows("Cancel") && is_waiting(lab.world()));
        dialog.send(Choice::File(folder.path("late.toml"))).unwrap();
        frames_until(lab, |lab| !open_file::is_edited(lab.world()));
        assert!(folder.read("late.toml").contains("position = [1, 5]") && !is_quitting(lab));
    }
}

#[test]
fn a_dialog_that_fails_leaves_the_box_open_and_one_that_is_cancelled_closes_it() {
    for (choice, stays_open) in [(Choice::Unknown, true), (Choice::Cancelled, false)] {
        let folder = Folder::new();
        let lab = &mut folder.session();
        add_dialog(lab.tap(&[ControlLeft, KeyO]).frames(FRAMES)).send(choice).unwrap();
        assert_eq!(frames_until(lab, |lab| !is_waiting(lab.world())).shows("Open a scene"), stays_open);
    }
}

#[test]
fn the_language_is_switched_at_once_and_remembered_unless_another_is_asked_for() {
    let (folder, russian) = (Folder::new(), Language::from_tag("ru").unwrap());
    let lab = &mut folder.edited_session();
    lab.click("🌐 Language · Язык").frames(FRAMES).click("Русский").frames(FRAMES);
    assert!(lab.tap(&[Escape]).frames(FRAMES).shows("Сохранить изменения?"));

    for asked in [None, Some(Language::ENGLISH)] {
        Language::ENGLISH.make_current();
        let mut next = App::new();
        asked.inspect(|asked| _ = next.insert_resource(language::AskedLanguage(*asked)));
        next.insert_resource(Preferences::load(Some(Home::at(folder.0.path())))).add_plugins(language::plugin);
        assert_eq!(Language::current(), asked.unwrap_or(russian));
    }
}

#[test]
fn a_typed_title_is_an_edit_and_is_saved() {
    let folder = Folder::new();
    let lab = &mut folder.session();
    lab.click("File").frames(FRAMES).click("Title and notes…").frames(FRAMES).write("Drop").tap(&[Enter]);
    assert!(open_file::is_edited(lab.frames(FRAMES).world()));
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

#[test]
fn the_menu_and_every_question_read_well_in_russian() {
    let folder = Folder::new();
    let lab = &mut folder.edited_session();
    language::switch(lab.world(), Language::from_tag("ru").unwrap());
    // Too narrow for the panels, which have tests of their own.
    lab.resize(590, 600);
    let path = folder.path("ball.toml").display().to_string();
    let latin = [&path, "csv preferences recovery"];
    let read = |lab: &mut Harness, part: &str| {
        assert!(lab.frames(FRAMES).shows(part), "{part}");
        assert_eq!(lab.flaws(&latin), [""; 0]);
        lab.tap(&[Escape]).frames(FRAMES);
    };
    read(lab.tap(&[Escape]), "Сохранить изменения?");
    read(lab.tap(&[ControlLeft, KeyO]).frames(FRAMES).write("нет").tap(&[Enter]), "нет такого файла");
    read(lab.tap(&[ControlLeft, ShiftLeft, KeyS]).frames(FRAMES).tap(&[Enter]), "Заменить файл?");
    read(lab.click("Файл").frames(FRAMES).click("Название и заметки…"), "Отмена");
    export_table(lab.world(), vec!["time_s".into()], vec![vec![0.0]]);
    read(lab, "десятичными запятыми");
    read(lab.click("Файл"), "Недавние файлы");
}

#[test]
fn a_link_asks_before_it_replaces_edits_and_a_damaged_one_changes_nothing() {
    let folder = Folder::new();
    let mut lab = folder.edited_session();
    for (link, words) in [("#v1.H4sI.gz", "damaged"), ("https://example.org/#v1.ship.toml", "Save")] {
        request_open(lab.world(), Path::new(link));
        assert!(lab.frames(FRAMES).shows(words), "{link}");
        assert_eq!(position(lab.tap(&[Escape]).frames(FRAMES)).x, 1.0);
    }
}

#[test]
fn a_scene_built_on_the_empty_bench_opens_under_its_own_name_with_its_view() {
    let folder = Folder::new();
    let lab = &mut folder.session();
    lab.tap(&[ControlLeft, KeyCode::KeyN])
        .frames(FRAMES)
        .click_at(bevy_egui::egui::pos2(500.0, 300.0))
        .tap(&[KeyCode::Minus])
        .frames(2);
    assert!(lab.shows("Empty bench"));
    let (ball, place) =
        (position(lab), |lab: &mut Harness, point| lab.world().resource::<crate::view::View2d>().to_screen(point));
    let before = place(lab, ball);
    assert_eq!(position(lab.click("Balls").frames(FRAMES)), ball, "the lit tab opens nothing");
    lab.tap(&[ControlLeft, KeyS])
        .frames(FRAMES)
        .write(folder.path("mine").to_str().unwrap())
        .tap(&[Enter])
        .frames(FRAMES);
    guard::request_open(lab.world(), Path::new("ship"));
    guard::request_open(lab.frames(2).world(), &folder.path("mine.toml"));
    assert!(!lab.frames(FRAMES).shows("Empty bench"));
    assert!(lab.shows("mine"));
    assert!(lab.shows("0.25"));
    assert!(place(lab, ball).distance(before) < 1.0);
}

//! No way of naming the outputs of `run` loses a file.

use std::{collections::BTreeMap, ffi::OsString, fs};

use super::{Desk, PENDULUM, assert_mentions};

const OPTIONS: [&str; 3] = ["--csv", "--links", "--save"];

/// Has a file `old` with a second name, a second name for the scene, and a folder.
fn desk() -> Desk {
    let desk = Desk::with(PENDULUM);
    fs::write(desk.path("old"), "precious").unwrap();
    fs::create_dir(desk.path("folder")).unwrap();
    fs::hard_link(desk.path("old"), desk.path("hard-old")).unwrap();
    fs::hard_link(desk.path("scene.toml"), desk.path("hard-scene")).unwrap();
    #[cfg(unix)]
    for (target, link) in [("old", "soft-old"), ("new", "soft-new"), ("scene.toml", "soft-scene"), (".", "here")] {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    desk
}

fn contents(desk: &Desk) -> BTreeMap<OsString, Option<Vec<u8>>> {
    let entries = fs::read_dir(desk.path(".")).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).ok())).collect()
}

#[track_caller]
fn assert_refused(desk: &Desk, arguments: &str, status: i32, parts: &[&str]) {
    let before = contents(desk);
    assert_mentions(&desk.fail(arguments, status), parts);
    assert!(contents(desk) == before, "{arguments} touched a file");
}

fn pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    OPTIONS.into_iter().flat_map(|a| OPTIONS.map(|b| (a, b))).filter(|(a, b)| a != b)
}

#[test]
fn no_table_or_picture_overwrites_the_scene() {
    let desk = desk();
    let mut names = vec!["scene.toml", "hard-scene", "folder/../scene.toml"];
    names.extend(cfg!(unix).then_some("soft-scene"));
    for name in names {
        for call in
            ["run scene.toml --seconds 0 --csv", "run scene.toml --seconds 0 --links", "scene.toml --screenshot"]
        {
            assert_refused(&desk, &format!("{call} {name}"), 2, &["would overwrite the scene"]);
        }
    }
}

#[test]
fn no_two_outputs_are_one_file() {
    let desk = desk();
    let mut twins = vec![("new", "new"), ("new", "folder/../new"), ("old", "hard-old"), ("old", "folder/../old")];
    if cfg!(unix) {
        twins.extend([("old", "soft-old"), ("new", "soft-new"), ("new", "here/new")]);
    }
    for (one, other) in twins {
        for (a, b) in pairs() {
            let call = format!("run scene.toml --seconds 0 {a} {one} {b} {other}");
            assert_refused(&desk, &call, 2, &[a, b, "would overwrite"]);
        }
    }
}

#[test]
fn redirected_standard_output_counts_as_its_file() {
    let desk = desk();
    for (file, options) in [("scene.toml", ""), ("old", "--save old"), ("old", "--links hard-old")] {
        let before = contents(&desk);
        let appended = fs::File::options().append(true).open(desk.path(file)).unwrap();
        let output = desk.command(&format!("run scene.toml --seconds 0 {options}")).stdout(appended).output().unwrap();
        assert!(output.status.code() == Some(2) && contents(&desk) == before, "{options} >> {file}");
    }
}

#[test]
fn no_output_is_touched_until_all_can_be_opened() {
    let desk = desk();
    for (good, bad) in [("old", "missing/x"), ("new", "missing/x"), ("old", "folder"), ("old", "absent/")] {
        for (a, b) in pairs() {
            assert_refused(&desk, &format!("run scene.toml --seconds 0 {a} {good} {b} {bad}"), 1, &[bad]);
        }
    }
}

#[test]
fn a_dash_is_standard_output_for_one_output_at_a_time() {
    let desk = desk();
    for options in ["--save -", "--links -", "--csv - --save -", "--csv new --links - --save -"] {
        assert_refused(&desk, &format!("run scene.toml --seconds 0 {options}"), 2, &["standard output"]);
    }
    desk.run("run scene.toml --seconds 0.1 --save saved.toml");
    assert_eq!(desk.run("run scene.toml --seconds 0.1 --csv new --save -"), desk.read("saved.toml"));
    assert!(!desk.path("-").exists());
}

#[test]
fn a_longer_table_is_replaced_whole_and_the_scene_may_be_saved_over() {
    let desk = desk();
    desk.run("run scene.toml --seconds 1 --csv old --save scene.toml");
    desk.run("run scene.toml --seconds 0 --csv old");
    assert_eq!(super::column(&desk.read("old"), "time_s"), ["1.0"]);
}

#[test]
fn a_saved_run_keeps_the_plots_the_predictions_and_the_words() {
    let desk = Desk::with("");
    let paper = |text: &str| {
        let file: toml::Table = text.parse().unwrap();
        ["title", "notes", "plot", "prediction"].map(|key| file[key].clone())
    };
    desk.run("run pendulum --seconds 0.5 --save once.toml");
    desk.run("run once.toml --seconds 0.5 --save twice.toml");
    let kept = paper(&desk.read("twice.toml"));
    assert_eq!(kept, paper(&physics_lab::scene::Scene::load("pendulum").unwrap().to_text()));
    assert_eq!([&kept[2], &kept[3]].map(|list| list.as_array().unwrap().len()), [2, 4]);
}

//! Files of format 1, which every later version must open. Add to them, and never change one.

use std::{fs, path::Path};

use physics_lab::{physics, scene::Scene};
use toml::Value;

pub(super) fn texts() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// Later versions may write more keys, but none of the old ones may change.
fn assert_within(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Table(old), Value::Table(new)) => old.iter().for_each(|(key, value)| {
            let path = format!("{path}.{key}");
            assert_within(value, new.get(key).unwrap_or_else(|| panic!("{path} is gone")), &path);
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_within(old, new, path));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn every_fixture_opens_and_runs_and_a_saved_one_keeps_all_its_values() {
    let mut saved_ones = 0;
    for text in texts() {
        let (scene, mut app) = (Scene::parse(&text).unwrap(), physics::headless_app());
        if text.starts_with("# Saved by") {
            assert_within(&toml::from_str(&text).unwrap(), &toml::from_str(&scene.to_text()).unwrap(), "");
            saved_ones += 1;
        }
        scene.spawn(app.world_mut());
        (0..10).for_each(|_| physics::step(app.world_mut()));
        assert_eq!(app.world().resource::<physics::Fault>().0, None);
    }
    assert!(saved_ones >= 3, "each kind needs a saved fixture");
}

#[test]
fn every_built_in_scene_comes_back_from_a_save_in_motion() {
    for name in Scene::built_in_names() {
        let (mut app, mut copy) = (physics::headless_app(), physics::headless_app());
        Scene::load(name).unwrap().spawn(app.world_mut());
        (0..3).for_each(|_| physics::step(app.world_mut()));
        let saved = Scene::capture(app.world_mut()).to_text();
        Scene::parse(&saved).unwrap().spawn(copy.world_mut());
        assert!(Scene::capture(copy.world_mut()).to_text() == saved, "{name} changed");
    }
}

#[test]
fn every_scene_file_is_in_the_catalogue() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/scenes")).unwrap() {
        let path = entry.unwrap().path();
        assert!(Scene::built_in_names().any(|name| path.file_stem() == Some(name.as_ref())), "{}", path.display());
    }
}

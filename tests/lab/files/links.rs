//! Links that hold a scene.

use std::fs;

use super::{Desk, PENDULUM, assert_mentions};

const PAGE: &str = "https://example.org/lab/";

#[test]
fn a_link_runs_as_its_file_does() {
    let desk = Desk::with(PENDULUM);
    let link = desk.run(&format!("share scene.toml --set body.bob.mass=3 --base {PAGE}"));
    assert!(link.starts_with(&format!("{PAGE}#v1.")), "{link}");
    let table = desk.run(&format!("run {link} --seconds 1"));
    assert_eq!(table, desk.run("run scene.toml --set body.bob.mass=3 --seconds 1"));
    assert_ne!(table, desk.run("run scene.toml --seconds 1"));
}

#[test]
fn a_built_in_scene_has_a_short_link_until_it_is_changed() {
    let desk = Desk::with("");
    assert_eq!(desk.run(&format!("share pendulum --base {PAGE}")).trim(), format!("{PAGE}#v1.pendulum.toml"));
    let changed = desk.run("share pendulum --set world.gravity=[0,-1.62]");
    assert_mentions(&desk.run(&format!("run {changed} --seconds 0 --csv table.csv --save -")), &["-1.62"]);
    assert_mentions(&desk.run(&format!("share loop --embed --base {PAGE}")), &["<iframe", "/lab/?embed#v1.loop.toml"]);
}

#[test]
fn a_bad_link_is_refused_in_one_line() {
    let desk = Desk::with(PENDULUM);
    let link = desk.run("share scene.toml");
    for (link, cause) in [(&link[..link.len() - 9], "cut short"), (PAGE, "holds no scene"), ("#v9.x", "later version")]
    {
        let message = desk.fail(&format!("check {link}"), 2);
        assert!(message.contains(cause) && message.len() < 200, "{message}");
    }
    assert_mentions(&desk.fail("share scene.toml --base example.org", 2), &["https://"]);
}

/// Each line is a link that a release made, and the file that it was made of.
#[test]
fn the_links_of_every_release_open() {
    let (desk, fixtures) = (Desk::with(""), format!("{}/tests/fixtures", env!("CARGO_MANIFEST_DIR")));
    let links = fs::read_to_string(format!("{fixtures}/links.txt")).unwrap();
    assert!(links.lines().count() >= 3);
    for (link, file) in links.lines().map(|line| line.split_once(' ').unwrap()) {
        fs::copy(format!("{fixtures}/{file}"), desk.path("scene.toml")).unwrap();
        let saved = |scene: &str| desk.run(&format!("run {scene} --seconds 0.1 --csv table.csv --save -"));
        assert_eq!(saved(link), saved("scene.toml"), "{file}");
    }
}

//! `run --measure`, `audit`, and the warnings.

use physics_lab::scene::Scene;

use super::*;

const SUNK: &str = "format = 1\nkind = 'bodies'\nworld.walls = [[-2, 0], [2, 4]]\n\
                    body = [{ name = 'crate', box = [0.4, 0.4], position = [0, 0.1] }]";

fn warnings(scene: &str, call: &str) -> String {
    let said = Desk::with(scene).fail(call, 0);
    said.lines().filter(|line| line.starts_with("warning:")).collect::<Vec<_>>().join("\n")
}

#[test]
fn measures_take_the_place_of_the_table() {
    let desk = Desk::with(PENDULUM);
    let table = desk.run("run scene.toml --seconds 0.5 --every 0.25 --measure h=-bob.y --measure v=bob.speed --measure 1/t --measure -k*link1.tension;k=2");
    assert!(table.starts_with("time_s,h,v,1/t,'-k*link1.tension;k=2\n"), "{table}");
    let (heights, speeds) = (numbers(&table, "h"), numbers(&table, "v"));
    assert!(heights[2] > 0.9 && (speeds[2].powi(2) / (2.0 * 9.81 * heights[2]) - 1.0).abs() < 1e-6);
    assert_eq!(column(&table, "1/t"), ["", "4.0", "2.0"]);
    let drift = numbers(&desk.run("run scene.toml --seconds 1 --measure d=total.energy-E0+bob.m*g*0"), "d");
    assert!(drift.iter().all(|it| it.abs() < 1e-5));
    assert_eq!(numbers(&desk.run("run ship --seconds 0 --measure t=t+0*ship.vx"), "t"), [0.0]);
}

#[test]
fn a_mistake_in_a_measure_is_named_before_anything_is_written() {
    let desk = Desk::with(PENDULUM);
    assert_mentions(
        &desk.fail("run scene.toml --seconds 1 --csv t.csv --measure bob.sped", 2),
        &["--measure", "bob.speed"],
    );
    assert!(!desk.path("t.csv").exists());
}

#[test]
fn audit_trusts_a_pendulum_and_says_when_chaos_or_the_books_forbid_that() {
    let desk = Desk::with(SUNK);
    assert_mentions(&desk.run("audit pendulum --seconds 5"), &["largest imbalance", "to its end at 5 s"]);
    for (call, said) in
        [("audit double-pendulum --seconds 60", "only until"), ("audit scene.toml --seconds 1", "crate")]
    {
        let output = desk.command(call).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_mentions(&String::from_utf8_lossy(&output.stdout), &[said]);
    }
    assert_mentions(&desk.fail("audit cloth --seconds 1", 2), &["rigid bodies"]);
}

#[test]
fn a_run_warns_when_its_books_do_not_close() {
    assert_mentions(&warnings(SUNK, "run scene.toml --seconds 1"), &["added", " J", "crate", "overlap"]);
    assert_eq!(warnings(&SUNK.replace("0.1]", "1.1]"), "run scene.toml --seconds 2"), "");
}

#[test]
fn check_and_run_warn_of_each_trap() {
    let second_rod = "\n[[link]]\nname = 'stay'\nkind = 'rod'\na = 'bob'\nb_at = [5, 0]\nlength = 1";
    let motor = "\n[[link]]\nname = 'drive'\nkind = 'hinge'\na = 'bob'\nat = [1, 0]\nmotor_torque = 5";
    for (scene, parts) in [
        (PENDULUM.replace("mass = 2.0", "static = true\nspin = 1"), ["bob", "static"]),
        (PENDULUM.replace("mass = 2.0", "velocity = [2, 1]"), ["link1", "2 m/s"]),
        (format!("{PENDULUM}length = 1.5"), ["link1", "0.5 m"]),
        (format!("{PENDULUM}{second_rod}"), ["stay", "cannot hold"]),
        (format!("{PENDULUM}{motor}"), ["drive", "brake"]),
    ] {
        for call in ["check scene.toml", "run scene.toml --seconds 0"] {
            assert_mentions(&warnings(&scene, call), &parts);
        }
    }
    assert_eq!(warnings(&PENDULUM.replace("mass = 2.0", "velocity = [0, 1]"), "check scene.toml"), "");
}

#[test]
fn no_built_in_scene_has_a_trap() {
    for name in Scene::built_in_names() {
        assert_eq!(warnings("", &format!("check {name}")), "", "{name}");
    }
}

#[test]
fn rounding_to_whole_steps_is_mentioned_above_one_percent() {
    assert_mentions(&warnings(PENDULUM, "run scene.toml --seconds 1 --every 0.01"), &["--every", "0.0083333 s"]);
    assert_mentions(&warnings(PENDULUM, "run scene.toml --seconds 0.003"), &["--seconds", "0 s"]);
    assert_eq!(warnings(PENDULUM, "run scene.toml --seconds 1.001 --every 0.1"), "");
}

#[test]
fn a_files_own_ideal_material_keeps_its_meaning() {
    let scene = SUNK.replace("0.1] }", "0.2], material = 'ideal' }");
    let pair = |scene: &str| {
        let desk = Desk::with(scene);
        desk.run("run scene.toml --seconds 0 --save scene.toml");
        let table = desk.run(
            "run scene.toml --seconds 0 --measure mu=crate.wall.mu --measure r=crate.wall.mu_r --measure m=crate.m",
        );
        ["mu", "r", "m"].map(|name| (numbers(&table, name)[0] * 1e6).round() / 1e6)
    };
    assert_eq!(pair(&scene), [0.0, 0.0, 16.0]);
    assert_eq!(pair(&format!("{scene}\n[material.ideal]\nrestitution = 1")), [0.4, 0.02, 11.2]);
}

#[test]
fn a_pair_of_bodies_gets_its_values_and_no_other_pair_does() {
    let body = |name: &str, x: i32| format!("[[body]]\nname = '{name}'\ncircle = 0.1\nposition = [{x}, 1]\n");
    let pairs = "[[pair]]\nbodies = ['a', 'b']\nfriction = 0.1\nrestitution = 0\n\
                 [[pair]]\nbodies = ['wall', 'a']\nfriction = 0.2\n\
                 [[pair]]\nmaterials = ['wood', 'wood']\nfriction = 0.3";
    let scene =
        [HEAD, "world.walls = [[-5, 0], [5, 4]]\n", &body("a", 0), &body("b", 1), &body("c", 2), pairs].concat();
    let desk = Desk::with(&scene);
    let names = ["a.b.mu", "a.b.e", "a.wall.mu", "a.c.mu", "b.wall.mu", "b.c.e"];
    for _ in 0..2 {
        let table =
            desk.run(&format!("run scene.toml --seconds 0 --save scene.toml --measure {}", names.join(" --measure ")));
        assert_eq!(names.map(|name| numbers(&table, name)[0]), [0.1, 0.0, 0.2, 0.3, 0.3, 0.45]);
    }
    assert_mentions(
        &Desk::with(scene.replace("'a', 'b'", "'a', 'bb'")).fail("check scene.toml", 2),
        &["pair.1.bodies", "bb"],
    );
}

//! `physics-lab verify`, and the built-in experiments through it.

use std::process::Command;

use physics_lab::{physics, scene::Scene};

/// The exit status, and everything that was printed.
fn lab(arguments: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_physics-lab")).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn with_scene(command: &str, tables: &str) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    let ball = "format = 1\nkind = \"bodies\"\nbody = [{ name = \"ball\", circle = 0.1, position = [0, 0] }]\n";
    std::fs::write(&path, format!("{ball}{tables}")).unwrap();
    lab(&[command, path.to_str().unwrap()])
}

fn prediction(lines: &str) -> String {
    format!("[[prediction]]\nbody = \"ball\"\n{lines}\n")
}

#[test]
fn every_experiment_meets_its_predictions() {
    let (status, report) = lab(&["verify"]);
    assert_eq!(status, Some(0), "{report}");
    let (_, list) = lab(&["list"]);
    let experiments: Vec<_> = list
        .lines()
        .filter(|line| line.split("  ").skip(1).find(|it| !it.is_empty()).unwrap().contains(" and "))
        .collect();
    assert_eq!(experiments.len(), 33, "the experiments are the scenes under a topic, such as Motion and forces");
    for name in experiments.iter().filter_map(|line| line.split(' ').next()) {
        assert!(report.lines().any(|line| line.starts_with(&format!("{name} "))), "{name} predicts nothing");
    }
    for line in report.lines().filter(|line| line.ends_with(" ok") && !line.contains("distribution")) {
        let allowed = line.split_whitespace().nth_back(1).unwrap();
        assert!(allowed.trim_end_matches('%').parse::<f64>().unwrap() <= 0.5, "{line}");
    }
}

#[test]
fn predictions_follow_a_changed_mass_and_gravity() {
    for (scene, body) in [
        ("free-fall", "quadratic"),
        ("projectile", "ball"),
        ("atwood", "left"),
        ("slope", "steel"),
        ("rolling-race", "hoop"),
        ("bouncing-ball", "ball"),
        ("carts", "B"),
        ("cradle", "C"),
        ("spring", "block"),
        ("pendulum", "large"),
        ("double-pendulum", "tipA"),
    ] {
        for (mass, gravity) in [(3.3, 3.71), (0.7, 14.0)] {
            let (mass, gravity) = (format!("body.{body}.mass={mass}"), format!("world.gravity=[0,-{gravity}]"));
            let (status, report) = lab(&["verify", scene, "--set", &mass, "--set", &gravity]);
            assert_eq!(status, Some(0), "{mass} {gravity}\n{report}");
        }
    }
    for (scene, change) in
        [("billiard-cut", "body.cue.mass=0.3"), ("ship-torque", "ship.mass=400"), ("gas", "world.gravity=[0,-1.62]")]
    {
        let (status, report) = lab(&["verify", scene, "--set", change]);
        assert_eq!(status, Some(0), "{report}");
    }
}

#[test]
fn predictions_follow_the_sliders() {
    for (scene, changes) in [
        ("lift", "a=7"),
        ("truck", "a=3"),
        ("banked-turn", "α=0 v=12"),
        ("loop", "H=3.8"),
        ("brachistochrone", "a=0.6"),
        ("ballistic-pendulum", "v=90"),
        ("explosion", "J=4"),
        ("resonance", "w=9 b=4"),
        ("coupled-oscillators", "c=15 B=0.3"),
        ("string-waves", "n=5 T=16"),
        ("yo-yo", "r=0.4"),
        ("heavy-pulley", "W=0.1"),
        ("ladder", "α=75 μ=0.2"),
        ("see-saw", "d=1.4"),
        ("floating", "D=300 rho=1200"),
        ("kepler", "e=0.75 a=7e10"),
        ("binary-star", "q=9"),
        ("slingshot", "e=1.2 U=5000"),
        ("rutherford", "b=0"),
    ] {
        let changes: Vec<_> = changes.split(' ').map(|change| format!("--set=parameters.{change}")).collect();
        let (status, report) = lab(&[vec!["verify", scene], changes.iter().map(String::as_str).collect()].concat());
        assert_eq!(status, Some(0), "{changes:?}\n{report}");
    }
}

#[test]
fn plots_and_predictions_survive_saving() {
    for name in ["carts", "projectile", "pendulum", "gas", "ship-torque", "ladder", "loop"] {
        let saved = Scene::load(name).unwrap().to_text();
        let mut app = physics::headless_app();
        Scene::parse(&saved).unwrap().spawn(app.world_mut());
        assert!(saved.contains("[[plot]]") && saved.contains("[[prediction]]"), "{name}");
        assert_eq!(Scene::capture(app.world_mut()).to_text(), saved);
    }
}

#[test]
fn a_wrong_prediction_is_a_miss() {
    let (status, report) = with_scene("verify", &prediction("quantity = \"y\"\nformula = \"-g*t^2/2.04\"\nto = 2"));
    assert_eq!(status, Some(1));
    assert!(["-19.235294", "-19.620000", "2.0%", "MISS"].iter().all(|part| report.contains(part)), "{report}");

    let (status, report) = with_scene("verify", &prediction("quantity = \"y\"\nmeasure = \"period\"\nformula = 1"));
    assert_eq!(status, Some(1));
    assert!(report.contains("no period"), "{report}");
}

#[test]
fn a_mistake_in_a_plot_or_prediction_is_named() {
    for (tables, message) in [
        (prediction("quantity = \"y\"\nformula = \"y0 - G*t\""), "did you mean `g`?\ny0 - G*t\n     ^\n"),
        (prediction("quantity = \"height\"\nformula = \"1\""), "no quantity `height`"),
        (prediction("quantity = \"y\"\nformula = \"1\"\nto = \"2 +\""), "missing"),
        (prediction("quantity = \"y\"\nformula = \"1\"\ntolerance = 5"), "tolerance"),
        (prediction("quantity = \"y\"\nformula = \"1\"\nmeasure = \"periode\""), "did you mean `period`"),
        (prediction("quantity = \"y\""), "formula"),
        ("[[plot]]\nbody = \"bal\"".to_owned(), "did you mean `ball`"),
        ("[[plot]]\nbody = \"ball\"\nx = \"tension\"".to_owned(), "no quantity `tension`"),
        ("[[plot]]\nof = \"ship\"".to_owned(), "no such thing"),
        ("[[plot]]\ny = \"x\"".to_owned(), "say what is measured"),
    ] {
        for command in ["check", "verify"] {
            let (status, report) = with_scene(command, &tables);
            assert!(status == Some(2) && report.contains(message), "{tables}\n{report}");
        }
    }
}

//! Problems of a first course, typed in as they are stated.
//!
//! In the text files, `##` names a problem and its scene follows. `? 2: crate.vx = 4*t` says what must hold after two
//! seconds: to one part in ten thousand, or to the share that follows a `~`.

mod components;
mod formulas;

use std::process::Command;

use bevy::prelude::*;
use physics_lab::{
    physics::{self, Clock, Id, Snapshot, bodies::Body},
    scene::Scene,
};

const HEAD: &str = "format = 1\nkind = \"bodies\"\n";
const FILES: [&str; 3] = [include_str!("forces.txt"), include_str!("links.txt"), include_str!("tracks.txt")];

struct Problem {
    name: &'static str,
    scene: String,
    answers: Vec<&'static str>,
}

fn problems() -> impl Iterator<Item = Problem> {
    FILES.into_iter().flat_map(|file| file.split("## ").skip(1)).map(|text| {
        let (name, rest) = text.split_once('\n').unwrap();
        let (answers, scene): (Vec<_>, Vec<_>) = rest.lines().partition(|line| line.starts_with('?'));
        Problem { name, scene: HEAD.to_owned() + &scene.join("\n"), answers }
    })
}

/// The exit status, standard output and standard error of `run` on a scene.
fn run(scene: &str, arguments: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    std::fs::write(&path, scene).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_physics-lab")).arg("run").arg(path).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The values of some formulas at the end of a run that gives no warning.
fn measure<const N: usize>(scene: &str, seconds: &str, formulas: [&str; N], more: &[&str]) -> [f64; N] {
    let measures = formulas.map(|formula| format!("--measure=m={formula}"));
    let arguments =
        [&["--seconds", seconds, "--every", seconds], more, &measures.each_ref().map(String::as_str)].concat();
    let (status, table, warnings) = run(scene, &arguments);
    assert!(status == 0 && warnings.is_empty(), "{warnings}\n{scene}");
    let cells: Vec<f64> = table.lines().last().unwrap().split(',').skip(1).map(|cell| cell.parse().unwrap()).collect();
    cells.try_into().unwrap()
}

fn spawn(scene: &str) -> App {
    let mut app = physics::headless_app();
    Scene::parse(scene).unwrap().spawn(app.world_mut());
    app
}

fn bodies(world: &mut World) -> Vec<Body> {
    world.query::<(&Id, &Body)>().iter(world).sort::<&Id>().map(|(_, body)| body.clone()).collect()
}

fn advance(world: &mut World, steps: u64) -> Vec<Body> {
    (0..steps).for_each(|_| physics::step(world));
    bodies(world)
}

impl Problem {
    fn steps(&self, world: &World) -> u64 {
        world
            .resource::<Clock>()
            .steps_in(self.answers.last().unwrap()[2..].split(':').next().unwrap().parse().unwrap())
    }
}

#[test]
fn every_problem_has_its_answer() {
    for Problem { name, scene, answers } in problems() {
        for answer in answers {
            let (seconds, rest) = answer[2..].split_once(": ").unwrap();
            let (equation, allowed) = rest.split_once(" ~ ").unwrap_or((rest, "1e-4"));
            let [found, expected] = measure(&scene, seconds, equation.split_once(" = ").unwrap().into(), &[]);
            assert!(
                (found / expected - 1.0).abs() <= allowed.parse().unwrap(),
                "{name}: {answer}: {found}, not {expected}"
            );
        }
    }
}

#[test]
fn every_problem_repeats_bit_for_bit_after_a_rewind() {
    for problem in problems() {
        let mut app = spawn(&problem.scene);
        let (steps, world) = (problem.steps(app.world()).min(600), app.world_mut());
        advance(world, steps / 10);
        let early = Snapshot::capture(world);
        let first = advance(world, steps);
        early.restore(world);
        assert_eq!(advance(world, steps), first, "{}", problem.name);
        let mut other = physics::headless_app();
        early.restore(other.world_mut());
        assert_eq!(advance(other.world_mut(), steps), first, "{}", problem.name);
    }
}

#[test]
fn every_problem_goes_on_from_a_file_that_was_saved_halfway() {
    for problem in problems() {
        let mut app = spawn(&problem.scene);
        let (steps, world) = (problem.steps(app.world()).min(600) / 2 + 1, app.world_mut());
        let at_start = Scene::capture(world).to_text();
        assert_eq!(Scene::capture(spawn(&at_start).world_mut()).to_text(), at_start, "{}", problem.name);
        advance(world, steps);
        let saved = Scene::capture(world).to_text();
        let mut reopened = spawn(&saved);
        assert_eq!(Scene::capture(reopened.world_mut()).to_text(), saved, "{}", problem.name);
        for (one, other) in advance(world, steps).iter().zip(advance(reopened.world_mut(), steps)) {
            let size = one.position.length() + one.shape.bounding_radius();
            assert!(one.position.distance(other.position) < 1e-3 * size, "{}: {one:?}, {other:?}", problem.name);
        }
    }
}

#[test]
fn a_scene_in_other_units_gives_the_same_result() {
    let scene = format!(
        r#"{HEAD}parameters = {{ L = 1, T = 1, M = 1 }}
        world.gravity = [0, "-9.81*L/T^2"]
        solver.step = "T/120"
        pair = [{{ materials = ["wood", "wood"], restitution = 0.5, rolling_resistance = 0 }}]
        body = [
          {{ name = "ball", circle = "0.1*L", position = ["-L", "L"], mass = "M" }},
          {{ name = "bob", box = ["0.2*L", "0.3*L"], position = ["4*L", 0], mass = "2*M" }},
        ]
        link = [{{ kind = "spring", a = "bob", a_at = [0, "0.1*L"], b_at = ["4.5*L", "L"], stiffness = "30*M/T^2" }}]
        track = [{{ x = "s*L", y = "0.3*s^2*L", s = [-2, 2] }}]
        force = [{{ on = "ball", fx = "M*L/T^2*sin(t/T)" }}]"#
    );
    let results =
        [[1.0, 1.0, 1.0], [1e-14, 1e-20, 1e-27], [3e19, 7e15, 2e38], [1e-3, 1e4, 1.0]].map(|[length, time, mass]| {
            let units = [("L", length), ("T", time), ("M", mass)]
                .map(|(name, value)| format!("--set=parameters.{name}={value:e}"));
            let formulas = ["ball.x/L", "ball.spin*T", "bob.y/L", "bob.angle", "total.heat/(M*L^2/T^2)"];
            measure(&scene, &format!("{:e}", 2.0 * time), formulas, &units.each_ref().map(String::as_str))
        });
    for other in &results[1..] {
        assert!(other.iter().zip(results[0]).all(|(a, b)| (a / b - 1.0).abs() < 2e-4), "{other:?}, {:?}", results[0]);
    }
}

#[test]
fn a_ball_keeps_to_its_loop_beside_a_crowd() {
    let loop_problem = problems().find(|problem| problem.name.contains("loop that crosses itself")).unwrap();
    let crowd = "\npour = [{ count = 300, area = [[500, 0], [504, 4]], radius = [0.1, 0.1] }]";
    let [alone, beside] = ["", crowd].map(|more| advance(spawn(&(loop_problem.scene.clone() + more)).world_mut(), 300));
    assert!(alone[0].position.distance(beside[0].position) < 1e-3, "{:?}, {:?}", alone[0], beside[0]);
}

#[test]
fn a_heap_stays_in_a_bowl() {
    let pour = "pour = [{ count = 60, area = [[-1, 1.2], [1, 4]], radius = [0.1, 0.1] }]";
    let mut app = spawn(&format!("{HEAD}{pour}\ntrack = [{{ x = 's', y = 's^2', s = [-3, 3] }}]"));
    let heap = advance(app.world_mut(), 600);
    assert!(heap.iter().all(|ball| ball.position.y > ball.position.x.powi(2) + 0.09 && ball.position.y < 2.5));
}

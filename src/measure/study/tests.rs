use std::{f64::consts::TAU, time::Duration};

use bevy::prelude::*;

use super::{key::Key, *};
use crate::{
    edit::{self, Edit, Edits, Notices, Variable, Vary, apply_edits},
    measure::{self, live::Constants, quantity},
    physics::{self, Clock},
    scene::Scene,
};

fn open(scene: Scene) -> App {
    let mut app = physics::headless_app();
    app.add_plugins((edit::plugin, measure::plugin));
    edit::open(app.world_mut(), scene);
    app
}

fn as_student(name: &str, code: &str) -> App {
    let text = edit::handout(&Scene::load(name).unwrap()).to_text();
    let mut app = open(Scene::parse(&text).unwrap());
    edit::enrol(app.world_mut(), code).unwrap();
    app
}

fn play(world: &mut World, seconds: f64) {
    (0..world.resource::<Clock>().steps_in(seconds)).for_each(|_| physics::step(world));
}

fn vary(world: &mut World, key: &str, value: f64) {
    world.resource_mut::<Edits>().push(Vary { key: key.to_owned(), value });
    apply_edits(world);
}

fn read(world: &mut World, formula: &str, trial: u64) -> Result<f64, String> {
    let measurement = Measurement::of_present(world, &[formula.to_owned()], 0.0, Constants::default(), trial);
    let mut measurement = measurement.map_err(|mistake| mistake.to_string())?;
    let outcome = std::iter::repeat_with(|| measurement.advance()).flatten().next().unwrap();
    outcome.cells[0].ok_or_else(|| outcome.warnings[0].to_string())
}

#[test]
fn a_row_is_read_from_the_run_since_its_last_edit() {
    let mut app = open(Scene::load("unknown-planet").unwrap());
    let world = app.world_mut();
    assert!(read(world, "period(bob.x)", 0).unwrap_err().contains("no regular swing"));
    play(world, 3.0);
    vary(world, "link.string.length", 0.5);
    play(world, 6.0);
    assert!((read(world, "period(bob.x)", 0).unwrap() / (TAU * (0.5_f64 / 6.0).sqrt()) - 1.0).abs() < 2e-3);
    assert_eq!(read(world, "link.string.length + t", 0), Ok(9.5));
    let now = quantity::energies(world, ["kinetic"])[0];
    assert_eq!(read(world, "last(k) + 0*peak(k); k = bob.kinetic", 0), Ok(now));
}

#[test]
fn a_mistake_in_a_gauge_is_marked_where_it_stands() {
    let mut app = open(Scene::load("unknown-planet").unwrap());
    for (formula, words) in [
        ("peak(bob.x) + Q", "peak(bob.x) + Q\n              ^"),
        ("peak(bob.z)", "did you mean"),
        ("peak(mean(bob.x))", "inside another"),
        ("when(bob.x < 0)", "takes a condition"),
        ("mean(bob.x", "never closed"),
    ] {
        let mistake = read(app.world_mut(), formula, 0).unwrap_err();
        assert!(mistake.contains(words), "{mistake}");
    }
}

#[test]
fn every_variable_reads_back_what_it_was_set_to() {
    for name in ["atwood", "resonance", "slope", "floating", "ship", "flag"] {
        let app = open(Scene::load(name).unwrap());
        let variables = Variable::list(&mut edit::as_built(app.world()), &|_, _| false);
        let mut taken = 0;
        for Variable { key, value, .. } in &variables {
            let (start, value) = (&mut edit::as_built(app.world()), 0.9 * value + 0.01);
            // Some cannot take it, as a body at rest has no heading.
            if (Vary { key: key.clone(), value }).apply(start).is_ok() && !key.ends_with("heading_deg") {
                let found = Variable::find(start, key).unwrap().value;
                assert!((found - value).abs() < 1e-6 * value.abs(), "{name}: {key} is {found}, not {value}");
                taken += 1;
            }
        }
        assert!(4 * taken > 3 * variables.len(), "{name}: {taken} of {}", variables.len());
    }
}

#[test]
fn without_threads_the_work_is_done_in_slices() {
    let prepare = |length: &f64| {
        let mut world = edit::replica();
        Scene::load("unknown-planet")?.spawn(&mut world);
        Vary { key: "parameters.L".to_owned(), value: *length }.apply(&mut world)?;
        Ok(world)
    };
    let plan = Plan {
        prepare: std::sync::Arc::new(prepare),
        formulas: ["period(bob.x)".to_owned()].into(),
        seconds: 8.0,
        from: 0.0,
    };
    let outcomes = |threads| {
        let (mut workers, mut all) =
            (Workers::start(evenly([0.5, 1.5], 3).map(|it| plan.run(it)), Some(threads)), Vec::new());
        while !workers.is_finished() {
            workers.lend_time(Duration::from_millis(1));
            all.extend(workers.take_next());
        }
        all
    };
    assert_eq!(outcomes(0), outcomes(3));
    assert!(outcomes(0).is_sorted_by(|a, b| a.1.cells < b.1.cells));
}

/// A key that a teacher has printed must hold for every later release.
#[test]
fn a_code_always_draws_the_same_value() {
    let key = Key::new(&Scene::load("unknown-planet").unwrap(), &key::codes("1-2; Пётр Ильин,\nпетр  ильин")).unwrap();
    assert_eq!(key.rows.iter().map(|row| row.hidden[0]).collect::<Vec<_>>(), [3.313, 14.98, 4.415, 4.415]);
}

#[test]
fn a_student_reads_and_changes_only_what_is_allowed() {
    let mut app = as_student("unknown-planet", "7");
    let world = app.world_mut();
    play(world, 1.0);
    for formula in [
        "g",
        "gy",
        "E0",
        "parameters.g",
        "world.g",
        "bob.ay",
        "bob.m",
        "bob.weight",
        "string.tension",
        "total.x",
        "total.g",
    ] {
        assert!(read(world, formula, 0).unwrap_err().contains("is unknown"), "{formula}");
    }
    assert_eq!(read(world, "L", 0), Ok(1.0));
    let (header, _) = measure::export::table(world, &[]);
    assert_eq!(header, ["time_s", "bob.x_m"]);
    let before = edit::revision(world);
    for (key, value) in [("parameters.g", 5.0), ("body.bob.mass", 2.0), ("parameters.L", 2.5)] {
        vary(world, key, value);
    }
    assert_eq!((edit::revision(world), world.resource::<Notices>().0.len()), (before, 3));
    let saved = edit::capture(world).to_text();
    assert!(!saved.contains("gravity") && !saved.contains("parameters"), "{saved}");
    assert_eq!(Scene::parse(&saved).unwrap().to_text(), saved);
}

#[test]
fn noise_is_seeded_and_has_its_size() {
    let readings = |code| {
        let mut app = as_student("unknown-friction", code);
        (1..=200).map(|trial| read(app.world_mut(), "block.x", trial).unwrap()).collect::<Vec<_>>()
    };
    let own = readings("7");
    let (mean, deviation) =
        (own.iter().sum::<f64>() / 200.0, (own.iter().map(|it| it * it).sum::<f64>() / 200.0).sqrt());
    assert!(mean.abs() < 0.002 && (deviation - 0.01).abs() < 0.0015, "{mean} {deviation}");
    assert!(own == readings(" 7") && own != readings("8"));
}

/// Each is done as its notes say, with its own table and fit.
#[test]
fn the_ready_assignments_lead_to_their_answers() {
    use measure::data::{self, fit::Fit};
    for (name, seconds) in [("unknown-planet", 12.0), ("unknown-mass", 2.5), ("unknown-friction", 3.0)] {
        for code in ["1", "2", "Маша"] {
            let mut app = as_student(name, code);
            let world = app.world_mut();
            let lesson = world.resource::<edit::Document>().worksheet().lesson.clone();
            let (mut table, free) = ((*lesson.tables[0]).clone(), &lesson.assignment.unwrap().free[0]);
            for (value, trial) in evenly(free.range.unwrap(), 6).zip(1..) {
                world.resource_mut::<Edits>().restart();
                vary(world, &free.key, value);
                play(world, seconds);
                let row: Vec<_> =
                    table.readings().into_iter().map(|it| (read(world, &it, trial).unwrap(), it)).collect();
                table.add_row(|reading| row.iter().find(|(_, it)| it == reading).map(|(value, _)| *value));
            }
            let ([x, y], numbers) = (table.axes().unwrap(), data::numbers(&table));
            let fit =
                Fit::new(&table.fit.model, &[(&table.columns[x].name, &numbers[x].0)], &numbers[y].0, &[]).unwrap();
            let [answer, least, most] =
                Key::new(&Scene::load(name).unwrap(), &[code.to_owned()]).unwrap().rows[0].answers[0];
            let (found, error) = (fit.estimates[0].value, fit.estimates[0].error.unwrap());
            assert!(
                (least..=most).contains(&found) && (found - answer).abs() < 5.0 * error,
                "{name} {code}: {found} ± {error} for {answer}"
            );
        }
    }
}

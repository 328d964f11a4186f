//! `sweep`, `seek`, `fit`, `hand-out` and `key`.

use std::{f64::consts::TAU, fs};

use physics_lab::scene::Scene;

use super::{Desk, HEAD, assert_mentions, column, numbers};

const SPRING: &str = r#"world = { gravity = [0, 0] }
body = [{ name = "a", circle = 0.1, position = [0.3, 0], mass = 1 }]
link = [{ name = "s", kind = "spring", a = "a", b_at = [-2, 0], length = 2, stiffness = 40 }]"#;
const THROW: &str = r#"parameters = { aim = 0.5 }
body = [{ name = "a", circle = 0.1, position = [0, 0], velocity = ["20*cos(aim)", "20*sin(aim)"] }]"#;

#[test]
fn a_sweep_gives_the_same_grid_on_any_number_of_threads() {
    let desk = Desk::with([HEAD, SPRING].concat());
    let call = "sweep scene.toml --seconds 8 --from 1 --vary body.a.mass=0.1:0.7:3 --vary link.s.stiffness=10,40 \
        --measure T=period(a.x) --measure amplitude(a.x) --measure v=peak(a.vx)-trough(a.vx)";
    let table = desk.run(&format!("{call} --threads 1"));
    assert_eq!(table, desk.run(&format!("{call} --threads 5")));
    assert_eq!(column(&table, "body.a.mass"), ["0.1", "0.1", "0.4", "0.4", "0.7", "0.7"]);
    let [m, k, period, amplitude, v] =
        ["body.a.mass", "link.s.stiffness", "T", "amplitude(a.x)", "v"].map(|it| numbers(&table, it));
    for row in 0..6 {
        let frequency = (k[row] / m[row]).sqrt();
        for (found, wanted) in [(period[row], TAU / frequency), (amplitude[row], 0.3), (v[row], 0.6 * frequency)] {
            assert!((found / wanted - 1.0).abs() < 5e-4, "{found} for {wanted} in {table}");
        }
    }
}

#[test]
fn a_run_that_fails_leaves_empty_cells_and_a_warning() {
    let desk = Desk::with([HEAD, SPRING].concat());
    let call = "sweep scene.toml --seconds 4 --vary body.a.mass=-1,1,900 --measure T=period(a.x) --measure a.m";
    let output = desk.command(call).output().unwrap();
    let [table, warnings] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success());
    assert_eq!(column(&table, "a.m"), ["", "1.0", "900.0"]);
    assert_eq!(column(&table, "T").iter().map(String::is_empty).collect::<Vec<_>>(), [true, false, true]);
    assert_mentions(&warnings, &["warning: body.a.mass=-1: ", "warning: body.a.mass=900: `period(a.x)` has no value"]);
    for (arguments, words) in [
        ("--vary body.b.mass=1,2 --measure t", "body.b.mass"),
        ("--vary body.a.mass=1,2 --measure period(a.z)", "did you mean"),
        ("--vary body.a.mass=1:2 --measure t", "FROM:TO:COUNT"),
        ("--vary body.a.mass=0,5:2:3 --measure t", "0.5:2:3"),
        ("--vary body.a.mass=1,2 --measure t --from 9", "after the run"),
        ("--vary body.a.mass=1,2 --measure t --csv scene.toml", "overwrite"),
    ] {
        assert_mentions(&desk.fail(&format!("sweep scene.toml --seconds 1 {arguments}"), 2), &[words]);
    }
}

#[test]
fn seek_finds_the_angle_of_a_throw_or_says_why_not() {
    let desk = Desk::with([HEAD, THROW].concat());
    let call =
        |range: &str, until: &str| format!("seek scene.toml --seconds 5 --vary parameters.aim={range} --until {until}");
    // The second target is met only within a hair of 45°, between two values of the scan.
    for (range, reach, tolerance) in [("0.1:0.78", 30.0, 1e-7), ("0.1:1.4", 40.77, 1e-5)] {
        let table = desk.run(&call(range, &format!("when(a.y<0,a.x)={reach}")));
        assert!(
            (numbers(&table, "parameters.aim")[0] - f64::asin(9.81 * reach / 400.0) / 2.0).abs() < tolerance,
            "{table}"
        );
    }
    let both = desk.command(&call("0.1:1.4", "when(a.y<0,a.x)=30")).output().unwrap();
    assert_mentions(&String::from_utf8(both.stderr).unwrap(), &["also passes its target"]);
    assert_mentions(&desk.fail(&call("0.1:1.4", "when(a.y<0,a.x)=50"), 1), &["nearest is 40.775"]);
    assert_mentions(&desk.fail(&call("0.1:1.4", "(peak(a.y)>5)=0.5"), 1), &["at 0.518", "jumps from 0 to 1"]);
    assert_mentions(&desk.fail(&call("0.1:1.4", "period(a.y)=1"), 1), &["no regular swing"]);
}

#[test]
fn fit_reads_a_spreadsheet_and_prints_values_with_errors() {
    let desk = Desk::with("");
    fs::write(
        desk.path("a.csv"),
        "Lab 3\r\n\r\nL, m;T, s;who\r\n1;2,1;A\r\n2;3,9;B\r\n3;6,2;C\r\n4;7,8;D\r\n5;10,3;E\r\n",
    )
    .unwrap();
    for call in ["fit a.csv --y T --model a*L+b --residuals r.csv", "fit a.csv --y T --x L --model line"] {
        let table = desk.run(call);
        assert_eq!(column(&table, "parameter"), ["a", "b"]);
        assert!((numbers(&table, "value")[0] - 2.03).abs() < 1e-9, "{table}");
        assert!((numbers(&table, "standard_error")[0] - (0.163_f64 / 30.0).sqrt()).abs() < 1e-9, "{table}");
    }
    assert!((numbers(&desk.read("r.csv"), "residual")[2] - 0.14).abs() < 1e-9);
    assert_mentions(&desk.fail("fit a.csv --y T --model a*l+b", 1), &["do not determine", "Columns: L, T"]);
    assert_mentions(&desk.fail("fit a.csv --y T --model a*who", 2), &["holds words", "line 4"]);
    assert_mentions(&desk.fail("fit a.csv --y T --model a*L --residuals a.csv", 2), &["file of its own"]);
}

#[test]
fn a_handout_shows_no_hidden_value_and_the_key_has_them_all() {
    let desk = Desk::with("");
    let handout = desk.run("hand-out unknown-planet --set assignment.seed=5 --set parameters.g=7.654321");
    assert!(!handout.contains("7.654321") && !handout.contains("answer"), "{handout}");
    fs::write(desk.path("class.toml"), &handout).unwrap();
    desk.run("check class.toml");
    for call in
        ["run class.toml --seconds 1", "verify class.toml", "key class.toml", "share class.toml --set parameters.g=1"]
    {
        assert_mentions(&desk.fail(call, 2), &["students' copy"]);
    }
    assert!(Scene::parse(&handout.replacen("'''\nH4", "'''\nH5", 1)).err().unwrap().to_string().contains("damaged"));
    let key = desk.run("key unknown-planet --set assignment.seed=5 --codes 1-40,=Ann");
    let mut hidden = numbers(&key, "parameters.g");
    assert_eq!((hidden.clone(), column(&key, "code")[40].as_str()), (numbers(&key, "answer1"), "'=Ann"));
    assert!((numbers(&key, "answer1_max")[0] / hidden[0] - 1.04).abs() < 1e-9);
    hidden.sort_by(f64::total_cmp);
    assert!((3.0..4.5).contains(&hidden[0]) && (13.5..15.0).contains(&hidden[40]), "{hidden:?}");
    assert_ne!(key, desk.run("key unknown-planet --set assignment.seed=6 --codes 1-40,=Ann"));
    assert_mentions(&desk.fail("check unknown-planet --set assignment.read.stopwach=0", 2), &["stopwatch"]);
}

#[test]
fn a_table_is_saved_with_its_scene_and_keeps_its_empty_cells() {
    let table = "\n[[table]]\nfit = 'line'\ncolumn = [{ name = 'T', unit = 's', values = [1.5, nan, 2] }, { name = 'y', formula = 'T^2' }]";
    let desk = Desk::with([HEAD, SPRING, table].concat());
    desk.run("run scene.toml --seconds 0.1 --save later.toml");
    assert_mentions(&desk.read("later.toml"), &["values = [1.5, nan, 2]", "formula = \"T^2\"", "fit = \"line\""]);
}

#[test]
fn a_copy_that_a_release_handed_out_still_opens() {
    let scene = Scene::parse(include_str!("../../fixtures/sealed.toml")).unwrap();
    let mut app = physics_lab::physics::headless_app();
    scene.spawn(app.world_mut());
    assert_eq!(app.world_mut().query::<&physics_lab::physics::bodies::Body>().iter(app.world()).count(), 3);
}

//! Formulas in files: what is kept, what is refused, and what stops a run.

use super::*;

const PENDULUM: &str = r#"format = 1
kind = "bodies"
[parameters]
L = { value = 1, min = 0.5, max = 3, unit = "m" }
tilt = 0
half = "L/2"
[[body]]
name = "bob"
polygon = [[0, 0], ["L/10", 0], [0, 0.1]]
position = ["L", 0]
angle_deg = "tilt"
velocity = [0, "-tilt*sqrt(g*L)"]
[[body]]
name = "door"
box = ["L", 0.1]
position = ["half", 5]
[[link]]
name = "rod"
a = "bob"
b_at = [0, 0]
[[link]]
kind = "hinge"
a = "door"
at = [0, 5]
"#;

#[test]
fn a_saved_file_follows_its_parameters_as_the_first_did() {
    let saved = Scene::capture(spawn(PENDULUM).world_mut()).to_text();
    let change =
        ["--seconds", "1", "--set", "parameters.L=2.5", "--set", "parameters.tilt=0.3", "--save=-", "--csv=/dev/null"];
    let change = if cfg!(unix) { &change[..] } else { &change[..6] };
    let [first, second] = [PENDULUM, &saved].map(|scene| run(scene, change));
    assert_eq!(first, second);
    assert_eq!(measure(&saved, "1", ["rod.L", "door.width", "half"], &change[2..4]), [2.5, 2.5, 1.25]);
    assert!(saved.contains("max = 3") && saved.contains("angle_deg = \"tilt\""), "{saved}");
}

#[test]
fn a_ship_and_a_cloth_take_formulas_too() {
    for (kind, table, key) in [("ship", "ship", "mass"), ("cloth", "cloth", "size")] {
        let text = format!("format = 1\nkind = '{kind}'\nparameters.q = 0.5\n{table}.{key} = '2*q'");
        let saved = Scene::capture(spawn(&text).world_mut()).to_text();
        assert!(saved.contains(&format!("{key} = \"2*q\"")), "{saved}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let ball = "body = [{ name = 'ball', circle = 1, position = [0, 0] }]\n";
    for (line, message) in [
        ("force = [{ on = 'ball', fx = 'bal.x' }]", "did you mean `ball.x`"),
        ("force = [{ on = 'bal', fx = 1 }]", "did you mean `ball`"),
        ("force = [{ on = 'ball', key = 'Rigth' }]", "did you mean `Right`"),
        ("drive = [{ body = 'ball', x = 't', vx = 1 }]", "vx"),
        ("drive = [{ body = 'ball' }, { body = 'ball' }]", "has a drive already"),
        ("event = [{ at = 1, set = ['body.ball.mas=2'] }]", "did you mean `mass`"),
        ("event = [{ at = 1, set = ['solver.step=2'] }]", "cannot change the step"),
        ("event = [{ remove = 'ball' }]", "at = 1.5"),
        ("track = [{ x = 's', y = 'sqrt(s)', s = [-1, 1] }]", "no finite point"),
        ("track = [{ points = [[1, 1]] }]", "no length"),
        ("link = [{ kind = 'rail', a = 'ball', track = 'hill' }]", "\"hill\""),
        ("link = [{ kind = 'slider', a = 'ball', axis = [0, 0] }]", "needs a direction"),
        ("parameters = { a = 'b', b = 'a' }", "parameters.a"),
        ("parameters = { sin = 1 }", "a parameter's name"),
        ("world.gravity = [0, '-t']", "world.gravity"),
        ("world.gravity = [0, '1/0']", "finite"),
    ] {
        let error = Scene::parse(&format!("{HEAD}{ball}{line}")).err().unwrap_or_else(|| panic!("{line} was read"));
        assert!(error.line() == Some(4) && error.to_string().contains(message), "{line}: {error}");
    }
    let (status, _, message) = run(PENDULUM, &["--seconds", "1", "--set", "parameters.tillt=1"]);
    assert!(status == 2 && message.contains("did you mean `tilt`"), "{message}");
}

#[test]
fn a_formula_without_a_value_stops_the_run_and_keeps_its_rows() {
    let ball = "body = [{ name = 'ball', circle = 1, position = [0, 0] }]";
    for (part, key) in [("force = [{ name = 'tow', on", "fx"), ("drive = [{ name = 'tow', body", "vx")] {
        let (status, table, message) =
            run(&format!("{HEAD}{ball}\n{part} = 'ball', {key} = 'sqrt(0.5 - t)' }}]"), &["--seconds", "1"]);
        assert!(
            status == 1 && message.contains(&format!("`{key}` of \"tow\"")) && message.contains("0.5 s"),
            "{message}"
        );
        assert!(table.lines().last().unwrap().starts_with("0.5,") && !table.contains("NaN"), "{table}");
    }
}

#[test]
fn too_many_attracting_bodies_are_refused() {
    let scene = format!("{HEAD}world.gravitation = 1\npour = [{{ count = 5001, area = [[0, 0], [99, 99]] }}]");
    let (status, _, message) = run(&scene, &["--seconds", "0.1", "--measure", "total.x"]);
    assert!(status == 1 && message.contains("at most 5000 bodies"), "{message}");
}

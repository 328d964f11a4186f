//! The program as a script sees it.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use super::{Desk, HEAD, PENDULUM, assert_mentions, column, numbers};

#[test]
fn list_names_the_main_scenes_first() {
    let list = Desk::with("").run("list");
    let names: Vec<&str> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names[..3], ["balls", "ship", "cloth"]);
}

#[test]
fn the_licences_of_the_fonts_are_printed_whole() {
    let printed = Desk::with("").run("licences");
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/licences");
    for file in ["UFL.txt", "OFL.txt", "Hack-Regular.txt", "emoji-icon-font-mit-license.txt"] {
        assert!(printed.contains(std::fs::read_to_string(folder.join(file)).unwrap().trim()), "{file}");
    }
}

#[test]
fn bad_input_exits_with_2_and_writes_nothing() {
    let desk = Desk::with(PENDULUM);
    for (arguments, parts) in [
        ("run scene.toml", &["--seconds"][..]),
        ("run scene.toml --seconds -1", &["--seconds", "from 0"]),
        ("run scene.toml --seconds nan", &["--seconds"]),
        ("run scene.toml --seconds 0,5", &["decimal comma", "0.5"]),
        ("run scene.toml --seconds 1 --every 0", &["--every"]),
        ("run scene.toml --seconds 1 --threads 0", &["--threads"]),
        ("run scene.toml --seconds 1 --csv scene.toml", &["overwrite the scene"]),
        ("run scene.toml --seconds 1 --csv out --save ./out", &["--save would overwrite --csv"]),
        ("run scene.toml --seconds 1 --secnds 2", &["'--secnds'", "'--seconds'"]),
        ("run scene.toml --seconds 1 --seconds 2", &["--seconds", "multiple times"]),
        ("run scene.toml --seconds 1 --csv", &["--csv", "a value is required"]),
        ("list --language de", &["--language", "en, ru"]),
        ("list --language", &["--language", "a value is required"]),
        ("run ship --seconds 1 --links out", &["--links"]),
        ("run bals --seconds 1 --csv out", &["did you mean `balls`"]),
        ("check scene", &["did you mean `scene.toml`"]),
        ("check absent.toml", &["absent.toml", "no such file"]),
        ("absent.toml", &["absent.toml", "no such file"]),
        ("check .", &["folder"]),
        ("check scene.toml --set mass", &["KEY=VALUE"]),
        ("check scene.toml --set body.bob.mass=-2", &["--set body.bob.mass=-2", "from 1e-33"]),
        ("check scene.toml --set body.bob.mass=0,5", &["decimal comma"]),
        ("check scene.toml --set body.bobb.mass=2", &["unknown body", "did you mean `bob`"]),
        ("check scene.toml --set world.gravty=[0,1]", &["did you mean `gravity`"]),
        ("check scene.toml --set body.bob.position.x=1", &["set the whole of `position`"]),
        ("check scene.toml --set material.stel.friction=1", &["did you mean `steel`"]),
    ] {
        assert_mentions(&desk.fail(arguments, 2), parts);
    }
    assert!(!desk.path("out").exists());
    assert_eq!(desk.read("scene.toml"), PENDULUM);
}

#[test]
fn a_file_that_cannot_be_written_exits_with_1_before_the_run() {
    let desk = Desk::with(PENDULUM);
    for option in ["--csv", "--save", "--links"] {
        assert_mentions(&desk.fail(&format!("run scene.toml --seconds 1e8 {option} absent/out"), 1), &["absent/out"]);
    }
}

#[test]
fn set_does_what_editing_the_file_does() {
    let edited =
        PENDULUM.replace("mass = 2.0", "mass = 3").replace("circle = 0.1", "box = [1, 2]").replace("steel", "rubber")
            + "length = 1.5\n[world]\ngravity = [0, -1.62]\n[material.rubber]\nfriction = 0.25";
    let (desk, reference) = (Desk::with(PENDULUM), Desk::with(edited));
    desk.run(
        "run scene.toml --seconds 0 --save out.toml --set body.bob.mass=7 --set body.bob.mass=3 \
         --set body.1.box=[1,2] --set body.bob.material=Rubber --set link.link1.length=1.5 \
         --set world.gravity=[0,-1.62] --set material.rubber.friction=0.25",
    );
    reference.run("run scene.toml --seconds 0 --save out.toml");
    assert_eq!(desk.read("out.toml"), reference.read("out.toml"));
}

#[test]
fn the_start_and_the_end_are_always_sampled() {
    let desk = Desk::with(PENDULUM);
    let times = |options: &str| numbers(&desk.run(&format!("run scene.toml {options}")), "time_s");
    assert_eq!(times("--seconds 1 --every 0.4"), [0.0, 0.4, 0.8, 1.0]);
    assert_eq!(times("--seconds 1 --every 0.501"), [0.0, 0.5, 1.0]);
    assert_eq!(times("--seconds 0"), [0.0]);
    assert_eq!(times("--seconds 0.5 --every 1e-9").len(), 61);
}

#[test]
fn a_run_gives_the_same_bytes_every_time_and_everywhere() {
    let desk = Desk::with("");
    for scene in ["balls", "ship", "cloth"] {
        let call = format!("run {scene} --seconds 0.5 --every 0.25");
        desk.run(&format!("{call} --threads 3 --csv out.csv"));
        assert!(desk.run(&format!("{call} --threads 1")) == desk.read("out.csv"), "{scene}");
    }
}

#[test]
fn a_saved_run_goes_on_where_it_stopped() {
    let desk = Desk::with(PENDULUM);
    for (scene, coordinate) in [("scene.toml", "y_m"), ("cloth", "z_m")] {
        desk.run(&format!("run {scene} --seconds 0.3 --every 1 --save half.toml"));
        desk.run("run half.toml --seconds 0 --save again.toml");
        assert!(desk.read("half.toml") == desk.read("again.toml"), "{scene}");
        let [resumed, whole] = ["half.toml --seconds 0.3", &format!("{scene} --seconds 0.6")]
            .map(|call| desk.run(&format!("run {call} --every 0.3")));
        assert_eq!(numbers(&resumed, "time_s").last(), Some(&0.6));
        let (resumed, whole) = (numbers(&resumed, coordinate), numbers(&whole, coordinate));
        assert!(resumed.iter().rev().zip(whole.iter().rev()).all(|(a, b)| (a - b).abs() < 1e-6), "{scene}");
    }
}

#[test]
fn a_run_that_leaves_the_limits_still_saves_and_loads() {
    let desk = Desk::with(format!("{HEAD}[[body]]\ncircle = 1\nposition = [0, -1e7]\nvelocity = [0, -1e5]"));
    desk.run("run scene.toml --seconds 0.1 --save out.toml");
    let table = desk.run("run out.toml --seconds 0");
    assert!(numbers(&table, "y_m")[0] < -1e7 && numbers(&table, "vy_m_s")[0] < -1e5);
}

#[test]
fn the_start_of_a_saved_run_is_kept_and_can_be_run() {
    let ball = |x| format!("body]]\nname = 'a'\ncircle = 1\nposition = [{x}, 0]\n");
    let desk = Desk::with(format!("{HEAD}time = 2\n[[{}[[start.{}", ball(5), ball(1)));
    assert_eq!(numbers(&desk.run("run scene.toml --seconds 0 --save out.toml"), "x_m"), [5.0]);
    let table = desk.run("run out.toml --seconds 0 --from-start --set body.a.spin=3");
    assert_eq!(["time_s", "x_m", "spin_rad_s"].map(|name| numbers(&table, name)[0]), [0.0, 1.0, 3.0]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_unless_there_is_more_to_write() {
    let desk = Desk::with(PENDULUM);
    for options in ["--seconds 1e8", "--seconds 20 --save out.toml"] {
        let mut command = desk.command(&format!("run scene.toml {options}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert_eq!(column(&desk.run("run out.toml --seconds 0"), "time_s"), ["20.0"]);
}

//! What the CSV holds.

use std::collections::HashSet;

use physics_lab::{
    physics::{self, bodies::Body},
    scene::Scene,
};

use super::{Desk, HEAD, PENDULUM, column, numbers};

const MOTION: &str = "time_s,name,x_m,y_m,angle_rad,vx_m_s,vy_m_s,spin_rad_s,kinetic_j,potential_j";

#[test]
fn every_kind_has_its_leading_columns_and_numeric_cells() {
    let ship = format!("{MOTION},left_n,right_n");
    for (scene, leading) in [("balls", MOTION), ("ship", &ship), ("cloth", "time_s,row,column,x_m,y_m,z_m")] {
        let table = Desk::with("").run(&format!("run {scene} --seconds 0.02"));
        assert!(table.starts_with(leading), "{scene}");
        let mut words = HashSet::new();
        for name in table.lines().next().unwrap().split(',').filter(|name| *name != "name") {
            assert!(words.insert(name.split('_').next()), "{scene}: the first word of {name} is taken");
            assert!(numbers(&table, name).iter().all(|value| value.is_finite()));
        }
    }
}

#[test]
fn numbers_read_back_as_the_library_computes_them() {
    let table = Desk::with(PENDULUM).run("run scene.toml --seconds 1 --every 1");
    let mut app = physics::headless_app();
    let world = app.world_mut();
    Scene::parse(PENDULUM).unwrap().spawn(world);
    (0..120).for_each(|_| physics::step(world));
    let bob = world.query::<&Body>().single(world).unwrap();
    let written = ["x_m", "y_m", "vx_m_s", "vy_m_s"].map(|name| numbers(&table, name)[1]);
    assert_eq!(written, [bob.position.x, bob.position.y, bob.velocity.x, bob.velocity.y]);
}

#[test]
fn energy_counts_rotation_and_height_and_static_bodies_have_no_rows() {
    let desk = Desk::with(format!(
        "{HEAD}[[body]]\ncircle = 1\nposition = [9, 9]\nstatic = true\n\
         [[body]]\ncircle = 0.5\nmass = 4\nposition = [1, 2]\nvelocity = [3, 4]\nspin = 2"
    ));
    let table = desk.run("run scene.toml --seconds 0 --set world.gravity=[1,-10]");
    assert_eq!(column(&table, "name"), ["body2"]);
    assert_eq!((numbers(&table, "kinetic_j")[0], numbers(&table, "potential_j")[0]), (50.0 + 1.0, 80.0 - 4.0));
}

#[test]
fn the_forces_sum_to_mass_times_acceleration_in_every_row() {
    let call = "run scene.toml --seconds 1 --set body.bob.force=[1,2] --set world.linear_drag=0.3";
    let table = Desk::with(PENDULUM).run(call);
    for axis in ["x", "y"] {
        let forces = ["weight", "normal", "friction", "link", "applied", "drag"];
        let forces = forces.map(|force| numbers(&table, &format!("{force}{axis}_n")));
        for (row, acceleration) in numbers(&table, &format!("a{axis}_m_s2")).iter().enumerate() {
            let net: f64 = forces.iter().map(|force| force[row]).sum();
            assert!((net - 2.0 * acceleration).abs() < 1e-3, "row {row}: {net} N, {acceleration} m/s²");
        }
    }
    assert!(numbers(&table, "weighty_n").iter().all(|weight| (weight + 2.0 * 9.81).abs() < 1e-9));
}

#[test]
fn the_links_table_has_length_tension_and_energy() {
    // At this length the spring carries the bob's 20 N.
    let desk = Desk::with(PENDULUM.replace("rod", "spring") + "length = 1\nstiffness = 40\nname = 'coil'");
    desk.run(
        "run scene.toml --seconds 0.5 --links links.csv --set body.bob.position=[0,-1.5] --set world.gravity=[0,-10]",
    );
    let table = desk.read("links.csv");
    assert_eq!(column(&table, "name"), ["coil"; 61]);
    for (name, expected) in [("length_m", 1.5), ("tension_n", 20.0), ("energy_j", 5.0)] {
        assert!(numbers(&table, name).iter().all(|value| (value / expected - 1.0).abs() < 1e-4), "{name}");
    }
}

#[test]
fn awkward_names_stay_text() {
    let names = ["=SUM(A1)", "+1", " -x", "@home", "a,b;c", "say \"hi\"", "two\nlines", "мяч"];
    let bodies = names.map(|name| format!("[[body]]\nname = {name:?}\ncircle = 1\nposition = [0, 0]\n"));
    let table = Desk::with(HEAD.to_owned() + &bodies.concat()).run("run scene.toml --seconds 0");
    let table = table.strip_prefix('\u{feff}').expect("Excel needs the mark to read Cyrillic");
    assert_eq!(column(table, "name"), [&["'=SUM(A1)", "'+1", "' -x", "'@home"], &names[4..]].concat());
}

#[test]
fn semicolons_come_with_decimal_commas_and_leave_names_alone() {
    let desk = Desk::with(PENDULUM.replace("bob", "b.1"));
    let [plain, european] =
        ["", "--semicolons"].map(|option| desk.run(&format!("run scene.toml --seconds 0.1 {option}")));
    assert_eq!(european, plain.replace(',', ";").replace('.', ",").replace("b,1", "b.1"));
}

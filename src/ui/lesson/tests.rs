use std::{collections::BTreeSet, path::Path};

use bevy::{input::ButtonState, prelude::KeyCode::*, prelude::*};
use bevy_egui::egui::{pos2, vec2};

use super::{results::Worked, *};
use crate::{
    edit::{self, Selection},
    measure::study::key::Key,
    physics::{self, Id, Playback},
    scene::{Scene, prediction::Subject},
    ui::harness::Harness,
};

fn finish_work(lab: &mut Harness) {
    lab.frames(2);
    while is_working(lab.world()) {
        lab.frames(1);
    }
    lab.frames(3);
}

fn play(lab: &mut Harness, seconds: u32) {
    (0..120 * seconds).for_each(|_| physics::step(lab.world()));
    lab.frames(2);
}

/// Types into the box at the right end of a label's row.
fn fill(lab: &mut Harness, label: &str, across: f32, text: &str) {
    let row = lab.find(label);
    lab.click_at(pos2(row.left() + across, row.center().y)).frames(2).write(text).tap(&[Enter]).frames(3);
}

fn select(lab: &mut Harness, name: &str) {
    let world = lab.world();
    let id = *world.query::<(&Id, &Name)>().iter(world).find(|(_, it)| it.as_str() == name).unwrap().0;
    world.resource_mut::<Selection>().only(Subject::Body(id));
    lab.frames(3);
}

fn as_student(name: &str) -> Harness {
    let mut lab = Harness::open(name);
    lab.click("Student's view").frames(5).click("number or name").frames(2).write("7").tap(&[Enter]).frames(5);
    lab
}

#[test]
fn a_student_finds_g_and_never_sees_it() {
    let hidden = Key::new(&Scene::load("unknown-planet").unwrap(), &["7".to_owned()]).unwrap().rows[0].hidden[0];
    let lab = &mut as_student("unknown-planet");
    for length in ["0.4", "0.9", "1.4", "2"] {
        fill(lab, "L (m)", 250.0, length);
        play(lab, 12);
        finish_work(lab.click("Add a row from this run"));
    }
    let estimate = Worked::shown(lab.world()).fitted().unwrap().estimates[0].clone();
    assert!((estimate.value / hidden - 1.0).abs() < 0.02, "{estimate:?} for {hidden}");
    lab.click(&format!("Take {}", estimate.text())).frames(3);
    assert!(lab.shows("✔ Key"));
    fill(lab, "Name", 200.0, "<script>Ann & Bo");
    let report = report::around_picture(lab.world()).concat();
    for part in [
        "&#60;script&#62;Ann &#38; Bo",
        "Code: 7",
        "T² (s²)",
        "Residuals",
        &estimate.text().to_string(),
        "<td>1.4</td>",
    ] {
        assert!(report.contains(part), "no {part} in {report}");
    }
    assert!(!report.contains("<script") && !report.contains("Key"));
    // Typed into a box, the parameter's name would have shown its value.
    fill(lab, "L (m)", 250.0, "g/10");
    let length = lab.world().resource::<physics::Parameters>().get("L").unwrap();
    assert!((10.0 * length / hidden - 1.0).abs() > 0.01, "{length} for {hidden}");
    select(lab, "bob");
    lab.tap(&[Tab]).tap(&[KeyP]).tap(&[Delete]).frames(3).unfold();
    assert!(
        lab.shows("bob")
            && ["Weight", "Gravity ", "Tension", "Energy by kind", "Mass"]
                .iter()
                .filter(|it| lab.shows(it))
                .eq([&"Gravity "])
    );
}

#[test]
fn a_preview_leaves_the_teachers_work_as_it_was() {
    let lab = &mut Harness::open("unknown-mass");
    lab.click("Change the terms…").frames(9).click("Add a question").frames(3).tap(&[Escape]).frames(3);
    assert_eq!(teacher::assignment(lab.world()).unwrap().questions.len(), 2);
    lab.click("Student's view").frames(3);
    assert!(lab.shows("the answer to question 2"));
    lab.world().resource_mut::<edit::Edits>().undo();
    let before = edit::capture(lab.frames(2).world()).to_text();
    lab.click("Student's view").frames(3).click("number or name").frames(2).write("3").tap(&[Enter]).frames(3);
    assert_eq!(edit::capture(lab.world()).to_text(), before);
    lab.click("Back to the teacher's view").frames(3);
    assert_eq!(edit::capture(lab.world()).to_text(), before);
    assert!(
        lab.world().resource::<edit::Undo>().redo_label().is_some() && !lab.world().contains_resource::<Restrictions>()
    );
}

#[test]
fn a_sweep_draws_a_resonance_curve_and_is_one_step_of_undo() {
    let lab = &mut Harness::open("resonance");
    let before = edit::capture(lab.world()).to_text();
    lab.click("Table").frames(3).click("Sweep…").frames(9).click("Last value").frames(9).click("Amplitude").frames(3);
    fill(lab, "Measure from", 340.0, "11");
    finish_work(lab.click("Fill the table"));
    let worked = Worked::shown(lab.world());
    let [(w, _), (amplitude, _)] = &worked.numbers[..] else { panic!("{:?}", worked.table) };
    assert_eq!((w.len(), w[1]), (21, 2.5));
    for (w, found) in w.iter().zip(amplitude) {
        assert!((found * (36.0 - w * w).hypot(1.5 * w) / 4.0 - 1.0).abs() < 2e-3, "{found} at {w}");
    }
    assert!(graph::figure(&worked).unwrap().to_svg().contains(">w (rad/s)<"));
    lab.world().resource_mut::<edit::Edits>().undo();
    assert_eq!(edit::capture(lab.frames(2).world()).to_text(), before);
}

#[test]
fn seek_puts_what_it_finds_into_the_scene() {
    let lab = &mut Harness::open("unknown-friction");
    lab.click("Lesson").frames(9).click("Seek…").frames(9);
    fill(lab, "Must be (m)", 200.0, "1.5");
    finish_work(lab.click("Find the value"));
    lab.click("Put it into the scene").frames(3);
    let speed = lab.world().resource::<physics::Parameters>().get("u").unwrap();
    assert!((speed - (2.0 * 0.3 * 9.81 * 1.5_f64).sqrt()).abs() < 1e-4, "{speed}");
}

#[test]
fn an_imported_table_is_fitted_and_drawn_over_a_plot_in_its_units() {
    let (lab, folder) = (&mut Harness::open("unknown-friction"), tempfile::tempdir().unwrap());
    let file = folder.path().join("video.txt");
    std::fs::write(&file, "t (s)\tx (cm)\n0\t1,500\n1\t3,500\n2\t5,500\n").unwrap();
    files::request_open(lab.world(), &file);
    lab.frames(9).click("Comma").frames(9).click("No fit").frames(9).click("Line").frames(3);
    assert!(lab.shows("a = 2") && lab.shows("b = 1.5"));
    assert!(crate::ui::plots::draw_over(lab.world(), "video"));
    let figure = crate::ui::plots::all_figures(lab.frames(2).world()).remove(0);
    assert_eq!(figure.traces.last().unwrap().points, [[0.0, 0.015], [1.0, 0.035], [2.0, 0.055]]);
}

#[test]
fn the_tools_of_a_plot_read_a_slope_an_area_and_a_fit() {
    let lab = &mut Harness::open("unknown-friction");
    play(lab, 1);
    let axis = lab.find("Time (s)").center() - vec2(0.0, 90.0);
    let mut with_tool = |tool: &str, then: &[&str]| {
        lab.click_beside("vs time", "☰").frames(9).click(tool).frames(3);
        lab.point_at(axis - vec2(230.0, 0.0)).button(MouseButton::Left, ButtonState::Pressed).frames(1);
        lab.point_at(axis - vec2(160.0, 0.0)).frames(2).button(MouseButton::Left, ButtonState::Released).frames(3);
        then.iter().for_each(|entry| _ = lab.click(entry).frames(9));
        let note = crate::ui::plots::all_figures(lab.world())[0].notes[0].to_string();
        note.split([' ', ';']).filter_map(|word| word.parse().ok()).collect::<Vec<f64>>()
    };
    let braking = 0.3 * 9.81;
    let [slope, time] = with_tool("Tangent", &[])[..] else { panic!() };
    assert!((slope - (2.0 - braking * time)).abs() < 2e-3 && slope > 0.0, "{slope} at {time}");
    let [area, from, to] = with_tool("Area", &[])[..] else { panic!() };
    let integral = |t: f64| t * t - braking * t.powi(3) / 6.0;
    assert!((area / (integral(to) - integral(from)) - 1.0).abs() < 2e-3, "{area} from {from} to {to}");
    let fit = with_tool("Fit a stretch", &["Line", "Parabola"]);
    assert!((fit[0] + braking / 2.0).abs() < 1e-4, "{fit:?}");
}

#[test]
fn a_diagram_names_each_force_and_resolves_it() {
    let lab = &mut Harness::open("slope");
    lab.world().resource_mut::<crate::view::bodies::Aids>().components = true;
    lab.world().resource_mut::<crate::view::bodies::Aids>().energies = true;
    play(lab, 1);
    select(lab, "steel");
    // With 2 kg on 25° and μ = 0.3.
    for label in [
        "Weight 19.62 N",
        "along 8.29 N",
        "across 17.78 N",
        "Normal force of slope 17.78 N",
        "Friction of slope 5.33 N",
        "Sum 2.96 N",
    ] {
        assert!(lab.shows(label), "{label}");
    }
    assert!(lab.shows("Heat") && lab.shows("3.94 J") && lab.shows("2.19 J"));
    files::open_first(lab.world(), Some(Path::new("unknown-planet"))).unwrap();
    play(lab, 1);
    select(lab, "bob");
    assert!(lab.shows("Tension of string 3"));
}

#[test]
fn the_lesson_reads_well_in_russian() {
    let mut flaws = BTreeSet::new();
    let latin = ["period when mean peak trough slope amplitude pi"];
    for (width, height) in [(1280, 720), (800, 500), (390, 844)] {
        let lab = &mut Harness::open_in_russian("unknown-planet");
        lab.resize(width, height).world().resource_mut::<Playback>().paused = true;
        for path in
            [&["Урок"][..], &["Урок", "Серия опытов…"], &["Урок", "Поиск значения…"], &["Урок", "Составить задание…"]]
        {
            path.iter().for_each(|entry| _ = lab.click(entry).frames(9));
            flaws.extend(lab.flaws(&latin));
            lab.tap(&[Escape]).frames(9);
        }
        finish_work(lab.click("Урок").frames(9).click("Серия опытов…").frames(9).click("Заполнить таблицу"));
        flaws.extend(lab.flaws(&latin));
        flaws.extend(lab.click("Столбец…").frames(9).flaws(&latin));
        edit::begin_preview(lab.world());
        flaws.extend(lab.frames(5).flaws(&latin));
        edit::enrol(lab.world(), "7").unwrap();
        flaws.extend(lab.frames(5).flaws(&latin));
        close_table(lab.world());
        flaws.extend(lab.frames(5).flaws(&latin));
    }
    assert!(flaws.is_empty(), "{flaws:#?}");
}

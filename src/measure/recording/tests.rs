use bevy::prelude::*;

use crate::{
    edit::{
        Document, Edits, Scope, Selection,
        tests::{Lab, add_ball, gravity, mass},
    },
    measure::{
        export,
        recording::{Recording, Tracks},
        subject_label,
        theory::{Comparison, Setup},
    },
    physics::Id,
    scene::{Scene, prediction::Subject},
    text::Language,
};

fn course(tracks: &Tracks, subject: Subject, key: &str) -> Vec<Option<f64>> {
    let track = &tracks[&subject];
    (0..track.steps().end).map(|step| track.value(track.column(key).unwrap(), step)).collect()
}

impl Lab {
    fn recording(&self) -> &Recording {
        self.0.world().resource()
    }

    /// What a frame does between its steps.
    fn frame(&mut self) {
        self.world().run_schedule(PreUpdate);
    }
}

#[test]
fn a_body_selected_late_gets_its_past() {
    let mut lab = Lab::box_of_balls();
    for index in 0..14 {
        lab.edit(add_ball(Scope::Build, format!("filler{index}").leak(), f64::from(index) / 4.0 - 1.7));
    }
    lab.frame();
    let ball = lab.subject("ball");
    let mut heights = Vec::new();
    for step in 0..=200 {
        if step == 90 {
            lab.edit(gravity(2.0));
        }
        heights.push(Some(lab.body("ball").position.y));
        lab.run(u64::from(step < 200));
    }
    assert!(!lab.recording().tracks().contains_key(&ball));
    lab.world().resource_mut::<Selection>().only(ball);
    (0..400).for_each(|_| lab.frame());
    assert_eq!(course(lab.recording().tracks(), ball, "y"), heights);
}

#[test]
fn twelve_bodies_are_recorded_whole_and_of_more_only_seven_selected() {
    let row_of_balls = |count: u32| {
        let ball = |index: u32| format!("[[body]]\ncircle = 0.1\nposition = [{index}, 0]\n");
        let balls: String = (0..count).map(ball).collect();
        Lab::new(&Scene::parse(&format!("format = 1\nkind = 'bodies'\n{balls}")).unwrap())
    };
    let recorded = |lab: &Lab| lab.recording().tracks().keys().filter(|it| matches!(it, Subject::Body(_))).count();
    assert_eq!(recorded(&row_of_balls(12)), 12);
    let mut lab = row_of_balls(13);
    assert_eq!(recorded(&lab), 0);
    let world = lab.world();
    let all = world.query::<&Id>().iter(world).map(|id| Subject::Body(*id)).collect();
    world.insert_resource(Selection(all));
    lab.frame();
    assert_eq!(recorded(&lab), 7);
}

#[test]
fn the_run_before_a_restart_is_the_ghost_until_one_is_kept() {
    let mut lab = Lab::box_of_balls();
    let ball = lab.subject("ball");
    let mut runs = Vec::new();
    for g in [1.0, 2.0, 3.0] {
        lab.edit(gravity(g));
        lab.run(30);
        runs.push(course(lab.recording().tracks(), ball, "vy"));
        if g == 2.0 {
            assert_eq!(course(lab.recording().ghost(), ball, "vy"), runs[0]);
            lab.world().resource_mut::<Recording>().keep_as_ghost();
        }
        lab.ask(Edits::restart);
    }
    assert_ne!(runs[1], runs[2]);
    assert_eq!(course(lab.recording().ghost(), ball, "vy"), runs[1]);
}

#[test]
fn the_export_has_a_row_for_each_step_and_units_in_its_header() {
    let mut lab = Lab::box_of_balls();
    lab.run(12);
    let ball = lab.subject("ball");
    let (header, rows) = export::table(lab.world(), &[ball]);
    let cell = |row: usize, name: &str| rows[row][header.iter().position(|it| it == name).expect(name)];
    assert_eq!(rows.len(), 13);
    assert!(rows.iter().all(|row| row.len() == header.len()));
    assert_eq!((cell(12, "time_s"), cell(12, "ball.x_m")), (0.1, lab.body("ball").position.x));
    assert!(cell(0, "ball.ay_m_s2").is_nan());
    assert!((cell(1, "ball.ay_m_s2") + 9.81).abs() < 1e-6);
    assert!((cell(0, "total.px_kg_m_s") - 3.0 * 1100.0 * 0.1 * std::f64::consts::PI * 0.04).abs() < 1e-9);
}

#[test]
fn the_exported_header_is_the_same_in_every_language() {
    let mut lab = Lab::new(&Scene::load("ship").unwrap());
    lab.run(2);
    let (english, _) = export::table(lab.world(), &[]);
    Language::from_tag("ru").unwrap().make_current();
    assert_eq!(subject_label(lab.world(), Subject::Ship).to_string(), "корабль");
    assert_eq!(export::table(lab.world(), &[]).0, english);
    assert_eq!(english[..3], ["time_s", "ship.speed_m_s", "ship.x_m"]);
}

#[test]
fn a_prediction_follows_an_edit() {
    let mut lab = Lab::new(&Scene::load("spring").unwrap());
    let block = lab.id("block").unwrap();
    lab.run(50);
    lab.edit(mass(block, 1.44));
    lab.ask(Edits::restart);
    lab.run(1300);
    let world = lab.0.world();
    let period = world.resource::<Document>().worksheet().predictions.iter().find(|it| it.name == "Period").unwrap();
    let mut theory = Setup::new(world).theory(period).unwrap();
    let comparison = Comparison::new(period, &mut theory, lab.recording().tracks().get(&period.subject)).unwrap();
    assert!((comparison.predicted - std::f64::consts::TAU * 1.2 / 20_f64.sqrt()).abs() < 1e-12);
    assert!(comparison.is_final && comparison.error < 1e-4, "{comparison:?}");
}

//! A phone's screen, and the lab inside another page.

use std::collections::BTreeSet;

use bevy::{
    input::touch::TouchPhase::{Ended, Moved, Started},
    prelude::{Entity, KeyCode::*, TouchInput, Vec2},
};

use crate::{
    ui::{embedded::Embedded, harness::Harness},
    view::Canvas,
};

const PHONE: (u32, u32) = (390, 844);

#[test]
fn every_sheet_reads_well_on_a_phone() {
    let mut flaws = BTreeSet::new();
    for scene in ["loop", "balls", "ship", "cloth"] {
        let mut lab = Harness::open_in_russian(scene);
        lab.resize(PHONE.0, PHONE.1);
        for tab in ["Графики", "Значения", "Инструменты", "Настройки"] {
            if tab != "Инструменты" || lab.shows(tab) {
                flaws.extend(lab.click(tab).frames(5).flaws(&[]));
            }
            let scene = lab.world().resource::<Canvas>().rect;
            assert!(scene.width() == 390.0 && scene.height() > 300.0, "{scene} beside {tab}");
        }
    }
    assert!(flaws.is_empty(), "{flaws:#?}");
}

#[test]
fn a_topic_unfolds_inside_the_menu_on_a_phone() {
    let mut lab = Harness::open("empty");
    lab.resize(PHONE.0, PHONE.1);
    lab.click("Scenes").frames(5).click("Energy and momentum").frames(30).click("Loop the loop").frames(5);
    assert!(lab.shows("H (m)") && !lab.shows("Fabrics"));
}

#[test]
fn a_finger_leaves_the_curves_value_on_a_plot() {
    let mut lab = Harness::open("loop");
    lab.resize(PHONE.0, PHONE.1);
    lab.click("Plots").tap(&[Space]).frames(120).tap(&[Space]).frames(5);
    assert!(!lab.shows("Time 0."));
    for (phase, x) in [(Started, 150.0), (Moved, 100.0), (Moved, 57.0), (Ended, 57.0)] {
        let position = Vec2::new(x, 520.0);
        lab.send(TouchInput { phase, position, window: Entity::PLACEHOLDER, force: None, id: 1 }).frames(3);
    }
    // In the middle of the first step, on a slope of 60°, the puck presses with half its weight.
    assert!(lab.shows("Time 0.0041667 s") && lab.shows("force 4.905"));
}

#[test]
fn an_embedded_scene_has_its_sliders_and_play_and_no_files() {
    let mut lab = Harness::open("loop");
    lab.world().insert_resource(Embedded);
    lab.tap(&[ControlLeft, KeyO]).frames(5);
    assert!(lab.shows("Restart") && lab.shows("Parameters"));
    for absent in ["File", "Select", "Open"] {
        assert!(!lab.shows(absent), "{absent}");
    }
}

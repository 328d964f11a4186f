use super::{NoComparison, Trial, percent, trial::WorksheetError};
use crate::{
    edit::{Document, tests::Lab},
    scene::{Scene, catalogue, prediction::Subject},
    text::Language,
};

fn falling_ball(prediction: &str) -> Result<Trial, WorksheetError> {
    let ball = "format = 1\nkind = 'bodies'\nbody = [{ name = 'ball', circle = 1, position = [0, 0] }]";
    Trial::new(&Scene::parse(&format!("{ball}\n[[prediction]]\nname = 'P'\nbody = 'ball'\n{prediction}")).unwrap())
}

#[test]
fn a_missing_comparison_names_its_cause() {
    for (keys, cause) in [
        ("formula = '1'\nfrom = 2\nto = 1", NoComparison::BackwardRange),
        ("formula = '1'\nfrom = 0.001\nto = 0.002", NoComparison::NothingYet),
        ("formula = '1'\nto = 1\nmeasure = 'period'", NoComparison::NoPeriodYet),
        ("formula = '1'\nto = 1\nmeasure = 'range'", NoComparison::NoLandingYet),
        ("formula = '1/y0'\nto = 1", NoComparison::NotFinite),
        ("formula = '1'\nto = 4000", NoComparison::EndsTooLate { seconds: 3600.0 }),
    ] {
        let verdicts = falling_ball(&format!("quantity = 'y'\n{keys}")).unwrap().run();
        assert_eq!(verdicts[0].comparison, Err(cause), "{keys}");
    }
}

#[test]
fn an_open_range_lasts_ten_seconds_and_allows_half_a_percent() {
    let verdict = |formula: &str| {
        let keys = format!("quantity = 'vy'\nmeasure = 'trough'\nformula = '{formula}'");
        falling_ball(&keys).unwrap().run().remove(0)
    };
    assert!((verdict("0").comparison.unwrap().measured + 98.1).abs() < 1e-3);
    assert!(verdict("-10*g*1.0049").holds() && !verdict("-10*g*1.0051").holds());
}

#[test]
fn the_experiments_allow_half_a_percent_and_maxwell_two() {
    let mut count = 0;
    for scene in catalogue::BUILT_IN {
        let lab = Lab::new(&scene.load().unwrap());
        for prediction in &lab.0.world().resource::<Document>().worksheet().predictions {
            let allowed = if prediction.subject == Subject::Speeds { 0.02 } else { 0.005 };
            assert_eq!(prediction.tolerance, allowed, "{}: {}", scene.name, prediction.name);
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn messages_are_translated_and_keys_are_not() {
    let error = falling_ball("quantity = 'z'\nformula = '1'").err().unwrap();
    assert!(error.to_string().starts_with("prediction `P`: its subject has no quantity `z`; choose from y, x, vx"));
    assert_eq!([percent(0.005).to_string(), percent(0.0).to_string()], ["0.50%", "<0.0001%"]);
    Language::from_tag("ru").unwrap().make_current();
    assert!(error.to_string().starts_with("прогноз «P»: у объекта нет величины `z`; есть y, x, vx"), "{error}");
    assert_eq!(percent(0.005).to_string(), "0,50 %");
}

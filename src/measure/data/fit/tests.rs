use proptest::prelude::*;

use super::*;

fn fit(model: &str, x: &[f64], y: &[f64], guess: &str) -> Result<Fit, FitError> {
    Fit::new(model, &[("x", x)], y, &guesses(guess)?)
}

fn values(fit: &Fit) -> Vec<f64> {
    fit.estimates.iter().map(|estimate| estimate.value).collect()
}

#[track_caller]
fn assert_near(found: &[f64], wanted: &[f64], share: f64) {
    assert_eq!(found.len(), wanted.len());
    assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= share * b.abs()), "{found:?} for {wanted:?}");
}

/// The data and the certified values are those of NIST's Statistical Reference Datasets: Misra1a, BoxBOD and MGH09.
#[test]
fn it_gives_certified_values_and_errors() {
    let check = |model, x: &[f64], y: &[f64], guess, certified: &[f64], errors: &[f64]| {
        let fit = fit(model, x, y, guess).unwrap();
        assert_near(&values(&fit), certified, 1e-6);
        assert_near(&fit.estimates.iter().map(|it| it.error.unwrap()).collect::<Vec<_>>(), errors, 1e-5);
    };
    let x = [77.6, 114.9, 141.1, 190.8, 239.9, 289.0, 332.8, 378.4, 434.8, 477.3, 536.8, 593.1, 689.1, 760.0];
    let y = [10.07, 14.73, 17.94, 23.93, 29.61, 35.18, 40.02, 44.82, 50.76, 55.05, 61.01, 66.4, 75.47, 81.78];
    let rise = "a*(1 - exp(-b*x))";
    check(rise, &x, &y, "a=500; b=0,0001", &[238.94212918, 5.5015643181e-4], &[2.7070075241, 7.2668688436e-6]);
    let (x, y) = ([1.0, 2.0, 3.0, 5.0, 7.0, 10.0], [109.0, 149.0, 149.0, 191.0, 213.0, 224.0]);
    check(rise, &x, &y, "", &[213.80940889, 0.54723748542], &[12.354515176, 0.10455993237]);
    let x = [4.0, 2.0, 1.0, 0.5, 0.25, 0.167, 0.125, 0.1, 0.0833, 0.0714, 0.0625];
    let y = [0.1957, 0.1947, 0.1735, 0.16, 0.0844, 0.0627, 0.0456, 0.0342, 0.0323, 0.0235, 0.0246];
    let certified = [0.19280693458, 0.19128232873, 0.12305650693, 0.13606233068];
    let errors = [0.011435312227, 0.19633220911, 0.080842031232, 0.090025542308];
    check("a*(x^2 + x*b)/(x^2 + x*c + d)", &x, &y, "a=0.25, b=0.39, c=0.415, d=0.39", &certified, &errors);
}

#[test]
fn it_says_what_it_cannot_find() {
    let (x, y) = ([1.0, 2.0, 3.0, 4.0, 5.0], [2.1, 3.9, 6.2, 7.8, 10.3]);
    let complaint = |model, x: &[f64], guess| fit(model, x, &y, guess).err().unwrap().to_string();
    assert!(complaint("a*b*x + c", &x, "").contains("do not determine a, b:"));
    assert!(complaint("a*x + 0*b", &x, "").contains("do not determine b:"));
    assert!(complaint("a*x + b", &[3.0; 5], "").contains("do not determine a, b:"));
    assert!(complaint("sqrt(a - x)", &x, "").contains("no value"));
    assert!(complaint("a*x", &x, "b=2").contains("`b` has a guess"));
    // Its best is a line, which it reaches only as both grow without end.
    let endless = Fit::new("a*tanh(x/b)", &[("x", &x)], &[1.0, 4.0, 9.0, 16.0, 25.0], &[]).err().unwrap();
    assert!(matches!(endless, FitError::NotConverged | FitError::Undetermined { .. }), "{endless}");
    assert!(matches!(fit("parabola", &x[..2], &y[..2], ""), Err(FitError::TooFewRows { rows: 2, parameters: 3 })));
    assert!(fit("line", &x[..2], &y[..2], "").unwrap().estimates.iter().all(|estimate| estimate.error.is_none()));
    assert!(fit("a/x", &x, &y, "").unwrap().warning.is_some());
}

#[test]
fn a_narrow_peak_is_found_far_from_zero() {
    let x: Vec<f64> = (0..40).map(|index| 1e9 + 0.25 * f64::from(index)).collect();
    let y: Vec<f64> = x.iter().map(|x| 3e-20 * (-((x - 1e9 - 4.6) / 1.5).powi(2)).exp()).collect();
    let found = values(&fit("a*exp(-((x - m)/s)^2)", &x, &y, "a=1e-20; m=1000000004; s=1").unwrap());
    assert_near(&[found[0], found[1] - 1e9, found[2]], &[3e-20, 4.6, 1.5], 1e-6);
}

#[test]
fn an_estimate_is_rounded_to_its_error() {
    let text = |value, error| Estimate { name: "g".to_owned(), value, error }.text().to_string();
    assert_eq!(text(9.81234, Some(0.0341)), "g = 9.812 ± 0.034");
    assert_eq!(text(123_456.0, Some(2345.0)), "g = 123500 ± 2300");
    assert_eq!(text(1e-9, Some(0.2)), "g = 0 ± 0.2");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_ready_model_needs_no_guess(decades in -20..20, rate in 0.3..2.0_f64, turns in 2.0..15.0_f64, start in 0.1..20.0_f64) {
        let (size, x) = (10_f64.powi(decades), (0..150).map(|it| start + f64::from(it) / 50.0).collect::<Vec<_>>());
        let found = |model, law: &dyn Fn(f64) -> f64| values(&fit(model, &x, &x.iter().map(|x| size * law(*x)).collect::<Vec<_>>(), "").unwrap());
        assert_near(&found("line", &|x| rate * x - 3.0), &[size * rate, -3.0 * size], 1e-8);
        assert_near(&found("proportion", &|x| rate * x), &[size * rate], 1e-8);
        assert_near(&found("parabola", &|x| rate * x * x + x - 2.0), &[size * rate, size, -2.0 * size], 1e-7);
        assert_near(&found("power", &|x| -x.powf(rate)), &[-size, rate], 1e-8);
        assert_near(&found("exponential", &|x| (-rate * x).exp()), &[size, -rate], 1e-8);
        let sine = found("damped-sine", &|x| (-rate * (x - start) / 2.0).exp() * (2.0 * turns * x + 1.0).sin() + 0.5);
        assert_near(&[sine[1], sine[2], sine[4]], &[rate / 2.0, 2.0 * turns, 0.5 * size], 1e-7);
    }
}

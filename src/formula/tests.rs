use std::f64::consts::{FRAC_PI_2, PI};

use proptest::prelude::*;

use super::*;

const PARAMETERS: [(&str, f64); 5] = [("g", 10.0), ("m", 2.0), ("L", 4.0), ("bob.m", 3.0), ("red cart.m", 5.0)];

fn read(text: &str) -> Result<Formula, Mistake> {
    Formula::new(text, Some("t"), &PARAMETERS)
}

#[test]
fn formulas_mean_what_they_mean_on_paper() {
    for (text, expected) in [
        ("-t^2", -9.0),
        ("1 - -t^2", 10.0),
        ("2^-t", 0.125),
        ("2^-t*4", 0.5),
        ("2^-(t-1)", 0.25),
        ("2^-sqrt(L)", 0.25),
        ("12/-t*2", -8.0),
        ("12/t/2", 2.0),
        ("12/m*t", 18.0),
        ("g - t - m + 1", 6.0),
        ("−g·t²/2", -45.0),
        ("t**2", 9.0),
        ("0,5*g + 1e-1 + 2.5E1 + .5", 30.6),
        ("sin(pi/2)^2 + ln(e)", 2.0),
        ("-cos(0)^2", -1.0),
        ("sqrt(L)^3", 8.0),
        ("exp(-(t-3)^2)", 1.0),
        ("max(1,5) + min(max(t, 1) + 1, min(9, g))", 9.0),
        ("atan2(1, 0)", FRAC_PI_2),
        ("bob.m * {red cart.m}", 15.0),
        ("A*t; A = 2*w; w = sqrt(L);", 12.0),
        ("m; m = 7", 7.0),
        ("K*K(0); K = 2", PI),
        ("K(sqrt(0.5))", 1.854_074_677_301_372),
    ] {
        let value = read(text).unwrap_or_else(|mistake| panic!("{}", mistake.pointing_into(text))).at(3.0);
        assert!((value - expected).abs() < 1e-12, "{text} gave {value}, not {expected}");
    }
}

#[test]
fn a_mistake_is_pointed_at_and_explained() {
    for (text, place, remedy) in [
        ("2*pi*sqrt(l/g)", "l", "did you mean `L`"),
        ("1 + gt", "gt", "`g*t`"),
        ("sqr(t)", "sqr", "did you mean `sqrt`"),
        ("Sin(t)", "Sin", "did you mean `sin`"),
        ("sin t", "sin", "needs brackets"),
        ("2t", "t", "write `*`"),
        ("g(t+1)", "(", "write `*`"),
        ("sin((t)", "(", "never closed"),
        ("t)", ")", "never opened"),
        ("t * / 2", "/", "belongs here"),
        ("t +", "", "missing"),
        ("", "", "missing"),
        ("1.2.3", "1.2.3", "not a number"),
        ("2^t^2", "^", "needs brackets"),
        ("max(t)", ")", "two values"),
        ("t = 2", "=", "right-hand side"),
        ("a; a = b; b = a", "a", "through itself"),
        ("t; 3", " 3", "definition"),
        ("t; a = ж", "ж", "unknown"),
    ] {
        let mistake = read(text).expect_err(text);
        assert_eq!(&text[mistake.span.clone()], place, "{text}");
        assert!(mistake.message.contains(remedy), "{text}: {}", mistake.message);
    }
    assert_eq!(read("π*q").unwrap_err().pointing_into("π*q").lines().last(), Some("  ^"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 3000, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_value_or_a_place(text in r"(t|g|2|e|\.|,|-|\+|\*|/|\^|²|\(|\)|sin\(|max\(|;a=|a|\{|\}| |π|~){0,12}") {
        match read(&text) {
            Ok(mut formula) => _ = formula.at(1.0),
            Err(mistake) => prop_assert!(mistake.pointing_into(&text).ends_with('^')),
        }
    }
}

use std::f64::consts::{FRAC_PI_2, PI};

use proptest::prelude::*;

use super::*;
use crate::text::Language;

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
        ("–g – t", -13.0),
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
        ("arctg(t)", "arctg", "did you mean `atan`"),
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
        assert!(mistake.message.to_string().contains(remedy), "{text}: {}", mistake.message);
    }
    assert_eq!(read("π*q").unwrap_err().pointing_into("π*q").to_string().lines().last(), Some("  ^"));
}

#[test]
fn a_comma_with_one_reading_is_read_that_way() {
    for (text, expected) in [
        ("max(1,2,3)", 3.0),
        ("min(4,2,-3.5,7)", -3.5),
        ("max(1, 2, 3)", 3.0),
        ("max(m,t,L,1)", 4.0),
        ("min(t,1.5,2)", 1.5),
        ("min(t,2,1.5)", 1.5),
        ("max(0,5*t)", 15.0),
        ("min(t, 0,5)", 0.5),
        ("max(0, 1,5*t)", 4.5),
        ("max(1, 2,5)", 2.5),
        ("max(0,g-0,5*t)", 8.5),
        ("min(t,1,05)", 1.05),
        ("max(1e1,2,3)", 10.0),
        ("min((0,5),t,1)", 0.5),
        ("max(sqrt(6,25),1,m)", 2.5),
        ("sqrt(2,25)", 1.5),
        ("atan2(1,2)", 1.0_f64.atan2(2.0)),
        ("atan2(t,0,5)", 3.0_f64.atan2(0.5)),
    ] {
        assert_eq!(read(text).map(|mut formula| formula.at(3.0)), Ok(expected), "{text}");
    }
}

#[test]
fn any_other_comma_is_a_mistake() {
    // The bar stands before the comma that is pointed at.
    for (marked, reason) in [
        ("atan2(1|,2,3)", Reason::AmbiguousComma),
        ("atan2(0|,5, t)", Reason::AmbiguousComma),
        ("max(1|,5, 2)", Reason::AmbiguousComma),
        ("max(m,t+10|,5)", Reason::AmbiguousComma),
        ("max(0|,5,t)", Reason::AmbiguousComma),
        ("max(t,0|,5)", Reason::AmbiguousComma),
        ("min(t, m, 0|,5)", Reason::AmbiguousComma),
        ("min(t, 1|,2,3)", Reason::AmbiguousComma),
        ("atan2(1, 2|, 3)", Reason::TakesTwoValues),
        ("sqrt(1|, 5)", Reason::TakesOneValue),
        ("sqrt(1,5|,2)", Reason::TakesOneValue),
        ("atan(t|,2)", Reason::TakesOneValue),
        ("(t|,2)", Reason::StrayComma),
    ] {
        let at = marked.find('|').unwrap();
        assert_eq!(read(&marked.replace('|', "")).err(), Some(Mistake::new(at..at + 1, reason)), "{marked}");
    }
}

#[test]
fn a_division_comes_before_a_product_and_a_difference_before_a_sum() {
    for (text, expected, from_the_left) in
        [("0.1*3/7", 0.1 * (3.0 / 7.0), 0.1 * 3.0 / 7.0), ("0.1+0.2-0.3", 0.1 + (0.2 - 0.3), 0.1 + 0.2 - 0.3)]
    {
        assert_ne!(expected, from_the_left, "{text} cannot tell");
        assert_eq!(read(text).unwrap().at(0.0), expected, "{text}");
    }
}

#[test]
fn no_formula_overflows_a_small_stack() {
    let name = |index: u32| char::from_u32('一' as u32 + index).unwrap();
    let chain = |links: u32, body: &dyn Fn(char) -> String, last: char| {
        let definitions: String =
            (0..links).map(|index| format!(";{}={}", name(index), body(name(index + 1)))).collect();
        format!("{}{definitions};{}={last}", name(0), name(links))
    };
    let nested = |opening: &str, depth, inner| format!("{}{inner}{}", opening.repeat(depth), ")".repeat(depth));
    let cases = [
        (chain(248, &|next| next.into(), 't'), Ok(3.0)),
        (chain(248, &|next| next.into(), name(0)), Err(Reason::Circular { name: name(0).into() })),
        // Evaluated once for each use, this would take 2¹⁶⁰ steps.
        (chain(160, &|next| format!("{next}+{next}"), 't'), Ok(3.0 * 2_f64.powi(160))),
        (chain(14, &|next| nested("(", 32, next), 't'), Ok(3.0)),
        (nested("0+1-0*1/-1^-max(1,", 32, 't'), Ok(1.0)),
        (nested("(", 499, 't'), Err(Reason::TooDeep { limit: 32 })),
        (chain(10_000, &|next| next.into(), 't'), Err(Reason::TooLong { limit: 1000 })),
        (nested("(", 100_000, 't'), Err(Reason::TooLong { limit: 1000 })),
        ("-".repeat(999) + "t", Ok(-3.0)),
        ("t+".repeat(499) + "t", Ok(1500.0)),
    ];
    let check = move || {
        for (text, expected) in cases {
            let result = read(&text).map(|mut formula| formula.at(3.0)).map_err(|mistake| mistake.message.to_string());
            assert_eq!(result, expected.map_err(|reason| reason.to_string()), "{text}");
        }
    };
    std::thread::Builder::new().stack_size(256 * 1024).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_mistake_follows_the_language() {
    let message = read("sqr(t)").unwrap_err().message;
    assert_eq!(message.in_language(Language::from_tag("ru").unwrap()), "функции `sqr` нет; может быть, `sqrt`?");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 3000, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_value_or_a_place(text in r"(t|g|2|e|\.|,|-|\+|\*|/|\^|²|\(|\)|sin\(|max\(|;a=|a|\{|\}| |π|~){0,12}") {
        match read(&text) {
            Ok(mut formula) => _ = formula.at(1.0),
            Err(mistake) => prop_assert!(mistake.pointing_into(&text).to_string().ends_with('^')),
        }
    }
}

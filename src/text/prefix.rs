//! Units that suit a value: SI prefixes, and hours, days and years.

use super::{
    catalogue::Language,
    message::{Phrase, Text, t},
    number::{digits, parse_number},
    unit::unit,
};

/// Values of these sizes keep the plain unit.
const PLAIN: std::ops::Range<f64> = 1e-3..1e5;
const PREFIXED: [&str; 6] = ["m", "s", "m/s", "N", "J", "W"];
/// The power of a thousand of the first of the `unit-prefixes`. A dash stands there for none.
const FIRST_PREFIX: i32 = -8;
/// In s. Each is used from twice its length on.
const LONG_TIMES: [(Phrase, f64); 3] =
    [(t!("unit-year"), 31_557_600.0), (t!("unit-day"), 86_400.0), (t!("unit-hour"), 3600.0)];

/// The larger and smaller units of one that is spelt so, each with its size, the largest first.
fn multiples(spelling: &str, language: Language) -> Vec<(String, f64)> {
    let (plain, prefixes) = (unit(spelling).in_language(language), t!("unit-prefixes").in_language(language));
    let prefixes =
        prefixes.split(' ').zip(FIRST_PREFIX..).filter(|(_, power)| PREFIXED.contains(&spelling) && *power != 0);
    let mut all: Vec<_> = prefixes.map(|(prefix, power)| (format!("{prefix}{plain}"), 1e3_f64.powi(power))).collect();
    if spelling == "s" {
        all.retain(|(_, size)| *size < 1.0);
        all.extend(LONG_TIMES.iter().rev().map(|(name, size)| (name.in_language(language), *size)));
    }
    all.reverse();
    all
}

/// The unit in which a value of this size reads best, and what one of it is.
pub(crate) fn suitable_unit(size: f64, spelling: &str) -> (Text, f64) {
    let is_plain =
        size == 0.0 || PLAIN.contains(&size.abs()) && (spelling != "s" || size.abs() < 2.0 * LONG_TIMES[2].1);
    let least = |unit: f64| if spelling == "s" && unit > 1.0 { 2.0 * unit } else { 0.9999 * unit };
    let multiples = if is_plain { Vec::new() } else { multiples(spelling, Language::current()) };
    let found = multiples.into_iter().find(|(_, unit)| size.abs() >= least(*unit));
    found.map_or_else(|| (unit(spelling), 1.0), |(name, size)| (name.into(), size))
}

/// Such as `384.4 Mm` or `27.3 d`.
pub(crate) fn scaled(value: f64, spelling: &str) -> Text {
    let (name, size) = suitable_unit(value, spelling);
    Text::Joined(vec![digits(value / size, 5), name], " ")
}

/// Reads a number that is followed by a multiple of a unit, in any language.
pub(crate) fn parse_scaled(typed: &str, spelling: &str) -> Option<f64> {
    let mut all = Language::all().flat_map(|language| multiples(spelling, language));
    let value = all.find_map(|(name, size)| Some(parse_number(typed.strip_suffix(&name)?)? * size))?;
    // 6.37 times a million is not quite 6.37e6.
    format!("{value:.14e}").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_takes_the_unit_that_suits_it() {
        let shown = [(3.844e8, "m"), (2.5, "m"), (0.0, "s"), (2.36e6, "s"), (1e-22, "s"), (-7e-15, "m"), (6e24, "kg")];
        let shown = shown.map(|(value, unit)| scaled(value, unit).to_string());
        assert_eq!(shown, ["384.4 Mm", "2.5 m", "0 s", "27.315 d", "100 ys", "-7 fm", "6e24 kg"]);
    }

    #[test]
    fn a_multiple_can_be_typed_in_either_language() {
        assert_eq!(
            ["6370 km", "6,37 Мм", "3 kg"].map(|typed| parse_scaled(typed, "m")),
            [Some(6.37e6), Some(6.37e6), None]
        );
        assert_eq!(
            ["1 h", "2 сут", "5ms"].map(|typed| parse_scaled(typed, "s")),
            [Some(3600.0), Some(172_800.0), Some(0.005)]
        );
    }
}

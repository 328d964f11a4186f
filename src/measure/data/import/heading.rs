//! A column's name and unit.

use crate::text::{self, Language};

/// The units that tell `t/s` from a quotient, besides those of the quantities.
const UNITS: [&str; 17] =
    ["m", "s", "kg", "N", "J", "W", "Hz", "rad", "m/s", "m/s²", "rad/s", "rad/s²", "N·m", "N/m", "kg·m/s", "N·s", "°"];
/// The sizes of those that take no prefix in the lab's own boxes, each with its spellings and its SI unit.
const OTHER_UNITS: [(&[&str], &str, f64); 7] = [
    (&["cm", "см"], "m", 0.01),
    (&["cm/s", "см/с"], "m/s", 0.01),
    (&["cm/s²", "см/с²"], "m/s²", 0.01),
    (&["km/h", "км/ч"], "m/s", 1.0 / 3.6),
    (&["min", "мин"], "s", 60.0),
    (&["g", "г"], "kg", 1e-3),
    (&["°", "deg", "град"], "rad", std::f64::consts::PI / 180.0),
];

/// What one of a `unit` is in an SI unit, if they are of one kind.
pub(crate) fn size_in(unit: &str, si: &str) -> Option<f64> {
    let unit = unit.trim().replace("^2", "²").replace("s2", "s²").replace("с2", "с²").replace('*', "·");
    let is_same = Language::all().any(|language| text::unit(si).in_language(language) == unit);
    let other = || OTHER_UNITS.iter().find(|(names, known, _)| *known == si && names.contains(&unit.as_str()));
    is_same
        .then_some(1.0)
        .or_else(|| other().map(|(.., size)| *size))
        .or_else(|| text::parse_scaled(&format!("1{unit}"), si))
}

/// The unit in a cell of a row that holds only units.
pub(super) fn bare_unit(cell: &str) -> Option<&str> {
    let enclosed = cell.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    enclosed.or((cell.is_empty() || UNITS.iter().any(|si| size_in(cell, si).is_some())).then_some(cell))
}

/// From `T (s)`, `T [s]`, `T, с` or `T / s`.
pub(super) fn name_and_unit(heading: &str) -> (&str, &str) {
    // A spreadsheet's mark of text, and a comment sign before the first name.
    let heading = heading.trim_start_matches(['\'', '#', '%']).trim();
    let is_unit = |(_, unit): &(&str, &str)| bare_unit(unit.trim()).is_some();
    let enclosed = heading.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
    // Without a space, `period(bob.x)` is a name.
    let enclosed = enclosed.filter(|parts| parts.0.ends_with(' ') || heading.ends_with(']') || is_unit(parts));
    let after_comma = || heading.rsplit_once(',').filter(|(_, unit)| !unit.contains(')'));
    let parts = enclosed.or_else(after_comma).or_else(|| heading.split_once('/').filter(is_unit));
    parts.map(|(name, unit)| (name.trim(), unit.trim())).filter(|(name, _)| !name.is_empty()).unwrap_or((heading, ""))
}

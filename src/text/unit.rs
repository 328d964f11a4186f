//! Units. Code spells them in SI symbols, and each language has its own letters for those.

use super::message::{Phrase, Text, t};

const SYMBOLS: [(&str, Phrase); 11] = [
    ("m", t!("unit-metre")),
    ("kg", t!("unit-kilogram")),
    ("s", t!("unit-second")),
    ("ms", t!("unit-millisecond")),
    ("N", t!("unit-newton")),
    ("J", t!("unit-joule")),
    ("W", t!("unit-watt")),
    ("Hz", t!("unit-hertz")),
    ("rad", t!("unit-radian")),
    ("degrees", t!("unit-degrees")),
    ("MB", t!("unit-megabyte")),
];

/// `N·s/m` reads `Н·с/м` in Russian.
pub(crate) fn unit(spelling: &str) -> Text {
    let runs = spelling.split_inclusive(|sign: char| !sign.is_ascii_alphabetic());
    let parts = runs.flat_map(|run| {
        let (letters, sign) = run.split_at(run.bytes().take_while(u8::is_ascii_alphabetic).count());
        let symbol = SYMBOLS.iter().find(|(symbol, _)| *symbol == letters);
        [symbol.map_or(letters.into(), |(_, phrase)| (*phrase).into()), sign.into()]
    });
    Text::Joined(parts.collect(), "")
}

/// A number with its unit, which may be empty.
pub(crate) fn amount(value: impl Into<Text>, spelling: &str) -> Text {
    let gap = if matches!(spelling, "" | "°") { "" } else { " " };
    Text::Joined(vec![value.into(), unit(spelling)], gap)
}

//! How names are spelt, what they stand for, and what an unknown one was meant to be.

use std::ops::Range;

use super::{
    functions::{CONSTANTS, TEXTBOOK_NAMES, function_names},
    mistake::Reason,
};

pub(super) const VARIABLE_SLOT: usize = 0;

pub(super) fn slot_of_definition(index: usize) -> usize {
    VARIABLE_SLOT + 1 + index
}

pub(super) enum Meaning {
    Variable,
    /// The definition with this index.
    Defined(usize),
    /// The input with this index.
    Input(usize),
    Number(f64),
}

/// The names that a formula may use. An earlier field hides a later one, and all of them hide the constants.
pub(super) struct Scope<'a> {
    pub(super) variable: Option<&'a str>,
    pub(super) defined: Vec<&'a str>,
    pub(super) inputs: &'a [&'a str],
    pub(super) parameters: &'a [(&'a str, f64)],
}

impl Scope<'_> {
    pub(super) fn meaning(&self, name: &str) -> Option<Meaning> {
        if Some(name) == self.variable {
            return Some(Meaning::Variable);
        }
        let given = || self.parameters.iter().chain(&CONSTANTS).find(|(known, _)| *known == name);
        let defined = self.defined.iter().position(|known| *known == name);
        let input = || self.inputs.iter().position(|known| *known == name).map(Meaning::Input);
        defined.map(Meaning::Defined).or_else(input).or_else(|| given().map(|(_, value)| Meaning::Number(*value)))
    }

    pub(super) fn explain_unknown(&self, name: &str) -> Reason {
        if name == "t" {
            return Reason::NoTime;
        }
        let mut factors = name.char_indices().map(|(cut, _)| name.split_at(cut));
        if let Some((a, b)) = factors.find(|(a, b)| self.meaning(a).is_some() && self.meaning(b).is_some()) {
            return Reason::NameOfProduct { name: name.into(), product: format!("{a}*{b}") };
        }
        let given = self.parameters.iter().chain(&CONSTANTS).map(|(known, _)| *known);
        match nearest(
            name,
            self.variable.into_iter().chain(self.defined.iter().chain(self.inputs).copied()).chain(given),
        ) {
            Some(nearest) => Reason::MisspeltName { name: name.into(), nearest: nearest.into() },
            None => Reason::UnknownName { name: name.into() },
        }
    }
}

pub(super) fn explain_unknown_function(name: &str) -> Reason {
    let usual = TEXTBOOK_NAMES.iter().find(|(other, _)| *other == name).map(|(_, usual)| *usual);
    match usual.or_else(|| nearest(name, function_names())) {
        _ if name == "log" => Reason::WhichLogarithm,
        Some(nearest) => Reason::MisspeltFunction { name: name.into(), nearest: nearest.into() },
        None => Reason::UnknownFunction { name: name.into() },
    }
}

/// The known name that an unknown one is probably a slip for.
fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let (length, name) = (name.chars().count(), name.to_lowercase());
    let slips = (length + 1) / 3;
    let close = known.filter(|other| other.chars().count().abs_diff(length) <= slips);
    let distances = close.map(|other| (strsim::damerau_levenshtein(&name, &other.to_lowercase()), other));
    distances.filter(|(distance, _)| *distance <= slips).min_by_key(|(distance, _)| *distance).map(|(_, other)| other)
}

/// A parameter's name as a formula must write it: in braces if it has spaces or signs.
pub(crate) fn spell(name: &str) -> String {
    if is_name(name) { name.to_owned() } else { format!("{{{name}}}") }
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && name_length(text) == text.len()
}

/// The bytes of the name that the text begins with, braces included; 0 if there is none.
pub(super) fn name_length(text: &str) -> usize {
    let is_part = |sign: char| sign.is_alphabetic() || sign.is_ascii_digit() || sign == '_' || sign == '.';
    match text.chars().next() {
        Some('{') => text.find('}').map_or(0, |end| end + 1),
        Some(first) if first.is_alphabetic() => text.find(|sign| !is_part(sign)).unwrap_or(text.len()),
        _ => 0,
    }
}

/// Each name in a formula, without its braces, and the bytes that spell it.
pub(crate) fn names_in(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let (first, length) = (rest.chars().next()?, name_length(rest));
            // The `e` of `1e5` is no name.
            let number = || rest.find(|sign: char| !sign.is_ascii_alphanumeric() && sign != '.').unwrap_or(rest.len());
            at += if first.is_ascii_digit() { number() } else { length.max(first.len_utf8()) };
            if length > 0 {
                return Some((rest[..length].trim_matches(['{', '}']), start..at));
            }
        }
    })
}

/// The formula with other text in the place of each name that `replace` has some for.
pub(crate) fn rewrite(text: &str, mut replace: impl FnMut(&str) -> Option<String>) -> String {
    let (mut rewritten, mut copied) = (String::new(), 0);
    for (name, span) in names_in(text) {
        if let Some(other) = replace(name) {
            rewritten.extend([&text[copied..span.start], &other]);
            copied = span.end;
        }
    }
    rewritten + &text[copied..]
}

/// The names that a formula needs to be given, each once: not its functions, constants and own definitions.
pub(crate) fn free_names(text: &str) -> Vec<&str> {
    let defined: Vec<&str> = text.split(';').skip(1).filter_map(|part| Some(part.split_once('=')?.0.trim())).collect();
    let mut free = Vec::new();
    for (name, span) in names_in(text) {
        let is_called = text[span.end..].trim_start().starts_with('(');
        let is_known = defined.contains(&name) || CONSTANTS.iter().any(|(constant, _)| *constant == name);
        if !is_called && !is_known && !free.contains(&name) {
            free.push(name);
        }
    }
    free
}

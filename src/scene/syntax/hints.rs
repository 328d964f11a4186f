//! Puts TOML's syntax errors in the words of the mistakes that people make.

use super::malformed::Complaint;
use crate::{
    scene::error::shorten,
    text::{Text, t, worded},
};

worded! {
    /// How to write what was probably meant.
    pub(super) enum Hint {
        StraightQuotes => t!("hint-straight-quotes"),
        PlainMinus => t!("hint-plain-minus"),
        PlainSpaces => t!("hint-plain-spaces"),
        NoFence => t!("hint-no-fence"),
        Backslash => t!("hint-backslash"),
        DecimalPoint => t!("hint-decimal-point"),
        DecimalPointAsIn { number: String } => t!("hint-decimal-point-as-in"),
        NoSemicolon => t!("hint-no-semicolon"),
        SquareBrackets => t!("hint-square-brackets"),
        Flag => t!("hint-flag"),
        Quotes { text: String } => t!("hint-quotes"),
        DigitsAroundPoint => t!("hint-digits-around-point"),
        PlainNumber => t!("hint-plain-number"),
        Commas => t!("hint-commas"),
    }
}

/// The key and the message for a `complaint` about the byte `at`.
pub(super) fn explain(text: &str, at: usize, complaint: Complaint) -> (String, Text) {
    let at = text.floor_char_boundary(at);
    let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let (key, value) = line.split_once('=').unwrap_or_default();
    let spares_value = matches!(complaint, Complaint::BadKey | Complaint::KeyWithoutValue | Complaint::BadComment);
    let value = if spares_value { "" } else { value.split('#').next().unwrap_or_default().trim() };
    let is_last_line = text[line_start + line.len()..].trim().is_empty();

    let message = if complaint == Complaint::GivenTwice {
        t!("syntax-in-line", line = shorten(line.trim()), complaint)
    } else if let Some(hint) = character_hint(line).or_else(|| value_hint(value)) {
        t!("syntax-cannot-read", value = shorten(if value.is_empty() { line } else { value }), hint)
    } else if is_last_line {
        t!("syntax-in-last-line", complaint)
    } else {
        t!("syntax-in-general", complaint)
    };
    (shorten(key.trim()), message)
}

/// Characters that a word processor puts in place of the typed ones, or that Markdown puts around them.
fn character_hint(line: &str) -> Option<Hint> {
    if line.trim_start().starts_with("```") {
        return Some(Hint::NoFence);
    }
    let before_text = line.split(['"', '\'', '#']).next().unwrap_or_default();
    before_text.chars().find_map(|character| match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => Some(Hint::StraightQuotes),
        '−' | '–' | '—' => Some(Hint::PlainMinus),
        '\u{a0}' | '\u{202f}' | '\u{200b}' | '\u{feff}' => Some(Hint::PlainSpaces),
        _ => None,
    })
}

/// What is wrong with a value that is not in quotes.
pub(super) fn value_hint(value: &str) -> Option<Hint> {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    let first = value.chars().next()?;
    let bare_point = |pair: &[u8]| pair[1] == b'.' && !pair[0].is_ascii_digit();
    let open_point = |pair: &[u8]| pair[0] == b'.' && !pair[1].is_ascii_digit();
    Some(if value.contains(['"', '\'']) {
        return value.contains('\\').then_some(Hint::Backslash);
    } else if value.contains(',') && is_number(&value.replace(',', ".")) && !value.ends_with(',') {
        Hint::DecimalPointAsIn { number: shorten(&value.replace(',', ".")) }
    } else if value.contains(';') {
        Hint::NoSemicolon
    } else if first == '(' || first != '[' && value.contains(',') && value.split(',').all(is_number) {
        Hint::SquareBrackets
    } else if ["true", "false", "yes", "no", "on", "off"].contains(&value.to_lowercase().as_str()) {
        Hint::Flag
    } else if first.is_alphabetic() {
        Hint::Quotes { text: shorten(value) }
    } else if format!(" {value}").as_bytes().windows(2).any(|pair| bare_point(pair) || open_point(pair)) {
        Hint::DigitsAroundPoint
    } else if first.is_ascii_digit() || first == '-' && value.len() > 1 {
        Hint::PlainNumber
    } else if first == '[' && value.as_bytes().windows(3).any(|part| part[..2] == *b",0" && part[2].is_ascii_digit()) {
        Hint::DecimalPoint
    } else if first == '[' && value.ends_with(']') && !value.contains(',') {
        Hint::Commas
    } else {
        return None;
    })
}

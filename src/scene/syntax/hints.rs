//! Puts TOML's syntax errors in the words of the mistakes that people make.

use crate::scene::error::shorten;

pub(super) const GIVEN_TWICE: &str = "this is given twice; remove one, or write [[name]] for each item of a list";
pub(super) const DECIMAL_COMMA: &str = "write decimals with a point, not a decimal comma";

/// The key and the message for a parser's `complaint` about the byte `at`.
pub(super) fn explain(text: &str, at: usize, complaint: &str) -> (String, String) {
    let at = text.floor_char_boundary(at);
    let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let (key, value) = line.split_once('=').unwrap_or_default();
    let value = value.split('#').next().unwrap_or_default().trim();
    let is_last_line = text[line_start + line.len()..].trim().is_empty();

    let message = if complaint.contains("duplicate key") {
        format!("`{}`: {GIVEN_TWICE}", shorten(line.trim()))
    } else if let Some(hint) = character_hint(line).or_else(|| value_hint(value)) {
        format!("cannot read `{}`; {hint}", shorten(if value.is_empty() { line } else { value }))
    } else if is_last_line {
        format!("{complaint}; the file may be truncated: complete this line, or get a complete copy")
    } else {
        format!("{complaint}; write each line as `key = value` or `[table]`, and close every bracket and quote")
    };
    (shorten(key.trim()), message)
}

/// Characters that a word processor puts in place of the typed ones.
fn character_hint(line: &str) -> Option<String> {
    let before_text = line.split(['"', '\'', '#']).next().unwrap_or_default();
    let hint = before_text.chars().find_map(|character| match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => Some("use straight quotes, \"like these\""),
        '−' | '–' | '—' => Some("use the keyboard's - as the minus sign"),
        '\u{a0}' | '\u{202f}' | '\u{200b}' | '\u{feff}' => {
            Some("the line holds a no-break or invisible space; type it again with plain spaces")
        }
        _ => None,
    });
    hint.map(str::to_owned)
}

/// What is wrong with a value that is not in quotes.
pub(super) fn value_hint(value: &str) -> Option<String> {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    let first = value.chars().next()?;
    let bare_point = |pair: &[u8]| pair[1] == b'.' && !pair[0].is_ascii_digit();
    let open_point = |pair: &[u8]| pair[0] == b'.' && !pair[1].is_ascii_digit();
    Some(if value.contains(['"', '\'']) {
        return value.contains('\\').then(|| "write a backslash in text as \\\\".to_owned());
    } else if value.contains(',') && is_number(&value.replace(',', ".")) && !value.ends_with(',') {
        format!("{DECIMAL_COMMA}: {}", shorten(&value.replace(',', ".")))
    } else if value.contains(';') {
        format!("part the numbers of a list with commas, end the line without `;`, and {DECIMAL_COMMA}")
    } else if first == '(' || first != '[' && value.contains(',') && value.split(',').all(is_number) {
        format!("put a list in square brackets, as in [1.5, 2], and {DECIMAL_COMMA}")
    } else if ["true", "false", "yes", "no", "on", "off"].contains(&value.to_lowercase().as_str()) {
        "write true or false, in lower case".to_owned()
    } else if first.is_alphabetic() {
        format!("put text in quotes: \"{}\"", shorten(value))
    } else if format!(" {value}").as_bytes().windows(2).any(|pair| bare_point(pair) || open_point(pair)) {
        "write a digit on both sides of a decimal point, as in 0.5".to_owned()
    } else if first.is_ascii_digit() || first == '-' && value.len() > 1 {
        "write one plain number in SI units, such as 0.5 or 1e-3, with no unit and no arithmetic".to_owned()
    } else if first == '[' && value.as_bytes().windows(3).any(|part| part[..2] == *b",0" && part[2].is_ascii_digit()) {
        DECIMAL_COMMA.to_owned()
    } else if first == '[' && value.ends_with(']') && !value.contains(',') {
        "part the numbers of a list with commas, as in [1.5, 2]".to_owned()
    } else {
        return None;
    })
}

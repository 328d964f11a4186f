//! Turns the bytes that editors save into text.

use crate::{scene::error::SceneError, text::t};

/// Reads UTF-8, or UTF-16 in either byte order.
pub(crate) fn decode(bytes: Vec<u8>, origin: &str) -> Result<String, SceneError> {
    let decoded = match bytes[..] {
        // A scene starts with an ASCII character, which gives away UTF-16 that has no byte-order mark.
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            Undecodable {
                line: valid.iter().filter(|byte| **byte == b'\n').count() + 1,
                at_end: error.utf8_error().error_len().is_none(),
            }
        }),
    };
    decoded.map_err(|Undecodable { line, at_end }| {
        let message = if at_end { t!("encoding-truncated") } else { t!("encoding-unknown") };
        SceneError::new(origin, message).on_line(line)
    })
}

struct Undecodable {
    line: usize,
    at_end: bool,
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    let failure = |text: &str, at_end| Undecodable { line: text.matches('\n').count() + 1, at_end };
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| failure(&text, false))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(failure(&text, true)) }
}

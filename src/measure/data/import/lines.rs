//! From bytes to rows of cells.

use super::{
    cell::{Cell, DecimalSign},
    error::ImportError,
};
use crate::scene;

/// A decimal comma or a space can stand in a cell of the formats before it. The last parts nothing.
const DELIMITERS: [u8; 6] = [b'\t', b';', b'|', b',', b' ', 0];
/// The delimiter is judged by so many rows.
const SAMPLE: usize = 300;

/// One that is not empty.
pub(super) struct Row {
    /// Counted from 1.
    pub(super) line: usize,
    /// Without the empty ones at its end.
    pub(super) texts: Vec<String>,
    pub(super) cells: Vec<Cell>,
}

impl Row {
    pub(super) fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_number()).count()
    }
}

/// What is neither UTF-8 nor UTF-16 is taken for Windows-1251.
pub(super) fn decode(bytes: &[u8]) -> Result<String, ImportError> {
    let text =
        scene::decode(bytes.to_vec(), "").unwrap_or_else(|_| yore::code_pages::CP1251.decode(bytes).into_owned());
    let text = text.trim_end_matches(['\u{1a}', '\0']).replace(['\u{feff}', '\u{200b}'], "");
    let is_binary = text.contains(|sign| sign < '\u{8}');
    if is_binary { Err(ImportError::NotText) } else { Ok(text.replace("\r\n", "\n").replace('\r', "\n")) }
}

/// The first delimiter that parts about as many rows with numbers as any.
pub(super) fn delimiter(text: &str, decimal: Option<DecimalSign>) -> u8 {
    let count = |delimiter: u8| {
        let is_parted = |row: &Row| row.numbers() > 0 && (row.cells.len() > 1 || delimiter == 0);
        rows(text, delimiter).take(SAMPLE).filter(is_parted).count()
    };
    // Where the comma is known to be the decimal sign, it parts cells only if those are in quotes.
    let may_part = |delimiter: &u8| *delimiter != b',' || decimal != Some(DecimalSign::Comma) || text.contains('"');
    let counts: Vec<_> = DELIMITERS.into_iter().filter(may_part).map(|it| (it, count(it))).collect();
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or(0);
    counts.into_iter().find(|(_, count)| 2 * count > most).map_or(0, |(delimiter, _)| delimiter)
}

pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> + '_ {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().filter_map(move |record| {
        // The reader counts the empty lines before a record as its own.
        let position = record.position()?;
        let line = position.line() as usize
            + text.bytes().skip(position.byte() as usize).take_while(|it| *it == b'\n').count();
        let cells = record.iter().map(|cell| cell.trim().trim_matches('"').trim());
        let mut texts: Vec<String> =
            cells.filter(|cell| delimiter != b' ' || !cell.is_empty()).map(str::to_owned).collect();
        texts.truncate(texts.iter().rposition(|text| !text.is_empty())? + 1);
        Some(Row { line, cells: texts.iter().map(|text| Cell::of(text)).collect(), texts })
    })
}

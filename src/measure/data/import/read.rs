//! Finds the header and the columns of numbers among a file's rows.

use super::{
    cell::{Cell, DecimalSign},
    error::ImportError,
    heading::{bare_unit, name_and_unit},
    lines::{self, Row},
};
use crate::{
    scene::{
        error::shorten,
        lesson::{Column, DataTable, MOST_COLUMNS, MOST_ROWS, Source},
    },
    text::{Text, t},
};

pub(crate) const MOST_BYTES: u64 = 50_000_000;
/// How a row that sums up the others begins, in lower case.
const SUMMARIES: [&str; 9] = ["total", "sum", "mean", "average", "итого", "всего", "сумма", "среднее", "ср."];
/// Further rows that are left out are only counted.
const MOST_WARNINGS: usize = 5;

#[derive(Debug)]
pub(crate) struct Imported {
    pub(crate) table: DataTable,
    /// The names of the columns that hold words, and so were left out, each with a message that says so.
    pub(crate) wordy: Vec<(String, Text)>,
    /// About what else was left out.
    pub(crate) warnings: Vec<Text>,
}

impl Imported {
    pub(crate) fn read(bytes: &[u8], decimal: Option<DecimalSign>) -> Result<Self, ImportError> {
        let text = lines::decode(bytes)?;
        let delimiter = lines::delimiter(&text, decimal);
        let too_large = ImportError::TooLarge { rows: MOST_ROWS, columns: MOST_COLUMNS };
        // There is room for titles.
        let rows: Vec<Row> = lines::rows(&text, delimiter).take(2 * MOST_ROWS).collect();
        if let Some(row) = rows.iter().find(|row| row.texts.iter().any(|text| text.lines().count() > 3)) {
            return Err(ImportError::OpenQuote { line: row.line });
        }
        let (headings, body) =
            split(&rows).ok_or(if rows.is_empty() { ImportError::Empty } else { ImportError::NoNumbers })?;
        let mut imported = Self { table: DataTable::default(), wordy: Vec::new(), warnings: Vec::new() };
        let data = imported.data_rows(headings, body, delimiter == b',' && decimal.is_none())?;
        let width = data.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        if data.len() > MOST_ROWS || width > MOST_COLUMNS {
            return Err(too_large);
        }
        let decimal = decimal.or_else(|| decimal_sign(&data, delimiter));
        (0..width).try_for_each(|index| imported.add_column(index, headings, &data, decimal))?;
        let count = imported.warnings.len().saturating_sub(MOST_WARNINGS);
        imported.warnings.truncate(MOST_WARNINGS);
        imported.warnings.extend((count > 0).then(|| t!("cli-more-warnings", count)));
        if imported.table.columns.is_empty() { Err(ImportError::NoNumbers) } else { Ok(imported) }
    }

    /// Leaves out notes, sums and a header that is repeated.
    fn data_rows<'a>(
        &mut self,
        headings: &[Row],
        body: &'a [Row],
        has_commas: bool,
    ) -> Result<Vec<&'a Row>, ImportError> {
        let (mut data, named) = (Vec::new(), headings.first().map_or(usize::MAX, |row| row.cells.len()));
        for (index, row) in body.iter().enumerate() {
            let (line, words) = (row.line, row.cells.iter().filter(|cell| **cell == Cell::Words).count());
            let is_summary = |text: &String| SUMMARIES.contains(&text.to_lowercase().trim_end_matches(':'));
            if headings.iter().any(|heading| heading.texts == row.texts) || row.numbers() + words == 0 {
                continue;
            } else if row.numbers() == 0 && words > 1 && body.get(index + 1).is_some_and(|next| next.numbers() == words)
            {
                return Err(ImportError::SecondTable { line });
            } else if row.numbers() == 0 || row.texts.iter().any(is_summary) {
                self.warnings.push(t!("import-row-left-out", line, row = shorten(&row.texts.join(" "))));
            } else if has_commas && named == 1 && row.cells.len() == 2 && Cell::of(&row.texts.join(",")).is_number() {
                return Err(ImportError::OneColumnOrTwo { line, row: shorten(&row.texts.join(",")) });
            } else if named > 1 && row.cells.iter().skip(named).any(|cell| cell.is_number()) && has_commas {
                return Err(ImportError::LongRow { line, cells: row.cells.len(), headings: named });
            } else {
                data.push(row);
            }
        }
        Ok(data)
    }

    fn add_column(
        &mut self,
        index: usize,
        headings: &[Row],
        data: &[&Row],
        decimal: Option<DecimalSign>,
    ) -> Result<(), ImportError> {
        let heading = |row: usize| headings.get(row).and_then(|row| row.texts.get(index)).map_or("", String::as_str);
        // A single word above several columns is their title.
        let is_title =
            headings.first().is_some_and(|row| row.cells.len() == 1) && data.iter().all(|row| row.numbers() > 1);
        let (name, unit) = name_and_unit(if is_title { "" } else { heading(0) });
        let name = if name.is_empty() { format!("c{}", index + 1) } else { name.replace(['\n', '{', '}', ';'], " ") };
        let unit = bare_unit(heading(1)).filter(|unit| !unit.is_empty()).unwrap_or(unit).to_owned();
        let cell = |row: &Row| row.cells.get(index).copied().unwrap_or(Cell::Empty);
        let wordy: Vec<_> = data.iter().filter(|row| cell(row) == Cell::Words).collect();
        let quoted = |row: &Row| shorten(&row.texts[index]);
        if data.iter().filter(|row| cell(row).is_number()).count() <= wordy.len() {
            let cause = |row: &&&Row| t!("import-wordy-column", name = &name, line = row.line, cell = quoted(row));
            self.wordy.extend(wordy.first().map(|row| (name.clone(), cause(row))));
            return Ok(());
        }
        self.warnings.extend(wordy.iter().map(|row| t!("import-cell-left-out", line = row.line, cell = quoted(row))));
        let value = |row: &&Row| match (cell(row), decimal) {
            (Cell::Number([Some(a), Some(b)]), None) if a != b => {
                Err(ImportError::AmbiguousNumber { line: row.line, cell: quoted(row) })
            }
            (Cell::Number([point, comma]), Some(DecimalSign::Comma)) => Ok(comma.or(point)),
            (Cell::Number([point, comma]), _) => Ok(point.or(comma)),
            _ => Ok(None),
        };
        let cells = data.iter().map(value).collect::<Result<Vec<_>, _>>()?.into();
        self.table.add_column(Column { name, unit, source: Source::Typed, cells });
        Ok(())
    }
}

/// The row of names, with that of units if there is one, and the rows after them.
fn split(rows: &[Row]) -> Option<(&[Row], &[Row])> {
    let mut counts: Vec<usize> = rows.iter().map(Row::numbers).filter(|count| *count > 0).collect();
    counts.sort_unstable();
    let usual = *counts.get(counts.len() / 2)?;
    // A row with fewer numbers may be a remark above the header, such as `mass; 0.5`.
    let first_full = rows.iter().position(|row| row.numbers() >= usual)?;
    let is_wordy = |row: &Row| row.numbers() == 0 && row.cells.contains(&Cell::Words);
    let last_wide = |least: usize| rows[..first_full].iter().rposition(|row| is_wordy(row) && row.cells.len() >= least);
    let Some(last) = last_wide(usual.max(2)).or_else(|| last_wide(2)).or_else(|| last_wide(1)) else {
        return Some((&[], rows));
    };
    let above = last.checked_sub(1).map(|above| &rows[above]);
    let is_under_names = above.is_some_and(|row| is_wordy(row) && row.cells.len() >= rows[last].cells.len().max(2));
    let holds_units = is_under_names && rows[last].texts.iter().all(|text| bare_unit(text).is_some());
    Some((&rows[last - usize::from(holds_units)..=last], &rows[last + 1..]))
}

/// The one that the numbers prove, or else the one that goes with the delimiter. None where `1,250` or `1.250` could be
/// either.
fn decimal_sign(data: &[&Row], delimiter: u8) -> Option<DecimalSign> {
    let cells = || data.iter().flat_map(|row| row.cells.iter().zip(&row.texts)).filter(|(cell, _)| cell.is_number());
    let is_proved = |sign: DecimalSign| cells().any(|(cell, _)| cell.proves() == Some(sign));
    let is_used = |sign: char| cells().any(|(_, text)| text.contains(sign));
    // A number with both signs leaves no doubt that thousands are parted.
    let has_both = cells().any(|(_, text)| text.contains('.') && text.contains(','));
    match (is_proved(DecimalSign::Point), is_proved(DecimalSign::Comma)) {
        _ if !is_used(',') => Some(DecimalSign::Point),
        (true, false) if has_both || delimiter == b',' => Some(DecimalSign::Point),
        (false, true) if has_both || !is_used('.') => Some(DecimalSign::Comma),
        (false, false) if delimiter == b';' && !is_used('.') => Some(DecimalSign::Comma),
        _ => None,
    }
}

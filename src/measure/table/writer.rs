//! Writes CSV that spreadsheets and programs read as it was meant.

use std::io::{self, Write};

use crate::text::{Text, worded};

/// Without it, Excel reads a file in the computer's local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const BUFFER_BYTES: usize = 64 * 1024;

worded! {
    /// What a table refuses to hold. It travels inside an [`io::Error`].
    pub(super) enum TableError {
        NotANumber => t!("table-not-a-number"),
        NotFinite { subject: Text, seconds: Text } => t!("table-not-finite"),
    }
}

/// How cells and decimals are parted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// `1.5,2`
    Commas,
    /// `1,5;2`
    Semicolons,
}

impl Dialect {
    pub(crate) fn new(semicolons: bool) -> Self {
        if semicolons { Self::Semicolons } else { Self::Commas }
    }
}

/// Streams a table cell by cell.
pub(crate) struct TableWriter<'a> {
    csv: csv::Writer<Box<dyn Write + 'a>>,
    dialect: Dialect,
}

impl<'a> TableWriter<'a> {
    /// Writes the header. Unless the columns and all later text are ASCII, the table starts with a byte-order mark.
    pub(crate) fn new(
        mut sink: impl Write + 'a,
        dialect: Dialect,
        columns: &[impl AsRef<str>],
        text_is_ascii: bool,
    ) -> io::Result<Self> {
        if !text_is_ascii || columns.iter().any(|column| !column.as_ref().is_ascii()) {
            sink.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        let csv = csv::WriterBuilder::new()
            .delimiter(if dialect == Dialect::Semicolons { b';' } else { b',' })
            .buffer_capacity(BUFFER_BYTES)
            .from_writer(Box::new(sink) as Box<dyn Write>);
        let mut table = Self { csv, dialect };
        columns.iter().try_for_each(|column| table.text(column.as_ref()))?;
        table.end_row()?;
        Ok(table)
    }

    /// Cells with just enough digits to read back exactly. A number that is not finite is an error.
    pub(crate) fn numbers(&mut self, values: impl IntoIterator<Item = f64>) -> io::Result<()> {
        let mut buffer = ryu::Buffer::new();
        for value in values {
            if !value.is_finite() {
                return Err(io::Error::other(TableError::NotANumber));
            }
            // Adding zero turns −0 into 0.
            let digits = buffer.format_finite(value + 0.0);
            match self.dialect {
                Dialect::Commas => self.cell(digits)?,
                Dialect::Semicolons => self.cell(&digits.replace('.', ","))?,
            }
        }
        Ok(())
    }

    /// The same, with an empty cell for what is not finite.
    pub(crate) fn cells(&mut self, values: impl IntoIterator<Item = f64>) -> io::Result<()> {
        values.into_iter().try_for_each(|value| if value.is_finite() { self.numbers([value]) } else { self.cell("") })
    }

    /// A whole table of [`Self::cells`].
    pub(crate) fn write_all(
        sink: impl Write + 'a,
        dialect: Dialect,
        columns: &[impl AsRef<str>],
        rows: impl IntoIterator<Item = impl IntoIterator<Item = f64>>,
    ) -> io::Result<()> {
        let mut table = Self::new(sink, dialect, columns, true)?;
        rows.into_iter().try_for_each(|row| table.cells(row).and_then(|()| table.end_row()))?;
        table.flush()
    }

    /// A cell with a whole number.
    pub(crate) fn count(&mut self, value: usize) -> io::Result<()> {
        let mut buffer = ryu::Buffer::new();
        self.cell(buffer.format_finite(value as f64).trim_end_matches('0').trim_end_matches('.'))
    }

    /// A cell of text. What a spreadsheet would run as a formula gets an apostrophe in front.
    pub(crate) fn text(&mut self, text: &str) -> io::Result<()> {
        if text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']) {
            return self.cell(&format!("'{text}"));
        }
        self.cell(text)
    }

    pub(crate) fn end_row(&mut self) -> io::Result<()> {
        self.csv.write_record(None::<&[u8]>).map_err(into_io)
    }

    /// Call it last: dropping the writer would hide a full disk.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }

    fn cell(&mut self, text: &str) -> io::Result<()> {
        self.csv.write_field(text).map_err(into_io)
    }
}

/// Keeps the kind of the error, which tells a closed pipe from a full disk.
fn into_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
        _ => io::Error::other(error),
    }
}

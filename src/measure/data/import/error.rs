//! Why a table cannot be read without guessing.

use crate::text::worded;

worded! {
    pub(crate) enum ImportError {
        NotText => t!("import-not-text"),
        Empty => t!("import-empty"),
        NoNumbers => t!("import-no-numbers"),
        /// It may be a decimal sign, or part thousands.
        AmbiguousNumber { line: usize, cell: String } => t!("import-ambiguous-number"),
        LongRow { line: usize, cells: usize, headings: usize } => t!("import-long-row"),
        OneColumnOrTwo { line: usize, row: String } => t!("import-one-column-or-two"),
        SecondTable { line: usize } => t!("import-second-table"),
        OpenQuote { line: usize } => t!("import-open-quote"),
        TooLarge { rows: usize, columns: usize } => t!("import-too-large"),
    }
}

impl ImportError {
    /// Whether naming the decimal sign would settle it.
    pub(crate) fn needs_decimal_sign(&self) -> bool {
        matches!(self, Self::AmbiguousNumber { .. } | Self::OneColumnOrTwo { .. })
    }
}

//! A table of numbers that were measured, typed or imported.

use std::sync::Arc;

pub(crate) const MOST_TABLES: usize = 12;
pub(crate) const MOST_COLUMNS: usize = 60;
pub(crate) const MOST_ROWS: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DataTable {
    /// May be empty.
    pub(crate) name: String,
    pub(crate) columns: Vec<Column>,
    /// The names of the columns that its graph shows.
    pub(crate) x: String,
    pub(crate) y: String,
    pub(crate) fit: FitChoice,
    /// Periods, peaks and the like are taken from this time on, in s.
    pub(crate) from: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Column {
    pub(crate) name: String,
    pub(crate) unit: String,
    pub(crate) source: Source,
    /// Those beyond its end are empty. They are shared, so that an edit copies only the column that it changes.
    pub(crate) cells: Arc<Vec<Option<f64>>>,
}

/// Where a column's numbers come from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Source {
    #[default]
    Typed,
    /// A formula of a run, such as `period(bob.x)`.
    Reading(String),
    /// A formula of other columns, such as `T^2`. It has no cells of its own.
    Derived(String),
}

/// What is fitted to a graph.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FitChoice {
    /// The name of a ready model, a formula, or nothing.
    pub(crate) model: String,
    /// Such as `w = 6; A = 0.1`.
    pub(crate) guesses: String,
}

impl Column {
    pub(crate) fn reading(&self) -> Option<&str> {
        if let Source::Reading(formula) = &self.source { Some(formula) } else { None }
    }

    pub(crate) fn is_derived(&self) -> bool {
        matches!(self.source, Source::Derived(_))
    }

    pub(crate) fn set(&mut self, row: usize, value: Option<f64>) {
        let cells = Arc::make_mut(&mut self.cells);
        cells.resize(cells.len().max(row + 1), None);
        cells[row] = value;
    }
}

impl DataTable {
    pub(crate) fn rows(&self) -> usize {
        self.columns.iter().map(|column| column.cells.len()).max().unwrap_or(0)
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// The columns of its graph: the chosen ones, or else the first two.
    pub(crate) fn axes(&self) -> Option<[usize; 2]> {
        let second = (self.columns.len() > 1).then_some(1);
        Some([self.index_of(&self.x).unwrap_or(0), self.index_of(&self.y).or(second)?])
    }

    pub(crate) fn readings(&self) -> Vec<String> {
        self.columns.iter().filter_map(Column::reading).map(str::to_owned).collect()
    }

    /// Adds a column, with a number after its name if that is taken, and gives the name.
    pub(crate) fn add_column(&mut self, mut column: Column) -> String {
        let numbered = (2..).map(|number| format!("{}_{number}", column.name));
        let name = [column.name.clone()].into_iter().chain(numbered).find(|name| self.index_of(name).is_none());
        column.name = name.unwrap_or_default();
        self.columns.push(column);
        self.columns[self.columns.len() - 1].name.clone()
    }

    /// Adds a row in which each column has the value that `read` gives for its reading, if it has one.
    pub(crate) fn add_row(&mut self, read: impl Fn(&str) -> Option<f64>) {
        let row = self.rows();
        for column in self.columns.iter_mut().filter(|column| !column.is_derived() && row < MOST_ROWS) {
            column.set(row, column.reading().and_then(&read));
        }
    }

    pub(crate) fn remove_row(&mut self, row: usize) {
        for column in self.columns.iter_mut().filter(|column| row < column.cells.len()) {
            Arc::make_mut(&mut column.cells).remove(row);
        }
    }

    pub(crate) fn clear_rows(&mut self) {
        self.columns.iter_mut().for_each(|column| column.cells = Arc::default());
    }
}

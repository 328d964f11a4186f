//! The numbers of a table, with its formulas worked out. NaN stands for an empty cell.

use crate::{
    formula::{Formula, Mistake},
    scene::lesson::{DataTable, Source},
};

/// A column under a name that formulas may use.
pub(crate) type Named<'a> = (&'a str, &'a [f64]);

/// The value of a formula of some columns in each of so many rows.
pub(crate) fn evaluate(text: &str, columns: &[Named], rows: usize) -> Result<Vec<f64>, Mistake> {
    let names: Vec<&str> = columns.iter().map(|(name, _)| *name).collect();
    let mut formula = Formula::with_inputs(text, None, &[], &names)?;
    let used: Vec<usize> = formula.inputs().collect();
    let value = |row: usize| {
        used.iter().for_each(|input| formula.set_input(*input, columns[*input].1[row]));
        let is_whole = used.iter().all(|input| !columns[*input].1[row].is_nan());
        Some(formula.at(0.0)).filter(|value| is_whole && value.is_finite()).unwrap_or(f64::NAN)
    };
    Ok((0..rows).map(value).collect())
}

/// Each column's numbers, and the mistake in its formula. Of the other formulas, one may use those to its left.
pub(crate) fn numbers(table: &DataTable) -> Vec<(Vec<f64>, Option<Mistake>)> {
    let rows = table.rows();
    let cell = |cells: &[Option<f64>], row: usize| cells.get(row).copied().flatten().unwrap_or(f64::NAN);
    let mut all: Vec<(Vec<f64>, _)> =
        table.columns.iter().map(|column| ((0..rows).map(|row| cell(&column.cells, row)).collect(), None)).collect();
    for (index, column) in table.columns.iter().enumerate() {
        let Source::Derived(text) = &column.source else { continue };
        let others = table.columns.iter().zip(&all).enumerate();
        let known = others.filter(|(place, (other, _))| *place < index || !other.is_derived());
        let known: Vec<Named> = known.map(|(_, (other, (values, _)))| (other.name.as_str(), &values[..])).collect();
        match evaluate(text, &known, rows) {
            Ok(values) => all[index].0 = values,
            Err(mistake) => all[index].1 = Some(mistake),
        }
    }
    all
}

//! The table that is shown: whether it is, its numbers and its fit, and changes to it.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    edit::Document,
    formula::Mistake,
    measure::data::{self, Named, fit::FitError},
    scene::lesson::{DataTable, MOST_COLUMNS},
    text::{self, Text},
    ui::{graphs::fitting::Fitted, worksheet},
    view::figure::Axis,
};

#[derive(Resource, Default)]
pub(super) struct Results {
    is_open: bool,
    /// Its place among the scene's tables. One beyond them stands for a table that has nothing in it yet.
    pub(super) chosen: usize,
    worked: Option<Arc<Worked>>,
    pub(super) shows_residuals: bool,
    /// Where the graph and the numbers take turns.
    pub(super) shows_graph: bool,
}

impl Results {
    pub(super) fn new(is_open: bool) -> Self {
        Self { is_open, ..default() }
    }

    pub(super) fn open_at(&mut self, chosen: usize) {
        (self.is_open, self.chosen) = (true, chosen);
    }
}

pub(in crate::ui) fn is_table_open(world: &World) -> bool {
    world.resource::<Results>().is_open
}

pub(in crate::ui) fn toggle_table(world: &mut World) {
    world.resource_mut::<Results>().is_open ^= true;
}

/// Whether it was open.
pub(in crate::ui) fn close_table(world: &mut World) -> bool {
    std::mem::take(&mut world.resource_mut::<Results>().is_open)
}

/// A table with its formulas worked out.
pub(super) struct Worked {
    pub(super) table: Arc<DataTable>,
    pub(super) numbers: Vec<(Vec<f64>, Option<Mistake>)>,
    pub(super) fit: Option<Result<Fitted, FitError>>,
}

impl Worked {
    pub(super) fn new(table: Arc<DataTable>) -> Self {
        let numbers = data::numbers(&table);
        let all: Vec<Named> =
            table.columns.iter().zip(&numbers).map(|(it, (values, _))| (&*it.name, &values[..])).collect();
        let fit = table.axes().and_then(|[x, y]| {
            let others: Vec<Named> = all.iter().filter(|(name, _)| *name != all[x].0).copied().collect();
            Fitted::new(&table.fit, all[x], all[y], &others)
        });
        Self { table, numbers, fit }
    }

    /// Of the table that is shown.
    pub(super) fn shown(world: &mut World) -> Arc<Self> {
        let table = tables(world).get(chosen(world)).cloned();
        let kept = &mut world.resource_mut::<Results>().into_inner().worked;
        kept.take_if(|it| table.as_ref().map_or(!it.table.columns.is_empty(), |table| !Arc::ptr_eq(table, &it.table)));
        kept.get_or_insert_with(|| Arc::new(Self::new(table.unwrap_or_default()))).clone()
    }

    pub(super) fn fitted(&self) -> Option<&Fitted> {
        self.fit.as_ref()?.as_ref().ok()
    }

    pub(super) fn axis(&self, column: usize) -> Axis {
        Axis::new(&self.table.columns[column].name, &self.table.columns[column].unit)
    }

    /// With the unit.
    pub(super) fn heading(&self, column: usize) -> Text {
        self.axis(column).title(&text::unit(&self.table.columns[column].unit))
    }
}

pub(super) fn tables(world: &World) -> &[Arc<DataTable>] {
    &world.resource::<Document>().worksheet().lesson.tables
}

/// An undo may have taken the chosen one away.
pub(super) fn chosen(world: &World) -> usize {
    world.resource::<Results>().chosen.min(tables(world).len().saturating_sub(1))
}

/// Changes the table at a place, and first makes it if the scene has none. Those of one gesture are undone together.
pub(super) fn change_at(world: &mut World, place: usize, gesture: Option<u64>, change: impl FnOnce(&mut DataTable)) {
    worksheet::in_gesture(world, gesture, |worksheet| {
        let tables = &mut worksheet.lesson.tables;
        tables.extend(tables.is_empty().then(Arc::default));
        if let Some(table) = tables.get_mut(place).map(Arc::make_mut) {
            change(table);
            table.columns.truncate(MOST_COLUMNS);
        }
    });
}

pub(super) fn change(world: &mut World, change: impl FnOnce(&mut DataTable)) {
    change_at(world, chosen(world), None, change);
}

//! Two columns of the table against each other, with a fit.

use bevy::prelude::*;
use bevy_egui::egui::{Align, ComboBox, Layout, Ui};

use super::results::{self, Results, Worked};
use crate::{
    edit::Notices,
    text::{Text, t},
    ui::{
        files,
        graphs::{axes, fitting, traces},
        plots,
    },
    view::{
        figure::{Figure, Style, Trace},
        palette,
    },
};

/// In points.
const AXIS_LIST: f32 = 64.0;
const AXIS_OVERHANG: f32 = 10.0;
/// From so many rows on, points that go steadily to the right are joined, unless a fit is drawn.
const JOINED_FROM: usize = 10;

/// Nothing for a table of fewer than two columns.
pub(super) fn figure(worked: &Worked) -> Option<Figure> {
    let [x, y] = worked.table.axes()?;
    let points = worked.numbers[x].0.iter().zip(&worked.numbers[y].0).map(|(x, y)| [*x, *y]).collect();
    let dots = Trace::new(t!("plots-measured"), palette::SKY, Style::Dots, points);
    let is_a_curve = dots.points.len() >= JOINED_FROM && dots.points.is_sorted_by(|a, b| a[0] < b[0]);
    let joining = is_a_curve.then(|| Trace::new("", palette::SKY.faded(0.4), Style::Faint, dots.points.clone()));
    let (line, axes) =
        (worked.fitted().map(|fitted| fitted.curve.clone()).or(joining), [x, y].map(|it| worked.axis(it)));
    let notes = worked.fitted().map(|fitted| fitted.notes(&axes[1].unit)).unwrap_or_default();
    Some(Figure { axes, traces: line.into_iter().chain([dots]).collect(), notes })
}

pub(super) fn show(ui: &mut Ui, world: &mut World, worked: &Worked) {
    let Some((Figure { axes, traces, .. }, columns)) = figure(worked).zip(worked.table.axes()) else {
        ui.centered_and_justified(|ui| ui.weak(t!("results-no-graph")));
        return;
    };
    let (table, mut choice, mut chosen) = (&worked.table, worked.table.fit.clone(), columns);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button("☰", |ui| menu(ui, world, worked));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                column_list(ui, worked, 1, &mut chosen[1]);
                ui.weak(t!("results-against"));
                column_list(ui, worked, 0, &mut chosen[0]);
                fitting::model_list(ui, &mut choice, &table.columns[columns[0]].name);
            });
        });
    });
    fitting::details(ui, &mut choice, worked.fit.as_ref());
    if choice != table.fit || chosen != columns {
        results::change(world, |table| {
            ([table.x, table.y], table.fit) = (chosen.map(|it| table.columns[it].name.clone()), choice)
        });
    }
    let fitted = worked.fitted().filter(|_| world.resource::<Results>().shows_residuals);
    let height = fitted.map_or(ui.available_height(), |fitted| fitted.show_residuals(ui, &axes));
    let has_new_rows =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), table.rows())) != table.rows();
    // The last number of the horizontal axis may stand at its very end.
    let frame = axes::frame(ui, (&table.name, columns), axes, height).width(ui.available_width() - AXIS_OVERHANG);
    frame.set_margin_fraction([0.05, 0.1].into()).show(ui, |ui| {
        if has_new_rows {
            ui.set_auto_bounds(true);
        }
        traces.iter().for_each(|trace| traces::draw(ui, trace));
    });
}

fn column_list(ui: &mut Ui, worked: &Worked, axis: usize, chosen: &mut usize) {
    let name = |index: usize| Text::from(&worked.table.columns[index].name);
    ui.scope(|ui| {
        ui.set_max_width(1.5 * AXIS_LIST);
        let list = ComboBox::from_id_salt(axis).width(AXIS_LIST).truncate();
        list.show_index(ui, chosen, worked.table.columns.len(), name)
            .on_hover_text([t!("plots-x-hint"), t!("plots-y-hint")][axis]);
    });
}

fn menu(ui: &mut Ui, world: &mut World, worked: &Worked) {
    ui.checkbox(&mut world.resource_mut::<Results>().shows_residuals, t!("fit-residuals"));
    if ui.button(t!("results-draw-over")).clicked() {
        match plots::draw_over(world, &worked.table.name) {
            true => _ = results::close_table(world),
            false => world.resource_mut::<Notices>().tell(t!("results-no-plot")),
        }
    }
    ui.separator();
    files::figure_buttons(ui, world, |_| figure(worked));
}

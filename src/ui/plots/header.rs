//! The row above a plot, which chooses what it shows.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Checkbox, Layout, Response, ScrollArea, Ui, containers::menu::MenuButton};

use super::{
    analysis::{Analysis, Tool},
    editor, figures,
    imported::table_title,
    lines,
    report::Report,
    shown::{self, Plots, Slot},
};
use crate::{
    edit::{Document, Restrictions},
    measure::{
        quantity::Quantity,
        recording::{Recording, Track},
    },
    physics::Clock,
    scene::prediction::{Plot, Span, Subject},
    text::{Text, scaled, t},
    ui::{
        embedded::Embedded,
        files,
        worksheet::{self, has_room_for_a_plot},
    },
};

/// The rows of one column of a menu of quantities.
const MENU_ROWS: usize = 9;
/// That of the longest label, in points.
const MENU_COLUMN_WIDTH: f32 = 290.0;
/// The vertical axis's menu leaves this many points for that of the horizontal one.
const ROOM_FOR_X: f32 = 70.0;

/// `page` labels the button that brings the next plot into view, where not all fit.
pub(super) fn bar(ui: &mut Ui, world: &mut World, slot: Slot, plot: &Plot, page: Option<String>) {
    let mut changed = plot.clone();
    ui.horizontal(|ui| {
        // From the right, so that it is the long names that give way.
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button("☰", |ui| more_menu(ui, world, slot, &mut changed));
            if page.is_some_and(|page| ui.button(page).on_hover_text(t!("plots-next")).clicked()) {
                world.resource_mut::<Plots>().first_shown += 1;
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| axis_menus(ui, world, &mut changed));
        });
    });
    if changed != *plot {
        shown::replace(world, slot, changed);
    }
}

fn axis_menus(ui: &mut Ui, world: &World, plot: &mut Plot) {
    if plot.subjects == [Subject::Speeds] {
        ui.label(t!("plots-histogram"));
        return;
    }
    let tracks = world.resource::<Recording>().tracks();
    let Some(track) = plot.subjects.iter().find_map(|subject| tracks.get(subject)) else { return };
    let (y, width) = (title(track, &plot.y), ui.available_width() - ROOM_FOR_X);
    drop_down(ui, y, width, |ui| y_menu(ui, &mut plot.y, track.quantities())).on_hover_text(t!("plots-y-hint"));
    let x = match plot.x.as_deref().and_then(|key| track.quantity(key)) {
        Some(quantity) => t!("plots-against", quantity = quantity.label),
        None => t!("plots-against-time").into(),
    };
    let width = ui.available_width();
    drop_down(ui, x, width, |ui| x_menu(ui, &mut plot.x, track.quantities())).on_hover_text(t!("plots-x-hint"));
}

fn drop_down(ui: &mut Ui, title: Text, most_width: f32, menu: impl FnOnce(&mut Ui)) -> Response {
    let button = |ui: &mut Ui| {
        ui.set_max_width(most_width.max(0.0));
        MenuButton::from_button(Button::new((title.to_string(), "⏷")).truncate()).ui(ui, menu).0
    };
    ui.scope(button).inner
}

fn title(track: &Track, keys: &[String]) -> Text {
    let label = if let [key] = keys { track.quantity(key).map(|it| it.label) } else { lines::family(track, keys) };
    label.map_or_else(|| t!("plots-lines", count = keys.len()), Text::from)
}

/// What the screen has no width for is scrolled to.
fn in_columns(ui: &mut Ui, quantities: &[Quantity], mut item: impl FnMut(&mut Ui, &Quantity)) {
    let screen = ui.ctx().content_rect().size();
    let rows = quantities.len().div_ceil(((screen.x / MENU_COLUMN_WIDTH) as usize).max(1)).max(MENU_ROWS);
    let height = 0.6 * screen.y;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            for column in quantities.chunks(rows) {
                ui.vertical(|ui| column.iter().for_each(|quantity| _ = ui.horizontal(|ui| item(ui, quantity))));
            }
        })
    });
}

fn y_menu(ui: &mut Ui, keys: &mut Vec<String>, quantities: &[Quantity]) {
    let unit = quantities.iter().find(|quantity| keys.iter().any(|key| key == quantity.key)).map(|it| it.unit);
    in_columns(ui, quantities, |ui, quantity| {
        let mut is_shown = keys.iter().any(|key| key == quantity.key);
        let tick = ui.add_enabled(Some(quantity.unit) == unit, Checkbox::without_text(&mut is_shown));
        if tick.on_hover_text(t!("plots-together")).changed() {
            keys.retain(|key| key != quantity.key);
            keys.extend(is_shown.then(|| quantity.key.to_owned()));
        }
        if ui.add(Button::new(quantity.label)).clicked() {
            *keys = vec![quantity.key.to_owned()];
        }
    });
}

fn x_menu(ui: &mut Ui, key: &mut Option<String>, quantities: &[Quantity]) {
    ui.selectable_value(key, None, t!("plots-time"));
    ui.separator();
    in_columns(ui, quantities, |ui, quantity| {
        _ = ui.selectable_value(key, Some(quantity.key.to_owned()), quantity.label)
    });
}

fn more_menu(ui: &mut Ui, world: &mut World, slot: Slot, plot: &mut Plot) {
    let mut spans = vec![Span::Last(5.0), Span::default(), Span::Last(60.0), Span::Whole];
    spans.extend(world.resource::<Report>().end(world.resource()).map(|_| Span::Predicted));
    if !spans.contains(&plot.span) {
        spans.insert(0, plot.span);
    }
    for span in spans {
        let text = match span {
            Span::Predicted => t!("plots-span-predicted").into(),
            Span::Last(seconds) => {
                t!("plots-span-last", time = scaled(seconds * world.resource::<Clock>().time_scale(), "s"))
            }
            Span::Whole => t!("plots-span-whole").into(),
        };
        ui.radio_value(&mut plot.span, span, text);
    }
    ui.separator();
    if plot.subjects != [Subject::Speeds] {
        tools_and_data(ui, world, slot, plot);
    }
    if !world.contains_resource::<Embedded>() {
        files::figure_buttons(ui, world, |world| figures::of_plot(world, slot, plot));
    }
    ui.separator();
    if !world.contains_resource::<Restrictions>() && ui.button(t!("plots-predict")).clicked() {
        editor::begin(world, slot, plot);
    }
    match slot {
        Slot::Worksheet(index) => {
            if ui.button(t!("plots-remove")).clicked() {
                worksheet::once(world, |worksheet| _ = worksheet.plots.remove(index));
            }
        }
        Slot::Selection => {
            let keep = ui.add_enabled(has_room_for_a_plot(world), Button::new(t!("plots-keep")));
            if keep.on_hover_text(t!("plots-keep-hint")).clicked() {
                worksheet::once(world, |worksheet| worksheet.plots.push(plot.clone()));
            }
        }
    }
}

fn tools_and_data(ui: &mut Ui, world: &mut World, slot: Slot, plot: &mut Plot) {
    for (tool, name) in Tool::ALL {
        if ui.button(name).clicked() {
            world.insert_resource(Analysis::new(slot, tool));
        }
    }
    let tables = &world.resource::<Document>().worksheet().lesson.tables;
    if !tables.is_empty() {
        ui.menu_button(t!("plots-data"), |ui| {
            ui.radio_value(&mut plot.data, None, t!("plots-no-data"));
            tables.iter().for_each(|it| _ = ui.radio_value(&mut plot.data, Some(it.name.clone()), table_title(it)));
        });
    }
}

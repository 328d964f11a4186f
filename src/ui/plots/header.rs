//! The row above a plot, which chooses what it shows.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Checkbox, Layout, Ui};

use super::{Plots, Slot, editor, lines, report::Report};
use crate::{
    measure::{quantity::Quantity, recording::Recording},
    scene::prediction::{MOST_PLOTS, Plot, Span, Subject, Worksheet},
    ui::widgets::format_number,
};

/// The rows of one column of a menu of quantities.
const MENU_ROWS: usize = 9;

/// `page` labels the button that brings the next plot into view, where not all fit.
pub(super) fn bar(ui: &mut Ui, world: &mut World, slot: Slot, plot: &Plot, page: Option<String>) {
    let tracks = world.resource::<Recording>().tracks();
    let track = plot.subjects.iter().find_map(|subject| tracks.get(subject));
    let quantities = track.map(|track| track.quantities().to_vec()).unwrap_or_default();
    let (mut changed, mut is_removed) = (plot.clone(), false);
    ui.horizontal(|ui| {
        if plot.subjects == [Subject::Speeds] {
            ui.label("Histogram of speeds");
        } else {
            ui.menu_button(format!("{} ⏷", title(&plot.y, &quantities)), |ui| {
                y_menu(ui, &mut changed.y, &quantities)
            })
            .response
            .on_hover_text("The quantity on the vertical axis");
            let x = plot.x.as_ref().map_or("time".to_owned(), |key| title(std::slice::from_ref(key), &quantities));
            ui.menu_button(format!("vs {x} ⏷"), |ui| x_menu(ui, &mut changed.x, &quantities));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button("☰", |ui| is_removed = more_menu(ui, world, slot, &mut changed));
            if page.is_some_and(|page| ui.button(page).on_hover_text("Show the next plot").clicked()) {
                world.resource_mut::<Plots>().first_shown += 1;
            }
        });
    });
    match slot {
        Slot::Selection if changed != *plot => world.resource_mut::<Plots>().of_selection = changed,
        Slot::Worksheet(index) if is_removed || changed != *plot => {
            let plots = &mut world.resource_mut::<Worksheet>().into_inner().plots;
            if index < plots.len() {
                plots.splice(index..=index, (!is_removed).then_some(changed));
            }
        }
        _ => {}
    }
}

fn title(keys: &[String], quantities: &[Quantity]) -> String {
    let label = |key: &String| quantities.iter().find(|quantity| quantity.key == key).map(|quantity| quantity.label);
    match keys {
        [key] => label(key).unwrap_or(key).to_owned(),
        _ => {
            let shown = quantities.iter().copied().filter(|quantity| keys.iter().any(|key| key == quantity.key));
            lines::common_word(shown).map_or_else(|| format!("{} lines", keys.len()), lines::capitalised)
        }
    }
}

fn in_columns(ui: &mut Ui, quantities: &[Quantity], mut item: impl FnMut(&mut Ui, &Quantity)) {
    ui.horizontal_top(|ui| {
        for column in quantities.chunks(MENU_ROWS) {
            ui.vertical(|ui| column.iter().for_each(|quantity| _ = ui.horizontal(|ui| item(ui, quantity))));
        }
    });
}

fn y_menu(ui: &mut Ui, keys: &mut Vec<String>, quantities: &[Quantity]) {
    let unit = quantities.iter().find(|quantity| keys.iter().any(|key| key == quantity.key)).map(|it| it.unit);
    in_columns(ui, quantities, |ui, quantity| {
        let mut is_shown = keys.iter().any(|key| key == quantity.key);
        let tick = ui.add_enabled(Some(quantity.unit) == unit, Checkbox::without_text(&mut is_shown));
        if tick.on_hover_text("Show it together with the others").changed() {
            keys.retain(|key| key != quantity.key);
            keys.extend(is_shown.then(|| quantity.key.to_owned()));
        }
        if ui.add(Button::new(quantity.label)).clicked() {
            *keys = vec![quantity.key.to_owned()];
        }
    });
}

fn x_menu(ui: &mut Ui, key: &mut Option<String>, quantities: &[Quantity]) {
    ui.selectable_value(key, None, "Time");
    ui.separator();
    in_columns(ui, quantities, |ui, quantity| {
        _ = ui.selectable_value(key, Some(quantity.key.to_owned()), quantity.label)
    });
}

/// True when the plot is to be removed.
fn more_menu(ui: &mut Ui, world: &mut World, slot: Slot, plot: &mut Plot) -> bool {
    let mut spans = vec![Span::Last(5.0), Span::default(), Span::Last(60.0), Span::Whole];
    spans.extend(world.resource::<Report>().end().map(|_| Span::Predicted));
    if !spans.contains(&plot.span) {
        spans.insert(0, plot.span);
    }
    for span in spans {
        let text = match span {
            Span::Predicted => "What is predicted".to_owned(),
            Span::Last(seconds) => format!("The last {} s", format_number(seconds)),
            Span::Whole => "The whole run".to_owned(),
        };
        ui.radio_value(&mut plot.span, span, text);
    }
    ui.separator();
    if ui.button("Predict this…").clicked() {
        editor::begin(world, slot, plot);
    }
    if slot != Slot::Selection {
        return ui.button("Remove this plot").clicked();
    }
    let has_room = world.resource::<Worksheet>().plots.len() < MOST_PLOTS;
    let pin = ui.add_enabled(has_room, Button::new("Keep this plot"));
    if pin.on_hover_text("It stays when the selection changes, and is saved with the scene").clicked() {
        world.resource_mut::<Worksheet>().plots.push(plot.clone());
    }
    false
}

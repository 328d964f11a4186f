//! The panel of live plots, with the predictions beside them.

mod analysis;
mod chart;
mod cursor;
mod editor;
mod figures;

mod form;
mod header;
mod histogram;
mod imported;
mod lines;
mod predicted;
mod report;
mod shown;
mod side;
#[cfg(test)]
mod tests;
mod verdict;

use bevy::prelude::*;
use bevy_egui::egui::{Rect, Ui, UiBuilder, vec2};

use crate::{
    edit::{Restrictions, SceneOpened},
    scene::prediction::{Plot, Subject},
    text::t,
};
use editor::Editor;
pub(super) use figures::all_figures;
pub(super) use imported::table_title;
use report::Report;
use shown::{Plots, Slot};
pub(super) use shown::{draw_over, is_open, toggle};

/// In points.
const SIDE_WIDTH: f32 = 236.0;
const TURN_BUTTON: f32 = 30.0;
/// Plots that would be narrower than this, in points, take turns instead.
const NARROWEST_PLOT: f32 = 290.0;
/// The labels of the axes reach this many points beyond a plot's sides.
const AXIS_OVERHANG: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Plots>()
        .init_resource::<Report>()
        .add_observer(|_: On<SceneOpened>, mut commands: Commands| commands.queue(scene_opened));
}

fn scene_opened(world: &mut World) {
    world.insert_resource(Plots::default());
    world.insert_resource(Report::default());
    world.remove_resource::<Editor>();
    world.remove_resource::<analysis::Analysis>();
}

/// What a panel has room for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Share {
    Both,
    Graphs,
    Readings,
}

pub(super) fn panel(ui: &mut Ui, world: &mut World, share: Share) {
    report::refresh(world, ui.input(|input| input.time));
    shown::stay_open(world);
    let plots = shown::visible_plots(world);
    let (mut rect, mut share) = (ui.available_rect_before_wrap(), share);
    ui.expand_to_include_rect(rect);
    let can_close = share == Share::Both;
    if can_close && rect.width() < 2.0 * SIDE_WIDTH {
        let (rest, strip) = rect.split_left_right_at_x(rect.right() - TURN_BUTTON);
        let shows_readings = &mut world.resource_mut::<Plots>().into_inner().shows_readings;
        let (sign, hint) = if *shows_readings { ("⏵", t!("switch-plots")) } else { ("⏴", t!("sheet-readings")) };
        *shows_readings ^= ui.new_child(UiBuilder::new().max_rect(strip)).button(sign).on_hover_text(hint).clicked();
        (rect, share) = (rest, if *shows_readings { Share::Readings } else { Share::Graphs });
    }
    let (left, right) = match share {
        Share::Both => rect.split_left_right_at_x((rect.right() - SIDE_WIDTH).max(rect.center().x)),
        Share::Graphs | Share::Readings => (rect, rect),
    };
    let mut part = |name: &str, rect| {
        let mut part = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        part.shrink_clip_rect(rect);
        part
    };
    if share != Share::Readings {
        side_by_side(&mut part("plots", left.with_max_x(left.right() - AXIS_OVERHANG)), world, &plots);
    }
    if share != Share::Graphs {
        side::column(&mut part("side", right), world, &plots, can_close);
    }
    editor::window(ui.ctx(), world);
}

fn side_by_side(ui: &mut Ui, world: &mut World, plots: &[(Slot, Plot)]) {
    if plots.is_empty() {
        ui.vertical_centered(|ui| {
            ui.add_space(12.0);
            if world.contains_resource::<Restrictions>() {
                ui.weak(t!("plots-empty-for-student"));
                return;
            }
            ui.weak(t!("plots-empty"));
            side::totals(ui, world);
        });
        return;
    }
    let room = ui.available_rect_before_wrap();
    let count = ((room.width() / NARROWEST_PLOT) as usize).clamp(1, plots.len());
    let mut state = world.resource_mut::<Plots>();
    // A new plot comes first, and is to be seen.
    if std::mem::replace(&mut state.count, plots.len()) != plots.len() || count == plots.len() {
        state.first_shown = 0;
    }
    let (first, size) = (state.first_shown, vec2(room.width() / count as f32, room.height()));
    for place in 0..count {
        let index = (first + place) % plots.len();
        let (slot, plot) = &plots[index];
        let rect = Rect::from_min_size(room.min + vec2(place as f32 * size.x, 0.0), size);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(slot).max_rect(rect.shrink2(vec2(AXIS_OVERHANG, 0.0))));
        ui.shrink_clip_rect(rect);
        let page = (count < plots.len() && place + 1 == count).then(|| format!("{}/{} ⏵", index + 1, plots.len()));
        header::bar(ui, world, *slot, plot, page);
        if plot.subjects == [Subject::Speeds] {
            histogram::show(ui, world, plot)
        } else {
            chart::show(ui, world, *slot, plot)
        }
    }
}

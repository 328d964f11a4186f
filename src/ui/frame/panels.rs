//! One pass of the interface: the bars, the panels, and the canvas that they leave.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Panel, ScrollArea, Sense, Ui, UiBuilder};

use super::{
    actions, focus, help,
    kind::KindUi,
    menu, sheet, side, status, toasts, transport,
    workspace::{Workspace, is_narrow},
};
use crate::{
    edit::Restrictions,
    physics::{Clock, Parameters, SceneKind},
    ui::{bodies, embedded::Embedded, energy, files, keys, lesson, navigate, plots, widgets},
    view::{Canvas, Overlay, Posing, View2d, grid, palette},
};

/// In points.
const SIDE_PANEL_WIDTH: f32 = 316.0;
/// A window that is lower than this, in points, keeps its room for the scene. The second is for a narrow one.
const ROOM_FOR_PANELS: [f32; 2] = [280.0, 440.0];
/// In a window that is narrower than this, in points, the plots take all of its width.
const ROOM_FOR_PLOTS: f32 = 1000.0;
/// They are at least so high, in points, where that leaves the scene as much.
const LOWEST_PLOTS: f32 = 220.0;
/// The height of a button or a box that a finger is to hit, in points.
const FINGERTIP: f32 = 30.0;

pub(super) fn lay_out(ui: &mut Ui, world: &mut World) {
    let ctx = ui.ctx().clone();
    let was_dragging = ctx.dragged_id().is_some();
    let has_room = ui.available_height() >= ROOM_FOR_PANELS[usize::from(is_narrow(&ctx))];
    let is_students = world.contains_resource::<Restrictions>();
    // A student could otherwise read a hidden parameter by typing its name into any box.
    let none = Parameters::default();
    widgets::offer_parameters(&ctx, if is_students { &none } else { world.resource() });
    bodies::follow_scene_keys(&ctx, world);
    actions::follow_keys(&ctx, world);
    focus::follow_keys(&ctx, world);
    files::dialogs(&ctx, world);
    world.resource_mut::<Overlay>().0 &= !is_students;
    if has_room && is_narrow(&ctx) {
        ui.spacing_mut().interact_size.y = FINGERTIP;
    }
    if !world.contains_resource::<Embedded>() {
        Panel::top("menu").frame(frame(8, 5)).show(ui, |ui| menu::bar(ui, world));
        Panel::bottom("status").frame(frame(10, 0)).show(ui, |ui| status::bar(ui, world));
    }
    Panel::bottom("transport").frame(frame(8, 5)).show(ui, |ui| transport::bar(ui, world));
    match (has_room, is_narrow(&ctx)) {
        (true, true) => sheet::show(ui, world, frame(8, 5)),
        (true, false) => around_the_scene(ui, world),
        (false, _) => {}
    }
    canvas(ui, world);
    toasts::show(&ctx, world);
    if !world.contains_resource::<Posing>() {
        lesson::windows(&ctx, world);
        help::card(&ctx, world);
        focus::paint(&ctx, world);
    }
    actions::cancel_or_quit(&ctx, world, was_dragging);
}

fn frame(x: i8, y: i8) -> egui::Frame {
    egui::Frame::new().fill(palette::PANEL.now()).inner_margin(Margin::symmetric(x, y))
}

fn around_the_scene(ui: &mut Ui, world: &mut World) {
    let (has_plots, is_cramped) =
        (plots::is_open(world) || lesson::is_table_open(world), ui.available_width() < ROOM_FOR_PLOTS);
    if has_plots && is_cramped {
        plot_panel(ui, world);
    }
    if world.resource::<Workspace>().side_panel && side::has_contents(world) {
        let widths = SIDE_PANEL_WIDTH..=SIDE_PANEL_WIDTH.max(0.45 * ui.available_width());
        let panel = Panel::right("side").default_size(SIDE_PANEL_WIDTH).size_range(widths);
        panel.frame(frame(10, 8)).show(ui, |ui| side::panel(ui, world));
    }
    if bodies::has_toolbar(world) {
        let panel =
            Panel::left("tools").resizable(false).exact_size(bodies::toolbar_width(ui) + 12.0).frame(frame(6, 6));
        panel.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| bodies::toolbar(ui, world)));
    }
    if has_plots && !is_cramped {
        plot_panel(ui, world);
    }
}

/// Keeps its share of the height through resizing.
fn plot_panel(ui: &mut Ui, world: &mut World) {
    let (room, workspace) = (ui.available_height(), world.resource::<Workspace>());
    let is_table = lesson::is_table_open(world);
    let (is_resized, share) =
        ((room, is_table) != workspace.room_for_plots, workspace.plots_share[usize::from(is_table)]);
    let share = share.max((LOWEST_PLOTS / room).min(0.5));
    let (least, most) = if is_resized { (share, share) } else { (0.25, 0.8) };
    let panel = Panel::bottom("plots").resizable(true).size_range(least * room..=most * room).frame(frame(8, 6));
    let contents = |ui: &mut Ui| {
        if is_table { lesson::table_panel(ui, world) } else { plots::panel(ui, world, plots::Share::Both) }
    };
    let height = panel.show(ui, contents).response.rect.height();
    let mut workspace = world.resource_mut::<Workspace>();
    workspace.room_for_plots = (room, is_table);
    if !is_resized && ui.ctx().dragged_id().is_some() {
        workspace.plots_share[usize::from(is_table)] = (height / room).clamp(least, most);
    }
}

fn canvas(ui: &mut Ui, world: &mut World) {
    let rect = ui.available_rect_before_wrap();
    let rect = egui::Rect::from_min_size(rect.min, rect.size().max(egui::Vec2::splat(1.0)));
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("canvas").max_rect(rect));
    ui.set_clip_rect(rect);
    let response = ui.interact(rect, egui::Id::new("scene"), Sense::CLICK | Sense::DRAG);
    world.insert_resource(Canvas { rect, pixels_per_point: ui.pixels_per_point() });
    // A key that opens or closes a panel leaves the scene under the pointer where it is.
    let holds_still = keys::is_any_pressed(ui.ctx())
        && ui.input(|input| input.pointer.hover_pos()).is_some_and(|at| rect.contains(at));
    let mut view = world.resource_mut::<View2d>();
    if holds_still {
        view.uncover(rect)
    } else {
        view.set_rect(rect)
    }
    let kind = KindUi::of(world);
    if std::mem::take(&mut world.resource_mut::<Workspace>().is_new_scene) {
        (kind.frame_new_scene)(world);
    }
    let is_flat = world.resource::<Clock>().kind != SceneKind::Cloth;
    if is_flat {
        navigate::pan_and_zoom(&response, &mut world.resource_mut::<View2d>());
    }
    (kind.canvas)(ui, &response, world);
    energy::paint_bars(ui.painter(), world);
    if is_flat && world.resource::<grid::ShowGrid>().0 {
        grid::paint_coordinates(ui.painter(), world.resource());
        grid::paint_scale_bar(ui.painter(), world.resource());
    }
}

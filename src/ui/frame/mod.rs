//! The frame around every scene: the bars, the side panel and the canvas that they leave.

mod actions;
mod help;
mod kind;
mod menu;
mod status;
#[cfg(test)]
mod tests;
mod toasts;
mod transport;

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiClipboard, EguiContext, EguiFullOutput, EguiInput, PrimaryEguiContext,
    egui::{self, Event, Margin, Panel, RichText, ScrollArea, Sense, Ui, UiBuilder},
};

use super::{bodies, files, input::Input, navigate, plots, screenshot, theme};
use crate::{
    edit::apply_edits,
    physics::{Clock, SceneKind},
    view::{self, Canvas, View2d, grid, palette},
};
use kind::Kind;

/// More events than this wait for the next frame, so that a flood of them cannot freeze the window.
const MOST_PASSES: usize = 48;
/// In points.
const SIDE_PANEL_WIDTH: f32 = 316.0;
/// A window narrower or lower than this, in points, keeps its room for the scene.
const ROOM_FOR_PANELS: egui::Vec2 = egui::vec2(600.0, 340.0);
/// A window that is several times this size, in logical pixels, is drawn that many times as large.
const COMFORTABLE_WINDOW: Vec2 = Vec2::new(1600.0, 1000.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layout>()
        .init_resource::<toasts::Toasts>()
        .init_resource::<status::FrameRate>()
        .add_systems(Startup, |mut context: Single<&mut EguiContext>| theme::install(context.get_mut()))
        .add_systems(Update, (status::measure_frame_rate, scale_interface, run_passes).chain())
        .add_systems(Last, screenshot::export_when_clear.run_if(resource_exists::<screenshot::Export>));
}

/// What the user has chosen to see.
#[derive(Resource)]
struct Layout {
    side_panel: bool,
    help: bool,
    /// Multiplies the size that suits the window.
    magnification: f32,
    /// The plots' share of the height between the bars, and that height in the last pass.
    plots_share: f32,
    room_for_plots: f32,
    /// Set until the view has been fitted to a new scene.
    is_new_scene: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            side_panel: true,
            help: false,
            magnification: 1.0,
            plots_share: 0.42,
            room_for_plots: 0.0,
            is_new_scene: true,
        }
    }
}

/// Call this after putting another scene into the world.
pub(super) fn scene_opened(world: &mut World) {
    world.resource_mut::<Layout>().is_new_scene = true;
    plots::scene_opened(world);
    view::ship::forget_trail(world);
}

fn scale_interface(
    mut context: Single<&mut EguiContext>,
    window: Single<&Window, With<PrimaryWindow>>,
    layout: Res<Layout>,
) {
    let in_quarters = (4.0 * (window.size() / COMFORTABLE_WINDOW).min_element()).floor() / 4.0;
    context.get_mut().set_zoom_factor(in_quarters.max(1.0) * layout.magnification);
}

/// Runs the interface once for each waiting input, and at least once. Only the last pass is drawn.
fn run_passes(world: &mut World) {
    let mut query = world.query_filtered::<(Entity, &mut EguiContext, &mut EguiInput), With<PrimaryEguiContext>>();
    let Ok((camera, mut context, mut input)) = query.single_mut(world) else { return };
    let (ctx, mut raw) = (context.get_mut().clone(), input.take());
    // `Input` reports these itself, in their proper order.
    raw.events.retain(|event| !matches!(event, Event::ModifiersChanged(_) | Event::WindowFocused(_)));
    raw.focused = true;
    let mut output = egui::FullOutput::default();
    for _ in 0..MOST_PASSES {
        world.resource_scope(|world, mut input: Mut<Input>| {
            raw.events.extend(input.next_pass(&ctx, &mut world.resource_mut::<EguiClipboard>()));
        });
        output.append(ctx.run_ui(raw.take(), |ui| lay_out(ui, world)));
        apply_edits(world);
        if !world.resource::<Input>().is_waiting() {
            break;
        }
    }
    world.entity_mut(camera).insert(EguiFullOutput(Some(output)));
}

fn lay_out(ui: &mut Ui, world: &mut World) {
    let ctx = ui.ctx().clone();
    let was_dragging = ctx.dragged_id().is_some();
    let has_room = ui.available_size().x >= ROOM_FOR_PANELS.x && ui.available_size().y >= ROOM_FOR_PANELS.y;
    let frame = |x, y| egui::Frame::new().fill(palette::PANEL).inner_margin(Margin::symmetric(x, y));
    actions::follow_keys(&ctx, world);
    files::dialogs(&ctx, world);
    Panel::top("menu").frame(frame(8, 5)).show(ui, |ui| menu::bar(ui, world));
    Panel::bottom("status").frame(frame(10, 0)).show(ui, |ui| status::bar(ui, world));
    Panel::bottom("transport").frame(frame(8, 5)).show(ui, |ui| transport::bar(ui, world));
    if has_room && world.resource::<Layout>().side_panel {
        let widths = SIDE_PANEL_WIDTH..=SIDE_PANEL_WIDTH.max(0.45 * ui.available_width());
        let panel = Panel::right("side").default_size(SIDE_PANEL_WIDTH).size_range(widths);
        panel.frame(frame(10, 8)).show(ui, |ui| side_panel(ui, world));
    }
    if has_room && world.resource::<Clock>().kind == SceneKind::Bodies {
        let panel =
            Panel::left("tools").resizable(false).exact_size(bodies::toolbar_width(ui) + 12.0).frame(frame(6, 6));
        panel.show(ui, |ui| ScrollArea::vertical().show(ui, |ui| bodies::toolbar(ui, world)));
    }
    if has_room && plots::is_open(world) {
        plot_panel(ui, world, frame(8, 6));
    }
    canvas(ui, world);
    toasts::show(&ctx, world);
    help::card(&ctx, world);
    actions::cancel_or_quit(&ctx, world, was_dragging);
}

/// Keeps its share of the height through resizing.
fn plot_panel(ui: &mut Ui, world: &mut World, frame: egui::Frame) {
    let (room, layout) = (ui.available_height(), world.resource::<Layout>());
    let is_resized = room != layout.room_for_plots;
    let (least, most) = if is_resized { (layout.plots_share, layout.plots_share) } else { (0.25, 0.8) };
    let panel = Panel::bottom("plots").resizable(true).size_range(least * room..=most * room).frame(frame);
    let height = panel.show(ui, |ui| plots::panel(ui, world)).response.rect.height();
    let mut layout = world.resource_mut::<Layout>();
    layout.room_for_plots = room;
    if !is_resized && ui.ctx().dragged_id().is_some() {
        layout.plots_share = (height / room).clamp(least, most);
    }
}

fn side_panel(ui: &mut Ui, world: &mut World) {
    let (title, notes) = files::heading(world);
    // Contents that are too wide are cut off. They would otherwise widen the panel, and again in every frame.
    let rect = ui.available_rect_before_wrap();
    ui.expand_to_include_rect(rect);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
    ScrollArea::vertical().id_salt(&title).auto_shrink(false).show(ui, |ui| {
        ui.heading(&title);
        if !notes.trim().is_empty() {
            ui.label(RichText::new(notes.trim()).size(13.0).color(palette::MUTED));
        }
        let kind = Kind::of(world);
        ui.push_id(kind.name, |ui| (kind.panel)(ui, world));
    });
}

fn canvas(ui: &mut Ui, world: &mut World) {
    let rect = ui.available_rect_before_wrap();
    let rect = egui::Rect::from_min_size(rect.min, rect.size().max(egui::Vec2::splat(1.0)));
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("canvas").max_rect(rect));
    ui.set_clip_rect(rect);
    let response = ui.interact(rect, egui::Id::new("scene"), Sense::CLICK | Sense::DRAG);
    world.insert_resource(Canvas { rect, pixels_per_point: ui.pixels_per_point() });
    world.resource_mut::<View2d>().set_rect(rect);
    let kind = Kind::of(world);
    if std::mem::take(&mut world.resource_mut::<Layout>().is_new_scene) {
        (kind.fit)(world);
    }
    let is_flat = world.resource::<Clock>().kind != SceneKind::Cloth;
    if is_flat {
        navigate::pan_and_zoom(&response, &mut world.resource_mut::<View2d>());
    }
    (kind.canvas)(ui, &response, world);
    if is_flat && world.resource::<grid::ShowGrid>().0 {
        grid::paint_coordinates(ui.painter(), world.resource());
        grid::paint_scale_bar(ui.painter(), world.resource());
    }
}

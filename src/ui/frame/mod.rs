//! The frame around every scene: the bars, the side panel and the canvas that they leave.

mod actions;
mod focus;
mod help;
mod kind;
mod menu;
mod panels;
mod sheet;
mod side;
mod status;
#[cfg(test)]
mod tests;
mod toasts;
mod transport;
mod workspace;

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiClipboard, EguiContext, EguiFullOutput, EguiInput, PrimaryEguiContext,
    egui::{self, Event},
};

use super::{input::Input, theme};
use crate::edit::{SceneOpened, apply_edits};
use workspace::Workspace;

/// More events than this wait for the next frame, so that a flood of them cannot freeze the window.
const MOST_PASSES: usize = 48;
/// A window that is several times this size, in logical pixels, is drawn that many times as large.
const COMFORTABLE_WINDOW: Vec2 = Vec2::new(1600.0, 1000.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Workspace>()
        .init_resource::<toasts::Toasts>()
        .init_resource::<status::FrameRate>()
        .add_observer(|_: On<SceneOpened>, mut workspace: ResMut<Workspace>| workspace.is_new_scene = true)
        .add_systems(Startup, |mut context: Single<&mut EguiContext>| theme::install(context.get_mut()))
        .add_systems(Update, (status::measure_frame_rate, scale_interface, theme::follow_choice, run_passes).chain());
}

fn scale_interface(
    mut context: Single<&mut EguiContext>,
    window: Single<&Window, With<PrimaryWindow>>,
    workspace: Res<Workspace>,
) {
    let in_quarters = (4.0 * (window.size() / COMFORTABLE_WINDOW).min_element()).floor() / 4.0;
    context.get_mut().set_zoom_factor(in_quarters.max(1.0) * workspace.magnification);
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
        output.append(ctx.run_ui(raw.take(), |ui| panels::lay_out(ui, world)));
        apply_edits(world);
        if !world.resource::<Input>().is_waiting() {
            break;
        }
    }
    world.entity_mut(camera).insert(EguiFullOutput(Some(output)));
}

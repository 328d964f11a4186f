//! Messages over the top of the scene: notices for a while, and a fault for as long as it lasts.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Color32, Context, Frame, Id, Label, Margin, Order, Stroke, Ui, vec2};

use crate::{
    edit::Notices,
    measure,
    text::{Text, t},
    view::{Canvas, Posing, palette},
};

const MOST_SHOWN: usize = 4;
/// A notice stays this long, and longer by the time that it takes to read.
const SHORTEST_STAY: f64 = 3.0;
const CHARACTERS_PER_SECOND: f64 = 20.0;

/// Each notice with the time at which it goes.
#[derive(Resource, Default)]
pub(super) struct Toasts(Vec<(Text, f64)>);

pub(super) fn show(ctx: &Context, world: &mut World) {
    let now = ctx.input(|input| input.time);
    let notices = std::mem::take(&mut world.resource_mut::<Notices>().0);
    let (canvas, fault) = (world.resource::<Canvas>().rect, measure::fault(world));
    let is_exporting = world.contains_resource::<Posing>();
    let toasts = &mut world.resource_mut::<Toasts>().into_inner().0;
    for notice in notices {
        toasts.retain(|(shown, _)| *shown != notice);
        let stay = SHORTEST_STAY + notice.to_string().chars().count() as f64 / CHARACTERS_PER_SECOND;
        toasts.push((notice, now + stay));
    }
    toasts.retain(|(_, until)| now < *until && !is_exporting);
    toasts.drain(..toasts.len().saturating_sub(MOST_SHOWN));
    // A window at rest draws no frame in which the notice could go.
    toasts.iter().for_each(|(_, until)| ctx.request_repaint_after(Duration::from_secs_f64(until - now)));
    if toasts.is_empty() && fault.is_none() || is_exporting {
        return;
    }
    // Clicks pass through, so a message never gets in the way of the scene.
    let area = Area::new(Id::new("toasts")).order(Order::Foreground).interactable(false);
    area.pivot(Align2::CENTER_TOP).fixed_pos(canvas.center_top() + vec2(0.0, 10.0)).show(ctx, |ui| {
        ui.set_max_width((canvas.width() - 60.0).clamp(120.0, 520.0));
        if let Some(fault) = fault {
            toast(ui, t!("toast-stopped", cause = fault), palette::ERROR.now());
        }
        toasts.iter().for_each(|(text, _)| toast(ui, text.clone(), palette::ACCENT.now()));
    });
}

fn toast(ui: &mut Ui, text: Text, colour: Color32) {
    let frame = Frame::popup(ui.style()).stroke(Stroke::new(1.0, colour)).inner_margin(Margin::symmetric(12, 7));
    frame.show(ui, |ui| ui.add(Label::new(text).wrap()));
}

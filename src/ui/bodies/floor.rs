//! The button that a new scene shows until it has a floor.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Align2, Area, Button, Id, Order, Ui, vec2};

use super::{actions, drawer::Ready};
use crate::{
    edit::Document,
    physics::{
        Clock,
        bodies::{Environment, Static, Track},
        census,
    },
    text::t,
    view::View2d,
};

/// Until a scene without a title has run, or has anything to stand on.
pub(super) fn offer(ui: &Ui, world: &mut World) {
    let environment = world.resource::<Environment>();
    let has_ground = census::each::<Static>(world).next().is_some() || census::each::<Track>(world).next().is_some();
    let has_title = !world.resource::<Document>().description().title.is_empty();
    if has_ground
        || has_title
        || world.resource::<Clock>().steps > 0
        || environment.walls.is_some()
        || environment.acting_gravity().y >= 0.0
    {
        return;
    }
    let area = Area::new(Id::new("floor")).order(Order::Middle).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(ui.clip_rect().center_bottom() - vec2(0.0, 24.0)).show(ui.ctx(), |ui| {
        if ui.add(Button::new(t!("offer-floor")).selected(true)).clicked() {
            let (min, max) = world.resource::<View2d>().visible();
            let height = if (min.y..max.y).contains(&0.0) { 0.0 } else { min.y.lerp(max.y, 0.2).round() };
            actions::push(world, Ready::Floor.pasted(DVec2::new(min.x.midpoint(max.x).round(), height)));
        }
    });
}

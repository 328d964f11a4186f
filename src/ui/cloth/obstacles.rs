//! The panel's section for the obstacles.

use bevy::{math::DVec3, prelude::World};
use bevy_egui::egui::{Button, RichText, Ui};

use crate::{
    edit::{
        Edits,
        cloth::{AddObstacle, ObstacleAt, RemoveObstacle, TheCloth},
    },
    physics::cloth::{Layout, Obstacle, Solid},
    scene::cloth::{obstacle::PROPERTIES, rules::PLACE, settings::CLEARANCE},
    text::{Phrase, t},
    ui::widgets::Form,
};

pub(super) fn list(ui: &mut Ui, world: &mut World, cloth: &Form<TheCloth>) {
    let is_floor = |solid: &Solid| matches!(solid, Solid::Floor { .. });
    let has_floor = cloth.item.obstacles.iter().any(|obstacle| is_floor(&obstacle.solid));
    ui.horizontal(|ui| {
        for solid in under(&cloth.item.layout) {
            let button = Button::new(t!("obstacle-add", name = name(&solid)));
            if ui.add_enabled(!(has_floor && is_floor(&solid)), button).clicked() {
                world.resource_mut::<Edits>().push(AddObstacle(Obstacle::new(solid, Obstacle::USUAL_FRICTION)));
            }
        }
    });
    for place in 0..cloth.item.obstacles.len() {
        ui.separator();
        ui.push_id(place, |ui| obstacle(ui, world, place));
    }
    if !cloth.item.obstacles.is_empty() {
        ui.separator();
        cloth.row(ui, world, CLEARANCE);
    }
}

/// One solid of each kind, of a size and at a place to catch this cloth.
fn under(layout: &Layout) -> [Solid; 3] {
    let (lowest, highest) = (DVec3::splat(PLACE.min), DVec3::splat(PLACE.max));
    let drop = layout.size * (0.3 + layout.tilt_deg.to_radians().sin().abs() / 2.0);
    let below = |offset: DVec3| (layout.centre + offset * layout.size - DVec3::Z * drop).clamp(lowest, highest);
    [
        Solid::Floor { height: below(DVec3::new(0.0, 0.0, -0.2)).z },
        Solid::Sphere { centre: below(DVec3::ZERO), radius: 0.2 * layout.size },
        Solid::Box { centre: below(DVec3::new(0.0, 0.0, -0.05)), size: DVec3::new(0.5, 0.5, 0.3) * layout.size },
    ]
}

fn name(solid: &Solid) -> Phrase {
    match solid {
        Solid::Floor { .. } => t!("obstacle-floor"),
        Solid::Sphere { .. } => t!("obstacle-sphere"),
        Solid::Box { .. } => t!("obstacle-box"),
    }
}

fn obstacle(ui: &mut Ui, world: &mut World, place: usize) {
    let Some(form) = Form::of(world, ObstacleAt(place)) else { return };
    ui.horizontal(|ui| {
        ui.label(RichText::from(name(&form.item.solid)).strong());
        if ui.small_button(t!("panel-remove")).clicked() {
            world.resource_mut::<Edits>().push(RemoveObstacle(place));
        }
    });
    form.rows(ui, world, PROPERTIES[0]);
}

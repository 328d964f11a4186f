//! The menu for what is under the pointer. The Edit menu has the same entries.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{
    self, Button, Popup, PopupAnchor, PopupCloseBehavior, Response, SetOpenCommand, Ui, UiKind, UiStackInfo,
    containers::menu::MenuConfig,
};

use super::{actions, clipboard, repeat};
use crate::{
    edit::{Selection, bodies::Bodies},
    physics::{
        Id,
        bodies::{Link, Materials},
    },
    scene::{
        bodies::body::{COLOUR, MATERIAL, STATIC},
        prediction::Subject,
        property::Value,
    },
    text::{Phrase, t},
    ui::{
        keys::Shortcut,
        widgets::{self, Form, chosen},
    },
    view::View2d,
};

/// In points.
const REPEAT_WIDTH: f32 = 264.0;

#[derive(Resource, Default)]
pub(super) struct ContextMenu {
    /// The world point that it is about.
    at: DVec2,
    is_asked_for: bool,
}

impl ContextMenu {
    pub(super) fn ask_for(world: &mut World, at: DVec2) {
        world.insert_resource(Self { at, is_asked_for: true });
    }
}

pub(super) fn context_menu(canvas: &Response, world: &mut World) {
    let menu = world.resource_mut::<ContextMenu>().into_inner();
    let (at, opens) = (menu.at, std::mem::take(&mut menu.is_asked_for));
    // A click in a box of a submenu must not close it.
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    Popup::menu(canvas)
        .open_memory(opens.then_some(SetOpenCommand::Bool(true)))
        .anchor(PopupAnchor::Position(world.resource::<View2d>().to_screen(at) + egui::vec2(4.0, 4.0)))
        .close_behavior(config.close_behavior)
        .info(UiStackInfo::new(UiKind::Menu).with_tag_value(MenuConfig::MENU_CONFIG_TAG, config))
        .show(|ui| entries(ui, world, Some(at)));
}

/// Pasting goes to the point `at`, if there is one.
pub(in crate::ui) fn entries(ui: &mut Ui, world: &mut World, at: Option<DVec2>) {
    let selection = world.resource::<Selection>();
    let bodies: Vec<Id> = actions::selected_bodies(world).map(|(id, ..)| id).collect();
    let can_copy = !bodies.is_empty() || selection.parts().next().is_some();
    let (has_selection, motors) = (can_copy || selection.links().next().is_some(), selected_motors(world));
    if can_copy && entry(ui, t!("key-cut"), clipboard::CUT) {
        clipboard::cut(ui.ctx(), world);
    }
    if can_copy && entry(ui, t!("key-copy"), clipboard::COPY) {
        clipboard::copy(ui.ctx(), world);
    }
    if entry(ui, t!("key-paste"), clipboard::PASTE) {
        clipboard::paste(world, at);
    }
    if can_copy {
        arranging(ui, world);
    }
    if has_selection && entry(ui, t!("inspector-delete"), actions::DELETE) {
        actions::delete(world);
    }
    if (!has_selection || at.is_none()) && entry(ui, t!("balls-select-all"), actions::SELECT_ALL) {
        actions::select_all(world);
    }
    if let Some(form) = Form::of(world, Bodies(bodies)) {
        ui.separator();
        substance(ui, world, &form);
    }
    if !motors.is_empty() && ui.button(t!("motor-by-arrows")).clicked() {
        actions::steer_by_arrows(world, &motors, widgets::gesture(ui.ctx()));
        ui.close();
    }
}

fn entry(ui: &mut Ui, text: Phrase, key: Shortcut) -> bool {
    let is_clicked = ui.add(Button::new(text).shortcut_text(key.label())).clicked();
    if is_clicked {
        ui.close();
    }
    is_clicked
}

fn arranging(ui: &mut Ui, world: &mut World) {
    if entry(ui, t!("menu-duplicate"), clipboard::DUPLICATE) {
        clipboard::duplicate(world);
    }
    ui.menu_button(t!("repeat"), |ui| {
        ui.set_width(REPEAT_WIDTH);
        if repeat::controls(ui, world) {
            Popup::close_all(ui.ctx());
        }
    });
    if entry(ui, t!("menu-mirror"), actions::MIRROR) {
        actions::mirror(world);
    }
}

fn substance(ui: &mut Ui, world: &mut World, form: &Form<Bodies>) {
    let materials = world.resource::<Materials>().clone();
    let material = ui.menu_button(MATERIAL.label, |ui| {
        let pick = |ui: &mut Ui, it| {
            ui.selectable_label(it == form.item.material, widgets::material_label(&materials, it)).clicked()
        };
        let list = egui::ScrollArea::vertical().show(ui, |ui| materials.iter().filter(|it| pick(ui, *it)).last());
        list.inner.map(Value::Material)
    });
    let colour = ui.menu_button(COLOUR.label, |ui| {
        let pick =
            |ui: &mut Ui, it| ui.selectable_label(it == form.item.body.colour, widgets::colour_label(it)).clicked();
        widgets::colours().filter(|it| pick(ui, *it)).last().map(|it| it.map_or(Value::Unset, Value::Colour))
    });
    let fixed = widgets::checkbox(ui, STATIC.label, form.item.is_static).map(|change| Value::Flag(change.value));
    for (property, value) in [(MATERIAL, material.inner.flatten()), (COLOUR, colour.inner.flatten()), (STATIC, fixed)] {
        if value.is_some() {
            form.set(world, property, chosen(ui, value));
            Popup::close_all(ui.ctx());
        }
    }
}

/// Of those that no key runs: the selected ones, and those that turn or carry a selected body.
fn selected_motors(world: &mut World) -> Vec<Id> {
    let mut links = world.query::<(&Id, &Link)>();
    let selection = world.resource::<Selection>();
    let is_chosen = |id: Id, link: &Link| {
        let on = [link.a.body, link.b.body].into_iter().flatten().filter_map(|body| world.get::<Id>(body));
        on.map(|id| Subject::Body(*id)).chain([Subject::Link(id)]).any(|it| selection.0.contains(&it))
    };
    let motors = links.iter(world).filter(|(_, link)| actions::can_be_steered(link));
    motors.filter(|(id, link)| is_chosen(**id, link)).map(|(id, _)| *id).collect()
}

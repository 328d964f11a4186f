//! The side panel of a cloth scene.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};

use super::{
    obstacles,
    pointer::{self, PointerState},
    shortcuts::{GRAVITY, WIREFRAME},
    tool::Tool,
};
use crate::{
    edit::{
        Edits,
        cloth::{Pin, ResetCloth, TheCloth, UnpinAll},
    },
    physics::cloth::{ClothSettings, Fabric, Sheet},
    scene::cloth::{LoadedSettings, settings, wind},
    text::{Text, amount, fixed, t},
    ui::widgets::{self, Form, checkbox, readout, section, submit},
    view::cloth::{Colouring, Look},
};

pub(in crate::ui) fn panel(ui: &mut Ui, world: &mut World) {
    let Some(form) = &Form::of(world, TheCloth) else { return };
    tools(ui, world);
    selected_vertex(ui, world);
    section(ui, t!("section-motion"), true, |ui| motion(ui, world, form));
    section(ui, t!("section-appearance"), true, |ui| appearance(ui, world));
    section(ui, t!("section-fabric"), false, |ui| fabric(ui, world, form));
    section(ui, t!("section-wind"), false, |ui| form.rows(ui, world, wind::PROPERTIES[0]));
    section(ui, t!("section-obstacles"), false, |ui| obstacles::list(ui, world, form));
    section(ui, t!("section-sheet"), false, |ui| sheet(ui, world, form));
}

fn tools(ui: &mut Ui, world: &mut World) {
    let tool = &mut world.resource_mut::<PointerState>().into_inner().tool;
    ui.columns_const(|columns: &mut [Ui; 4]| {
        for (ui, option) in columns.iter_mut().zip(Tool::ALL) {
            let button = Button::new(option.name()).selected(*tool == option);
            if ui.add_sized([ui.available_width(), 26.0], button).on_hover_text(widgets::hint(&option.key())).clicked()
            {
                *tool = option;
            }
        }
    });
    widgets::note(ui, tool.advice());
}

fn selected_vertex(ui: &mut Ui, world: &mut World) {
    let Some((row, column)) = pointer::selected(world).next() else { return };
    let Some(&vertex) = Sheet::vertex(world, row, column) else { return };
    let reading = |value: f32, decimals| fixed(value.into(), decimals);
    section(ui, t!("section-selected-vertex"), true, |ui| {
        let [x, y, z] = vertex.position.to_array().map(|coordinate| reading(coordinate, 3));
        readout(ui, t!("vertex-place"), Text::list([row, column]));
        readout(ui, t!("vertex-position"), t!("vertex-coordinates", x, y, z));
        readout(ui, t!("body-speed"), amount(reading(vertex.velocity.length(), 3), "m/s"));
        readout(ui, t!("vertex-strain"), amount(reading(100.0 * Sheet::strain_at(world, &vertex), 2), "%"));
        readout(ui, t!("vertex-pin-force"), amount(reading(vertex.pin_force().length(), 3), "N"));
        submit(world, checkbox(ui, t!("vertex-pinned"), vertex.pinned), |pinned| Pin { row, column, pinned });
    });
}

fn motion(ui: &mut Ui, world: &mut World, form: &Form<TheCloth>) {
    form.row(ui, world, settings::DRIVEN);
    if form.item.driven {
        form.rows(ui, world, settings::DRIVE);
    }
    ui.scope(|ui| form.row(ui, world, settings::GRAVITY_ON)).response.on_hover_text(widgets::hint(&GRAVITY));
    form.rows(ui, world, settings::MOTION);
    form.row(ui, world, settings::CELLS);
    ui.horizontal_wrapped(|ui| presets(ui, world, &form.item));
}

fn presets(ui: &mut Ui, world: &mut World, present: &ClothSettings) {
    if ui.button(t!("cloth-plain")).on_hover_text(t!("cloth-plain-hint")).clicked() {
        let plain = ClothSettings { fabric: Fabric::IDEAL, classic_solver: true, ..present.clone() };
        world.resource_mut::<Edits>().push(ResetCloth(plain));
    }
    if ui.button(t!("cloth-reset")).on_hover_text(t!("cloth-reset-hint")).clicked() {
        let loaded = world.get_resource::<LoadedSettings>().cloned().unwrap_or_default();
        world.resource_mut::<Edits>().push(ResetCloth(loaded.0));
    }
}

fn appearance(ui: &mut Ui, world: &mut World) {
    let mut look = world.resource_mut::<Look>();
    ui.checkbox(&mut look.wireframe, t!("cloth-wireframe")).on_hover_text(widgets::hint(&WIREFRAME));
    let colourings = [
        (t!("colour-by-fabric"), Colouring::Fabric),
        (t!("colour-by-strain"), Colouring::Strain),
        (t!("colour-by-height"), Colouring::Height),
    ];
    let choose = |ui: &mut Ui| widgets::buttons(ui, colourings, |colouring| *colouring == look.colouring);
    if let Some(change) = widgets::row(ui, t!("cloth-colour-by"), choose) {
        look.colouring = change.value;
    }
}

fn fabric(ui: &mut Ui, world: &mut World, form: &Form<TheCloth>) {
    form.rows(ui, world, settings::FABRIC);
    widgets::note(ui, t!("cloth-compliance-note"));
    form.rows(ui, world, settings::COMPLIANCE);
    form.rows(ui, world, settings::FINISH);
}

fn sheet(ui: &mut Ui, world: &mut World, form: &Form<TheCloth>) {
    widgets::note(ui, t!("cloth-sheet-note"));
    form.rows(ui, world, settings::SHEET);
    let held: Vec3 = Sheet::vertices(world).map(|vertex| vertex.pin_force()).sum();
    readout(ui, t!("cloth-held-up"), amount(fixed(held.z.into(), 3), "N"));
    readout(ui, t!("cloth-weight"), amount(form.item.weight(), "N"));
    if ui.button(t!("cloth-unpin-all")).clicked() {
        world.resource_mut::<Edits>().push(UnpinAll);
    }
}

//! The side panel of a cloth scene.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::{
    controls::{Form, adjust, clicked, in_words},
    pointer::{self, PointerState},
    shortcuts::{GRAVITY, WIREFRAME},
    surroundings,
    tool::Tool,
};
use crate::{
    edit::{
        Edits,
        cloth::{Pin, UnpinAll},
    },
    physics::cloth::{ClothSettings, Fabric, Pattern, Pins, Sheet},
    scene::cloth::{LoadedSettings, rules},
    ui::widgets::{self, format_number},
    view::{
        cloth::{Colouring, Look},
        palette,
    },
};

/// A strain that cloth reaches under a firm pull, but not under its own weight.
const USUAL_TEAR_STRAIN: f64 = 0.25;

pub(in crate::ui) fn panel(ui: &mut Ui, world: &mut World) {
    let form = &mut Form { settings: world.resource::<ClothSettings>().clone(), world };
    tools(ui, form.world);
    selected_vertex(ui, form.world);
    widgets::section(ui, "Motion", true, |ui| motion(ui, form));
    widgets::section(ui, "Appearance", true, |ui| appearance(ui, form));
    widgets::section(ui, "Fabric", false, |ui| fabric(ui, form));
    widgets::section(ui, "Wind", false, |ui| surroundings::wind(ui, form));
    widgets::section(ui, "Obstacles", false, |ui| surroundings::obstacles(ui, form));
    widgets::section(ui, "Sheet and pins", false, |ui| sheet(ui, form));
}

fn tools(ui: &mut Ui, world: &mut World) {
    let tool = &mut world.resource_mut::<PointerState>().into_inner().tool;
    ui.columns_const(|columns: &mut [Ui; 4]| {
        for (ui, option) in columns.iter_mut().zip(Tool::ALL) {
            let button = bevy_egui::egui::Button::new(option.name()).selected(*tool == option);
            if ui.add_sized([ui.available_width(), 26.0], button).on_hover_text(widgets::hint(&option.key())).clicked()
            {
                *tool = option;
            }
        }
    });
    ui.label(RichText::new(tool.advice()).small().color(palette::MUTED));
}

fn selected_vertex(ui: &mut Ui, world: &mut World) {
    let Some((row, column)) = pointer::selected(world).next() else { return };
    let Some(&vertex) = Sheet::vertex(world, row, column) else { return };
    widgets::section(ui, "Selected vertex", true, |ui| {
        widgets::readout(ui, "Row, column", format!("{row}, {column}"));
        widgets::readout(
            ui,
            "Position",
            format!("{:.3}, {:.3}, {:.3} m", vertex.position.x, vertex.position.y, vertex.position.z),
        );
        widgets::readout(ui, "Speed", format!("{:.3} m/s", vertex.velocity.length()));
        widgets::readout(ui, "Strain", format!("{:.2} %", 100.0 * Sheet::strain_at(world, &vertex)));
        widgets::readout(ui, "Pin force", format!("{:.3} N", vertex.pin_force().length()));
        let mut pinned = vertex.pinned;
        if ui.checkbox(&mut pinned, "Pinned").changed() {
            world.resource_mut::<Edits>().push(Pin { row, column, pinned });
        }
    });
}

fn motion(ui: &mut Ui, form: &mut Form) {
    form.checkbox(ui, "Drive the centre", |it| Some(&mut it.driven));
    if form.settings.driven {
        form.slider(ui, "Amplitude", 0.0..=0.5, rules::AMPLITUDE, |it| Some(&mut it.amplitude));
        form.slider(ui, "Frequency", 0.0..=3.0, rules::FREQUENCY, |it| Some(&mut it.frequency));
    }
    form.edit(
        "Gravity",
        |it| Some(&mut it.gravity_on),
        |mut is_on| {
            ui.checkbox(&mut is_on, "Gravity on")
                .on_hover_text(widgets::hint(&GRAVITY))
                .changed()
                .then(|| clicked(ui, is_on))
        },
    );
    form.slider(ui, "Gravity", 0.0..=30.0, rules::GRAVITY, |it| Some(&mut it.gravity));
    form.slider(ui, "Damping", 0.0..=10.0, rules::DAMPING, |it| Some(&mut it.damping));
    form.edit(
        "Substeps",
        |it| Some(&mut it.substeps),
        |now| widgets::whole(ui, "Substeps", now, 1..=25, 1, rules::SUBSTEPS),
    );
    form.edit(
        "Iterations",
        |it| Some(&mut it.iterations),
        |now| widgets::whole(ui, "Iterations", now, 1..=20, 1, rules::ITERATIONS),
    );
    form.edit(
        "Cells",
        |it| Some(&mut it.layout.cells),
        |now| Some(widgets::whole(ui, "Cells", now as u32, 2..=128, 2, rules::CELLS)?.map(|cells| cells as usize)),
    );
    if ui.button("Reset parameters").on_hover_text("Back to the values that the scene was opened with").clicked() {
        let loaded = form.world.get_resource::<LoadedSettings>().cloned().unwrap_or_default();
        adjust(form.world, "Reset parameters", move |settings| *settings = loaded.0.clone());
    }
}

fn appearance(ui: &mut Ui, form: &mut Form) {
    let mut look = form.world.resource_mut::<Look>();
    ui.checkbox(&mut look.wireframe, "Wireframe").on_hover_text(widgets::hint(&WIREFRAME));
    widgets::row(ui, "Colour by", |ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        for colouring in [Colouring::Fabric, Colouring::Strain, Colouring::Height] {
            ui.selectable_value(&mut look.colouring, colouring, format!("{colouring:?}"));
        }
    });
}

fn fabric(ui: &mut Ui, form: &mut Form) {
    form.edit(
        "Fabric",
        |it| Some(&mut it.fabric),
        |now| {
            let mut chosen = now;
            ui.horizontal(|ui| {
                for (name, preset) in Fabric::NAMED {
                    ui.selectable_value(&mut chosen, *preset, in_words(name));
                }
            });
            (chosen != now).then(|| clicked(ui, chosen))
        },
    );
    form.log_slider(ui, "Mass", 0.01..=5.0, rules::DENSITY, |it| Some(&mut it.fabric.density));
    ui.label(RichText::new("Compliance is the inverse of stiffness; 0 gives plain PBD.").small().color(palette::MUTED));
    form.log_slider(ui, "Stretch", 0.0..=0.1, rules::COMPLIANCE, |it| Some(&mut it.fabric.stretch_compliance));
    form.log_slider(ui, "Shear", 0.0..=1.0, rules::COMPLIANCE, |it| Some(&mut it.fabric.shear_compliance));
    form.log_slider(ui, "Bend", 0.0..=1e6, rules::BEND_COMPLIANCE, |it| Some(&mut it.fabric.bend_compliance));
    form.switch(ui, "Tears", USUAL_TEAR_STRAIN, |it| Some(&mut it.tear_strain));
    form.log_slider(ui, "Tear strain", 0.02..=2.0, rules::TEAR_STRAIN, |it| it.tear_strain.as_mut());
    form.checkbox(ui, "Self-collision", |it| Some(&mut it.self_collision));
    form.choice(ui, "Pattern", Pattern::NAMED, |it| Some(&mut it.pattern));
}

fn sheet(ui: &mut Ui, form: &mut Form) {
    ui.label(RichText::new("A change here, or of the cells, hangs a new cloth.").small().color(palette::MUTED));
    form.number(ui, "Side", rules::SIZE, |it| Some(&mut it.layout.size));
    form.vector(ui, "Centre", rules::PLACE, |it| Some(&mut it.layout.centre));
    form.slider(ui, "Tilt", 0.0..=90.0, rules::TILT, |it| Some(&mut it.layout.tilt_deg));
    form.edit(
        "Pleats",
        |it| Some(&mut it.layout.pleats),
        |now| Some(widgets::whole(ui, "Pleats", now as u32, 0..=10, 1, rules::PLEATS)?.map(|pleats| pleats as usize)),
    );
    form.choice(ui, "Pins", Pins::NAMED, |it| Some(&mut it.layout.pins));
    let held: Vec3 = Sheet::vertices(form.world).map(|vertex| vertex.pin_force()).sum();
    widgets::readout(ui, "Pins hold up", format!("{held:.3} N", held = held.z));
    widgets::readout(ui, "Weight", format!("{} N", format_number(form.settings.weight())));
    if ui.button("Unpin all").clicked() {
        form.world.resource_mut::<Edits>().push(UnpinAll);
    }
}

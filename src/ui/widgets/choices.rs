//! Controls that choose one of a few things.

use bevy_egui::egui::{Button, Color32, ComboBox, FontId, TextFormat, Ui, WidgetText, text::LayoutJob};

use super::{
    change::{Change, chosen},
    layout::row,
};
use crate::{
    physics::bodies::{Material, Materials},
    scene::bodies::materials,
    text::{Phrase, t},
    view::{bodies::Look, palette},
};

/// Gravity at the surface, in m/s².
pub(crate) const PLACES: [(Phrase, f64); 3] =
    [(t!("place-earth"), 9.81), (t!("place-moon"), 1.62), (t!("place-mars"), 3.71)];

pub(crate) fn checkbox(ui: &mut Ui, label: Phrase, mut value: bool) -> Option<Change<bool>> {
    let is_changed = ui.checkbox(&mut value, label).changed();
    chosen(ui, is_changed.then_some(value))
}

/// A button for each option.
pub(crate) fn buttons<T>(
    ui: &mut Ui,
    options: impl IntoIterator<Item = (Phrase, T)>,
    is_current: impl Fn(&T) -> bool,
) -> Option<Change<T>> {
    let clicked = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        let click =
            |(label, option)| ui.add(Button::new(label).selected(is_current(&option))).clicked().then_some(option);
        options.into_iter().map(click).fold(None, Option::or)
    });
    chosen(ui, clicked.inner)
}

/// A row with a list that drops down.
pub(super) fn list<T: PartialEq, W: Into<WidgetText>>(
    ui: &mut Ui,
    label: Phrase,
    (name, current): (W, T),
    options: impl Iterator<Item = (W, T)>,
) -> Option<Change<T>> {
    let clicked = row(ui, label, |ui| {
        let list = ComboBox::from_id_salt("list").width(ui.available_width()).truncate().selected_text(name);
        list.show_ui(ui, |ui| {
            let click = |(name, option): (W, T)| {
                ui.selectable_label(option == current, name.into()).clicked().then_some(option)
            };
            options.map(click).fold(None, Option::or)
        })
    });
    chosen(ui, clicked.inner.flatten())
}

/// A material's name after a dot of its colour.
pub(crate) fn material_label(materials: &Materials, material: Material) -> LayoutJob {
    dotted(Look::of(material, false).colour, materials::label(materials, material).to_string())
}

fn dotted(colour: Color32, name: String) -> LayoutJob {
    let mut text = LayoutJob::default();
    for (part, colour) in [("● ", colour), (&name, palette::TEXT.now())] {
        text.append(part, 0.0, TextFormat::simple(FontId::proportional(14.0), colour));
    }
    text
}

pub(crate) fn material_choice(
    ui: &mut Ui,
    materials: &Materials,
    label: Phrase,
    current: Material,
) -> Option<Change<Material>> {
    let option = |material| (material_label(materials, material), material);
    list(ui, label, option(current), materials.iter().map(option))
}

/// Colours that colour-blind eyes tell apart too, and two greys.
const SWATCHES: [([u8; 3], Phrase); 9] = [
    ([230, 159, 0], t!("colour-orange")),
    ([86, 180, 233], t!("colour-sky")),
    ([0, 158, 115], t!("colour-green")),
    ([240, 228, 66], t!("colour-yellow")),
    ([0, 114, 178], t!("colour-blue")),
    ([213, 94, 0], t!("colour-red")),
    ([204, 121, 167], t!("colour-pink")),
    ([235, 235, 235], t!("colour-white")),
    ([128, 128, 128], t!("colour-grey")),
];

/// `None` is the usual colour. egui's picker would speak English only.
pub(crate) fn colours() -> impl Iterator<Item = Option<[u8; 3]>> {
    [None].into_iter().chain(SWATCHES.map(|(colour, _)| Some(colour)))
}

pub(crate) fn colour_label(colour: Option<[u8; 3]>) -> LayoutJob {
    let Some(colour @ [red, green, blue]) = colour else {
        return dotted(Color32::TRANSPARENT, t!("colour-usual").to_string());
    };
    let name = SWATCHES.iter().find(|(known, _)| *known == colour).map_or(t!("field-custom"), |(_, name)| *name);
    dotted(Color32::from_rgb(red, green, blue), name.to_string())
}

pub(super) fn colour_choice(ui: &mut Ui, label: Phrase, current: Option<[u8; 3]>) -> Option<Change<Option<[u8; 3]>>> {
    let option = |colour| (colour_label(colour), colour);
    list(ui, label, option(current), colours().map(option))
}

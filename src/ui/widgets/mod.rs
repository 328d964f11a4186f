//! The controls that every panel is made of.

mod change;
mod choices;
mod field;
mod form;
mod layout;
mod numbers;
mod words;

pub(crate) use change::{Change, chosen, gesture};
pub(crate) use choices::{PLACES, buttons, checkbox, colour_label, colours, material_choice, material_label};
pub(crate) use field::{field, offer_parameters};
pub(crate) use form::{Form, submit};
pub(crate) use layout::{button, hint, note, readout, reveal_focus, row, section, with_unit};
pub(crate) use numbers::{components, denoise, log_slider, number, slider};
pub(crate) use words::{focus_next_box, text_area, text_box};

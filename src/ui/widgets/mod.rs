//! The controls that every panel is made of.

mod change;
mod choices;
mod field;
mod form;
mod layout;
mod numbers;

pub(crate) use change::{chosen, gesture};
pub(crate) use choices::{PLACES, buttons, checkbox, material_choice, material_label, material_name};
pub(crate) use field::field;
pub(crate) use form::{Form, submit};
pub(crate) use layout::{button, hint, note, readout, row, section};
pub(crate) use numbers::{components, denoise, log_slider, number, slider};

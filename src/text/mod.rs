//! The words that a user reads, from the Fluent catalogues in `assets/locales`.
//!
//! Code names a message with [`t!`] and passes it on as a value. It becomes words only when it is displayed, in the
//! [`Language`] that is current then, so a notice on the screen follows a switch of the language.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "most words are the window's"))]

mod catalogue;
#[cfg(feature = "gui")]
mod egui;
mod licences;
mod message;
mod number;
mod prefix;
#[cfg(test)]
mod tests;
mod unit;
mod worded;

pub(crate) use catalogue::Language;
pub(crate) use licences::LICENCES;
pub(crate) use message::{Phrase, Text, t};
pub(crate) use number::{digits, fixed, number, parse_number, rounded_beside, vector};
pub(crate) use prefix::{parse_scaled, scaled, suitable_unit};
pub(crate) use unit::{amount, unit};
pub(crate) use worded::worded;

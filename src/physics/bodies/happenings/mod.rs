//! What is done to the components between the solver's legs: formulas are checked, events happen, links break and
//! sticky bodies are welded.

mod blame;
mod events;
mod means;
mod prepare;
mod settle;

pub use means::Means;
pub use prepare::{check_formulas, prepare, start_drives};
pub use settle::settle_leg;

//! What the tables of quantities are made of. Formulas read the rigid bodies' tables while they run, so those stand in
//! `bodies/quantities`, and the others in `measure/quantity`.

#![cfg_attr(not(feature = "gui"), allow(dead_code, reason = "a row says how the window shows it"))]

pub(crate) mod common;
pub(crate) mod row;

//! A mechanics laboratory: 2D rigid bodies, a two-engine spaceship and 3D cloth, as Bevy plugins in SI units.
//!
//! Imports point one way: `ui → view → measure → edit → scene → physics → formula`. Only `ui`, `cli` and `page`
//! use `platform`.

#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "a page has no command line"))]
#![cfg_attr(test, allow(clippy::disallowed_methods, reason = "theory may use the system's functions"))]

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
mod edit;
mod formula;
mod math;
mod measure;
#[cfg(all(target_family = "wasm", feature = "gui"))]
mod page;
pub mod physics;
mod platform;
pub mod scene;
mod text;
#[cfg(feature = "gui")]
#[allow(clippy::disallowed_methods, reason = "no result depends on how things are drawn")]
mod ui;
#[cfg(feature = "gui")]
#[allow(clippy::disallowed_methods, reason = "no result depends on how things are drawn")]
mod view;

#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct ArchitectureExample;

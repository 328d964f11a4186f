//! A mechanics laboratory: 2D rigid bodies, a two-engine spaceship and 3D cloth, as Bevy plugins in SI units.
//!
//! Imports point one way: `ui → view → measure → edit → scene → physics → formula`. Only `ui` and `cli` use
//! `platform`.

#[doc(hidden)]
pub mod cli;
mod edit;
mod formula;
mod measure;
pub mod physics;
mod platform;
pub mod scene;
mod text;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "gui")]
mod view;

#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct ArchitectureExample;

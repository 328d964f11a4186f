//! A mechanics laboratory: 2D rigid bodies, a two-engine spaceship and 3D cloth, as Bevy plugins in SI units.
//!
//! Imports point one way: `ui → view → record → scene → physics`.

#[doc(hidden)]
pub mod cli;
pub mod physics;
mod record;
pub mod scene;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "gui")]
mod view;

#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct ArchitectureExample;

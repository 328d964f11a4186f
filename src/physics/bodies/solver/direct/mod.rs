//! The direct solver: a small island's links, contacts and impacts are solved together and exactly, in `f64`.
//!
//! `advance.rs` is the place to start.

mod advance;
mod anderson;
mod blows;
mod correction;
mod equations;
mod events;
mod factors;
mod frame;
mod friction;
mod give;
mod grouping;
mod hubs;
mod impact;
mod island;
mod midpoint;
mod ordering;
mod pace;
mod pair;
mod rigour;
mod rows;
mod scale;
mod set;
mod structures;
mod substep;
mod touch;
mod tracks;
mod trains;

pub use blows::Watch;
pub use grouping::MOST_DIRECT;
pub use pair::Exchange;
pub use set::SmallIslands;
pub use structures::Structures;
pub use substep::Surroundings;

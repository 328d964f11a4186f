//! Where two shapes touch, or how far apart they are.

mod aabb;
mod hull;
mod manifold;

pub use aabb::Aabb;
pub use hull::{Hull, Placed, unrotate};
pub use manifold::Manifold;

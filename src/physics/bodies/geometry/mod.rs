//! Where two shapes touch, or how far apart they are.

mod aabb;
mod caliper;
mod curve;
mod foothold;
mod hull;
mod manifold;
mod piece;
mod spline;
mod submerged;
mod tracing;

pub use aabb::Aabb;
pub use curve::Curve;
pub use foothold::Foothold;
pub use hull::{Hull, Placed, unrotate};
pub use manifold::Manifold;
pub use piece::discrete_gradient;
pub use spline::Spline;
pub use submerged::submerged;
pub use tracing::{TracingError, trace};

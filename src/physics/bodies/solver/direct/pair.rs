//! Two bodies of a small island that may touch, and what their contact remembers.

use crate::physics::bodies::{material::Surface, solver::contacts::WarmStart};

#[derive(Clone, Copy)]
pub struct Pair {
    /// In the order of `Store::ordered`.
    pub slots: [u32; 2],
    pub keys: [u32; 2],
    /// As members of the island, where a static body is the world.
    pub members: [usize; 2],
    pub surface: Surface,
    /// What tolerances are fractions of.
    pub size: f64,
    pub forces: ContactForces,
}

/// The latest forces in N, and the torque against rolling in N·m. The next solve starts from them.
#[derive(Clone, Copy, Default)]
pub struct ContactForces {
    pub normal: [f64; 2],
    pub friction: f64,
    pub rolling: f64,
}

impl ContactForces {
    /// The same forces with the bodies' roles exchanged.
    pub fn flipped_if(self, flipped: bool) -> Self {
        let Self { normal: [left, right], friction, rolling } = self;
        if flipped { Self { normal: [right, left], friction, rolling: -rolling } } else { self }
    }

    /// From the impulses of a substep of length `h`.
    pub fn of(warm: WarmStart, h: f64) -> Self {
        let force = |impulse: f32| f64::from(impulse) / h;
        Self { normal: warm.normal.map(force), friction: force(warm.friction), rolling: force(warm.rolling) }
    }

    pub fn warm_start(self, h: f64) -> WarmStart {
        let impulse = |force: f64| (force * h) as f32;
        WarmStart {
            normal: self.normal.map(impulse),
            friction: impulse(self.friction),
            rolling: impulse(self.rolling),
            resting: self.normal.map(|force| force > 0.0),
        }
    }
}

//! Two bodies of a small island that may touch, and what their contact remembers.

use bevy::math::DVec2;

use crate::physics::bodies::{
    geometry::Foothold,
    material::Surface,
    solver::{contacts::WarmStart, surfaces::Surfaces},
    store::Store,
};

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
    /// The sum of their inverse masses if either is linked, and otherwise zero.
    pub linked_mobility: f64,
    /// See `Store::belt_speed`.
    pub belt_speed: f64,
    pub forces: ContactForces,
    /// The same, smoothed over a quarter of a substep. A slow landing in a very short interval takes a very large force, which
    /// would throw a tower into the air if the passes started from it.
    pub lasting: ContactForces,
    /// The impulses of the normal force and of friction on the second body, until they are noted down.
    pub impulses: [DVec2; 2],
    /// The two pass through each other for now.
    pub is_off: bool,
    /// The first is a track, and this is one place where the second may touch it.
    pub on_track: Option<OnTrack>,
}

#[derive(Clone, Copy)]
pub struct OnTrack {
    /// Its place among the solver's tracks.
    pub track: usize,
    pub foothold: Foothold,
    pub gap: f64,
    /// This is the stretch that the body runs along.
    pub is_ridden: bool,
}

/// The impulses of the normal force and of friction that the first of two keys gave the second.
pub type Exchange = ([u32; 2], [DVec2; 2]);

impl Pair {
    pub fn new(slots: [u32; 2], members: [usize; 2], store: &Store, surfaces: &Surfaces) -> Self {
        let [a, b] = slots.map(|slot| &store.properties[slot as usize]);
        Self {
            slots,
            keys: [a.key, b.key],
            members,
            surface: surfaces.between(a.material, b.material),
            size: a.size.min(b.size),
            linked_mobility: if a.is_linked || b.is_linked { a.inverse_mass + b.inverse_mass } else { 0.0 },
            belt_speed: Store::belt_speed(&store.belts, slots),
            forces: ContactForces::default(),
            lasting: ContactForces::default(),
            impulses: [DVec2::ZERO; 2],
            is_off: false,
            on_track: None,
        }
    }

    pub fn is_loaded(&self) -> bool {
        self.forces.normal != [0.0; 2]
    }

    /// What the iterating solver starts from, in a substep of length `h`. A jammed linkage may press on itself with any
    /// force, which that solver could not take back in time. It gets no more than would part the two by their size.
    pub fn handed_over(&self, h: f64) -> WarmStart {
        let parting = (self.forces.normal[0] + self.forces.normal[1]) * self.linked_mobility * h * h;
        self.forces.warm_start(h / (parting / self.size).max(1.0))
    }

    /// That solver counts half the heat between two discs only in the next substep. This is that half, for a pair that it hands over
    /// with the impulses `warm`.
    pub fn unbooked_heat(&self, warm: WarmStart, store: &Store) -> f64 {
        let slots = self.slots.map(|slot| slot as usize);
        if self.surface.restitution == 1.0 || slots.iter().any(|slot| store.properties[*slot].hull.is_some()) {
            return 0.0;
        }
        let [a, b] = slots.map(|slot| &store.motions[slot]);
        f64::from(warm.load()) * (b.position - a.position).normalize_or_zero().dot(a.velocity - b.velocity) / 2.0
    }

    pub fn take_exchange(&mut self) -> Option<Exchange> {
        Some((self.keys, std::mem::take(&mut self.impulses))).filter(|(_, impulses)| *impulses != [DVec2::ZERO; 2])
    }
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

    pub fn lerp(self, other: Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from * (1.0 - share) + to * share;
        Self {
            normal: [0, 1].map(|point| mix(self.normal[point], other.normal[point])),
            friction: mix(self.friction, other.friction),
            rolling: mix(self.rolling, other.rolling),
        }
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
            overloads: 0,
        }
    }
}

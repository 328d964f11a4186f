//! The [`Grab`]: a critically damped spring from a point of a body to the pointer.

use bevy::{
    ecs::system::SystemParamItem,
    math::{DMat2, DVec2},
    prelude::*,
};

use super::{
    force::Force,
    target::{Target, Targets},
};
use crate::{
    math,
    physics::{
        Id,
        bodies::{
            body::{Body, Static},
            settings::{Environment, Grab},
            store::Store,
        },
    },
};

// The seconds here are those of play, so that the hand feels the same at any scale.
/// The spring has this angular frequency, in rad/s, whatever the mass.
const FREQUENCY: f64 = 20.0;
/// The most that it accelerates a body, in m/s², so that it cannot crush what is in the way.
const STRONGEST: f64 = 400.0;
/// The rate at which a held body's spin dies away, in 1/s.
const SPIN_DAMPING: f64 = 4.0;

#[derive(Clone, Default)]
pub struct GrabSpring(Option<HeldBody>);

#[derive(Clone, Copy)]
struct HeldBody {
    key: u32,
    slot: usize,
    at: DVec2,
    towards: DVec2,
    /// The unit of time, in s.
    second: f64,
}

impl Force for GrabSpring {
    type Input = (Res<'static, Grab>, Query<'static, 'static, &'static Id, (With<Body>, Without<Static>)>);

    fn gather(&mut self, (grab, ids): SystemParamItem<Self::Input>, store: &mut Store) -> bool {
        self.0 = grab.0.filter(|grip| grip.at.is_finite() && grip.target.is_finite()).and_then(|grip| {
            let key = ids.get(grip.body).ok()?.number();
            let [at, towards] = [grip.at, grip.target].map(|point| point / store.units.length);
            Some(HeldBody { key, slot: store.slot_of(key)?, at, towards, second: store.units.time })
        });
        store.wake(self.0.iter().map(|held| held.slot))
    }

    fn bind(&mut self, store: &Store, _: &Environment) {
        self.0 = self.0.and_then(|held| Some(HeldBody { slot: store.slot_of(held.key)?, ..held }));
    }

    fn act_on_some(&self, bodies: &mut Targets) {
        if let Some(held) = self.0 {
            bodies.act_on(held.slot, |body| held.pull(body));
        }
    }
}

impl HeldBody {
    fn pull(self, body: &mut Target) {
        let (h, properties) = (body.time.h, body.properties);
        let middle = body.motion.coasted(h / 2.0);
        let arm = math::unit_vector(middle.angle).rotate(self.at);
        let point = middle.position + arm;
        let pace = self.second / body.time.time_scale();
        let frequency = FREQUENCY * pace;
        let acceleration = frequency * (frequency * (self.towards - point) - 2.0 * middle.velocity_at(point));

        // The impulse that gives the held point that acceleration, though the body turns as well.
        let lever = arm.perp() * properties.inverse_inertia;
        let mobility = DMat2::IDENTITY * properties.inverse_mass + DMat2::from_cols(lever * -arm.y, lever * arm.x);
        let impulse = mobility.inverse() * acceleration.clamp_length_max(STRONGEST * pace * pace) * h;
        let spin_change = lever.dot(impulse) - SPIN_DAMPING * pace * middle.spin * h;
        body.add(impulse, (impulse * properties.inverse_mass).extend(spin_change));
        body.keep_awake();
    }
}

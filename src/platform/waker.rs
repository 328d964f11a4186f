//! Wakes the window.

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

/// Gives a resting window a frame, from any thread.
#[derive(Clone)]
pub(crate) struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl Waker {
    pub(crate) fn of(world: &World) -> Self {
        Self(world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()))
    }

    pub(crate) fn wake(&self) {
        // This fails only once the window has closed.
        self.0.iter().for_each(|proxy| _ = proxy.send_event(WinitUserEvent::WakeUp));
    }
}

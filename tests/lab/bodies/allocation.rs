//! A steady step allocates nothing.
#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use physics_lab::physics::{
    Compute,
    bodies::{AddForceLaw, Course, Drive},
};

use super::{force_laws::Well, *};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_step_allocates_nothing() {
    let mut gas = Lab::heap(10, 200, 1.0);
    gas.properties().friction = 0.0;
    let bob = gas.add(block(0.2, 0.1, 0.4, 4.0));
    gas.hang(LinkKind::Rod { length: 0.3 }, bob, v(0.7, 4.0));
    gas.app.add_force_law(Well { stiffness: 0.1 });
    let mut shaken = Lab::heap(10, 200, 0.3);
    let tray = shaken.add(block(2.0, 0.2, 0.7, -0.09));
    let tray = *shaken.world().get::<physics::Id>(tray).unwrap();
    shaken.world().spawn(Drive::new(tray, [Course::Held, Course::Velocity("0.02*sin(9*t)".into()), Course::Held]));
    for mut lab in [gas, Lab::heap(10, 200, 0.3), shaken] {
        lab.world().insert_resource(Compute::with_threads(1));
        // Long enough for every buffer to have reached its largest size.
        lab.run(20.0);
        let before = ALLOCATIONS.get();
        lab.run(1.0);
        assert_eq!(ALLOCATIONS.get() - before, 0);
    }
}

#[test]
fn formulas_tracks_and_fields_allocate_nothing() {
    for name in ["loop", "resonance", "lift", "floating", "kepler", "rutherford", "brachistochrone"] {
        let mut app = physics::headless_app();
        physics_lab::scene::Scene::load(name).unwrap().spawn(app.world_mut());
        (0..1200).for_each(|_| physics::step(app.world_mut()));
        let before = ALLOCATIONS.get();
        (0..120).for_each(|_| physics::step(app.world_mut()));
        assert_eq!(ALLOCATIONS.get() - before, 0, "{name}");
    }
}

//! The same run, bit for bit, on any processor and after a rewind or a save.

use physics_lab::physics::{Compute, Snapshot, cloth::Stroke};

use super::*;

/// Uses every feature at once.
fn busy() -> Lab {
    let mut lab = Lab::new(&[
        "cells = 26; size = 1.3; centre = [0, 0, 0.3]; tilt_deg = 20; pleats = 2; pins = 'top_corners'; gravity_on = true",
        "fabric = 'silk'; density = 0.3; tear_strain = 0.1; self_collision = true; frequency = 1.7; pattern = 'checks'",
        "[wind]; velocity = [2, -1, 0.5]; gusts = 0.6; seed = 9",
        "[[obstacle]]; kind = 'box'; centre = [0.3, -0.4, 0]; size = [0.3, 0.3, 0.2]",
        "[[obstacle]]; kind = 'sphere'; centre = [-0.3, -0.3, 0]; radius = 0.15",
        FLOOR,
    ]);
    Stroke::new(Vec3::Z * 3.0, Vec3::new(-1.0, 0.1, 0.3), Vec3::new(-0.2, 0.2, 0.3)).cut(lab.world());
    lab.vertex(3, 20).pinned = true;
    lab
}

/// It holds every number exactly.
fn saved(lab: &mut Lab) -> String {
    Scene::capture(lab.world()).to_text()
}

#[test]
fn neither_vector_width_nor_threads_change_a_bit() {
    for start in [
        busy,
        || Lab::new(&["cells = 26; gravity_on = true"]),
        || Lab::new(&["cells = 66; gravity_on = true; fabric = 'cotton'"]),
    ] {
        let run_on = |compute: Compute| {
            let mut lab = start();
            lab.world().insert_resource(compute);
            saved(lab.run(0.7))
        };
        assert!(run_on(Compute::with_threads(4)) == run_on(Compute::with_threads(1).with_baseline_simd()));
    }
}

#[test]
fn a_saved_run_continues_exactly() {
    let mut lab = busy();
    assert!(saved(&mut Lab::with(&Scene::parse(&saved(&mut lab)).unwrap())) == saved(&mut lab));
    lab.run(0.4).settings().amplitude = 0.05;
    let text = saved(lab.step());
    let mut resumed = Lab::with(&Scene::parse(&text).unwrap());
    assert!(saved(&mut resumed) == text);
    assert!(saved(resumed.run(0.5)) == saved(lab.run(0.5)));
}

#[test]
fn a_restored_snapshot_repeats_its_run() {
    let mut lab = busy();
    let snapshot = Snapshot::capture(lab.run(0.3).world());
    let expected = saved(lab.run(0.4));
    snapshot.restore(lab.world());
    assert!(saved(lab.run(0.4)) == expected);
    lab.settings().layout.cells = 4;
    assert_eq!(lab.step().vertices().len(), 25);
    snapshot.restore(lab.world());
    assert!(saved(lab.run(0.4)) == expected);
}

#[test]
fn a_vertex_that_is_not_finite_is_named_and_harms_no_other() {
    let mut lab = Lab::new(&["cells = 8"]);
    let snapshot = Snapshot::capture(lab.run(0.1).world());
    lab.vertex(2, 5).velocity.y = f32::NAN;
    physics::step(lab.world());
    assert!(lab.world().resource::<Fault>().0.as_ref().unwrap().contains("row 2, column 5"));
    assert!(lab.positions().iter().all(|position| position.is_finite()));
    snapshot.restore(lab.world());
    assert!(lab.run(0.1).top_speed() < 10.0);
}

#[test]
fn a_bad_value_is_refused_with_its_key_and_a_remedy() {
    for (lines, key, remedy) in [
        ("cells = 33", "cloth.cells", "use 32 or 34"),
        ("cells = 7.5", "cloth.cells", "use 6 or 8"),
        ("cells = 1000", "cloth.cells", "from 2 to 512"),
        ("density = 0", "cloth.density", "kg/m²"),
        ("fabric = 'coton'", "cloth.fabric", "cotton"),
        ("[[obstacle]]; kind = 'sphere'; centre = [0, 0, 0]", "obstacle.1.radius", "radius = 0.5"),
        ("[[obstacle]]; kind = 'floor'; radius = 1", "obstacle.1.radius", "unknown key"),
        ("cells = 4; [state]; pinned = [[0, 5]]", "state.pinned", "from 0 to 4"),
        ("cells = 4; [state]; removed_triangles = [-1]", "state.removed_triangles", "from 0 to 31"),
        ("cells = 4; [state]; positions = [[0, 0, 0]]", "state.positions", "25 vertices"),
    ] {
        let message = Scene::parse(&scene_text(&[lines])).err().expect(lines).to_string();
        assert!(message.contains(key) && message.contains(remedy), "{message}");
    }
}

#[test]
fn a_second_cloth_replaces_the_first_and_a_stray_vertex_changes_nothing() {
    let [mut plain, mut crowded] = [(); 2].map(|()| Lab::new(&[HANGING, "cells = 8"]));
    let settings = crowded.settings().clone();
    physics::cloth::spawn(crowded.world(), settings);
    let world = crowded.world();
    assert_eq!(world.query::<&ClothVertex>().iter(world).count(), 81);

    // With one vertex gone, the stray also makes the count look whole.
    let stray = world.spawn(ClothVertex::default()).id();
    for lab in [&mut plain, &mut crowded] {
        let gone = lab.sheet().entity(3, 3).unwrap();
        lab.world().despawn(gone);
    }
    assert!(saved(crowded.run(0.5)) == saved(plain.run(0.5)));
    Snapshot::capture(crowded.world()).restore(crowded.world());
    assert_eq!(crowded.world().get::<ClothVertex>(stray), Some(&ClothVertex::default()));
}

//! The ship's part of a scene file.

use physics_lab::{physics::ship::Progress, scene::Scene};

use super::{Lab, file};

#[test]
fn a_saved_flight_goes_on_as_if_it_had_not_stopped() {
    let ship = "[ship]\nbase = 9\ninertia = 'Plate'\nfuel = 80\nexhaust_velocity = 2e3\nthrottle = [0.1, 0.1]\n\
                assist = 'hold_heading'\nheading_deg = 3\n[[burn]]\nfrom = 1.001\nto = 2.7\nleft = 900\n";
    for rest in [
        "[[gate]]\nposts = [[-50, 1], [50, 1]]\n[[gate]]\nposts = [[-50, 20], [50, 20]]",
        "[world]\ngravity = [0, -30]\n[pad]\nposition = [0, -9]\nwidth = 30\nmax_tilt_deg = 5",
        "[planet]\nposition = [0, -900]\nradius = 100\nmu = 1e6\n[orbit]\nlowest = 200\nhighest = 2000",
    ] {
        let mut original = Lab::new(&[ship, rest].concat());
        original.run(2.0);
        let text = Scene::capture(original.0.world_mut()).to_text();
        let mut loaded = Lab::of(&Scene::parse(&text).unwrap());
        assert_eq!(Scene::capture(loaded.0.world_mut()).to_text(), text);
        assert_eq!(loaded.run(3.0), original.run(3.0));
        assert_eq!(loaded.0.world().resource::<Progress>(), original.0.world().resource::<Progress>());
    }
}

#[test]
fn a_mistake_is_named_with_its_key_and_remedy() {
    for (tables, key, remedy) in [
        ("ship.mass = 0", "ship.mass", "must be"),
        ("ship.base = -1", "ship.base", "must be"),
        ("ship.fuel = 5", "ship.exhaust_velocity", "add a line"),
        ("ship.inertia = 'plat'", "ship.inertia", "plate"),
        ("ship.heading = 1", "ship.assist", "hold_heading"),
        ("burn = [{ from = 2, to = 1 }]", "burn.1.to", "end later"),
        ("burn = [{ to = 1, left = -1 }]", "burn.1.left", "must be"),
        ("burn = [{ to = 1, right = 20001 }]", "burn.1.right", "max_thrust"),
        ("gate = [{ posts = [[1, 1], [1, 1]] }]", "gate.1.posts", "different"),
        ("orbit = { lowest = 1, highest = 2 }", "orbit", "planet"),
        ("gate = [{ posts = [[0, 1], [1, 1]] }]\n[pad]", "pad", "only one"),
    ] {
        let message = Scene::parse(&file(tables)).err().expect(tables).to_string();
        assert!(message.contains(key) && message.contains(remedy), "{tables}: {message}");
    }
}

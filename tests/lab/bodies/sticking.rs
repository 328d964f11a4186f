//! Sticky bodies are welded once, whatever they meet.

use physics_lab::physics::bodies::{Track, TrackShape};

use super::*;

fn clay() -> Lab {
    let mut lab = Lab::new(0.3, 0.5);
    lab.properties().sticky = true;
    lab
}

fn welds(lab: &mut Lab) -> usize {
    lab.world().query::<&Link>().iter(lab.app.world()).count()
}

#[test]
fn a_ball_gets_one_weld_to_a_wall_a_track_or_a_static_body() {
    let (walled, floored) = (clay().with_walls(4.0, 4.0), clay().with_floor());
    let mut tracked = clay();
    tracked.world().spawn(Track::new(TrackShape::Points(vec![v(0.0, 0.3), v(2.0, 0.0), v(4.0, 0.3)])));
    for mut lab in [walled, tracked, floored] {
        let thrown = lab.add(ball(0.1, 1.0, 1.0).with_velocity(v(2.0, 0.0)));
        lab.run(2.0);
        assert_eq!(welds(&mut lab), 1);
        assert_within("speed, m/s", lab.fastest(), 1e-9);
        assert_within("the weld's force against the weight", lab.forces(thrown).link.y / G - 1.0, 1e-9);
    }
}

#[test]
fn a_heap_between_walls_needs_no_more_welds_once_it_lies() {
    for count in [15, 300] {
        let mut lab = Lab::heap(30.min(count / 3), count, 0.3);
        lab.properties().sticky = true;
        lab.run(1.5);
        let made = welds(&mut lab);
        lab.run(0.5);
        assert_eq!(welds(&mut lab), made);
        assert!((count..count + count / 10).contains(&made), "{made} welds for {count} balls");
    }
}

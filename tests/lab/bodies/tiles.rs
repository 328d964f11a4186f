//! Scenes that are cut into tiles, and whose work threads share.

use super::*;

#[test]
fn no_seam_of_a_heap_of_eight_tiles_lets_balls_through() {
    let mut lab = Lab::heap(200, 6400, 0.3).with_preset(Preset::Fast);
    lab.run(1.2);
    let radius = |body: &Body| (body.shape.area() / std::f64::consts::PI).sqrt();
    let mut balls: Vec<_> = lab.bodies().iter().map(|body| (body.position, radius(body))).collect();
    balls.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    // From the positions, since the solver would not know of a pair that it has lost.
    let depths = balls.iter().enumerate().flat_map(|(index, (left, own))| {
        let near = balls[index + 1..].iter().take_while(|(right, _)| right.x - left.x < 0.12);
        near.map(move |(right, other)| own + other - left.distance(*right))
    });
    let depths: Vec<f64> = depths.filter(|depth| *depth > 0.0).collect();
    assert!(depths.len() > 6400, "{} pairs touch", depths.len());
    assert_within("deepest overlap, m", largest(depths), 0.015);
}

#[test]
fn linkages_in_a_hail_of_balls_move_and_pull_alike_on_any_threads() {
    let [one, others @ ..] = [1, 2, 3].map(|threads| {
        let (mut lab, mut links) = (Lab::new(0.2, 0.5), Vec::new());
        lab.world().insert_resource(Compute::with_threads(threads));
        for row in 0..50 {
            let (start, mut last) = (v(5.0 * f64::from(row), 0.0), None);
            for at in (1..=12).map(|place| start + v(0.2 * f64::from(place), 0.0)) {
                let bead = lab.add(ball(0.08, at.x, at.y));
                lab.add(ball(0.05, at.x + 0.03, 0.2).with_velocity(v(0.0, -2.0)));
                links.push(match last.replace(bead) {
                    None => lab.hinge(bead, None, start),
                    Some(last) if row % 2 == 0 => lab.hinge(bead, Some(last), at - v(0.1, 0.0)),
                    Some(last) => lab.join(LinkKind::Rod { length: 0.2 }, bead, last),
                });
            }
        }
        lab.run(0.4);
        (lab.bodies(), links.into_iter().map(|link| lab.state(link)).collect::<Vec<_>>())
    });
    assert!(one.1.iter().all(|state| state.tension != 0.0));
    assert!(others.iter().all(|other| *other == one));
}

#[test]
fn no_load_drives_a_ball_into_the_floor_even_from_across_a_seam() {
    // Heavy balls lie in the hollows of a row of light ones, and so the cut must part a heavy one from its support.
    let mut lab = Lab::new(0.0, 0.5).with_walls(60.0, 1.0).with_preset(Preset::Fast);
    let place = |at: u32| 0.05 + 0.1 * f64::from(at);
    let light: Vec<_> = (0..600).map(|at| lab.add(ball(0.05, place(at), 0.05).with_mass(1.0))).collect();
    let heavy = |at| ball(0.05, place(at) + 0.05, 0.14).with_mass(100.0);
    (0..599).for_each(|at| _ = lab.add(heavy(at)));
    let deepest =
        lab.worst(0.3, |lab, _| largest(light.iter().map(|ball| (0.05 - lab.body(*ball).position.y).max(0.0))));
    // Twice the overlap that is left alone.
    assert_within("depth in the floor, m", deepest, 1e-4);
}

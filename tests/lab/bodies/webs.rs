//! Large webs of rods and ropes.

use super::*;

impl Lab {
    /// A tilted square of knots, with a rod along each side and each diagonal of every cell. Returns its lowest corner.
    fn lattice(&mut self, side: usize, corner: DVec2) -> Entity {
        let place = |index: usize| corner + v(0.2, 0.03).rotate(v((index % side) as f64, (index / side) as f64));
        let knots: Vec<_> = (0..side * side).map(place).map(|at| self.add(ball(0.07, at.x, at.y))).collect();
        for index in 0..side * side {
            let others = [index + 1, index + side - 1, index + side, index + side + 1];
            for other in others.into_iter().filter(|other| *other < side * side) {
                let length = place(index).distance(place(other));
                if length < 0.3 {
                    self.join(LinkKind::Rod { length }, knots[index], knots[other]);
                }
            }
        }
        knots[0]
    }
}

#[test]
fn a_braced_lattice_lands_as_one_body() {
    let mut lab = Lab::new(0.1, 0.5).with_floor().with_preset(Preset::Fast);
    lab.lattice(16, v(0.0, 0.5));
    let stretch = |link: &Link, state: &LinkState| match link.kind {
        LinkKind::Rod { length } => (state.length / length - 1.0).abs(),
        _ => f64::NAN,
    };
    let worst = lab.worst(1.0, |lab, _| {
        largest(lab.world().query::<(&Link, &LinkState)>().iter(lab.app.world()).map(|(a, b)| stretch(a, b)))
    });
    let books = lab.solver().energy_books();
    assert_as_published("Braced lattice of 256 knots landing at `fast`", "stretch", worst);
    assert_as_published(
        "Braced lattice of 256 knots landing at `fast`",
        "imbalance against heat",
        books.imbalance / books.heat,
    );
}

#[test]
fn a_web_that_is_solved_link_by_link_calms_down_after_a_kick() {
    let mut lab = Lab::new(0.0, 0.0).weightless().with_preset(Preset::Fast);
    let corner = lab.lattice(32, DVec2::ZERO);
    lab.edit(corner).velocity = v(1.0, 0.5);
    let start = lab.energy();
    lab.run(1.0);
    assert_within("energy against that of the kick", lab.energy() / start, 0.05);
}

#[test]
fn a_hammock_of_ropes_gets_no_energy_from_its_load() {
    let mut lab = Lab::new(0.2, 0.5).with_preset(Preset::Fast);
    let place = |at: u32| v(0.2 * f64::from(at), -0.8 * (std::f64::consts::PI * f64::from(at) / 41.0).sin());
    let rope = |at: u32| LinkKind::Rope { length: place(at).distance(place(at + 1)) };
    let knots: Vec<_> = (1..=40).map(place).map(|at| lab.add(ball(0.09, at.x, at.y).with_mass(0.5))).collect();
    (1..).zip(knots.windows(2)).for_each(|(at, ends)| _ = lab.join(rope(at), ends[0], ends[1]));
    lab.hang(rope(0), knots[0], place(0));
    lab.hang(rope(40), knots[39], place(41));
    let grain = |at: u32| ball(0.05, 1.0 + 0.12 * f64::from(at % 50), 0.3 + 0.12 * f64::from(at / 50)).with_mass(0.3);
    (0..150).for_each(|at| _ = lab.add(grain(at)));
    lab.run(2.0);
    let books = lab.solver().energy_books();
    assert_as_published(
        "150 balls poured on 41 ropes at `fast`",
        "imbalance against heat",
        books.imbalance / books.heat,
    );
}

#[test]
fn the_heat_of_a_line_of_ropes_that_rings_never_falls() {
    let mut lab = Lab::new(0.0, 0.0);
    let rope = || LinkKind::Rope { length: 0.2 };
    let knots: Vec<_> = (1..200).map(|at| lab.add(ball(0.03, 0.2 * f64::from(at), 0.0))).collect();
    knots.windows(2).for_each(|ends| _ = lab.join(rope(), ends[0], ends[1]));
    lab.hang(rope(), knots[0], DVec2::ZERO);
    lab.hang(rope(), knots[198], v(40.0, 0.0));
    let mut highest = 0.0_f64;
    let fall = lab.worst(2.0, |lab, _| {
        let heat = lab.solver().energy_books().heat;
        highest = highest.max(heat);
        highest - heat
    });
    assert_within("fall of the heat, J", fall, 1e-9);
}

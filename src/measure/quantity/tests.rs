//! Scripts and scene files rely on these names and on their order.

use super::{parameters, plotted, plotted_values};
use crate::{
    edit::tests::Lab,
    measure::table::{Dialect, Sampler},
    scene::{Scene, prediction::Subject},
};

const VERTEX: Subject = Subject::Vertex { row: 1, column: 2 };

fn open(scene: &str) -> Lab {
    Lab::new(&Scene::load(scene).unwrap())
}

fn keys(lab: &mut Lab, subject: Subject) -> Vec<String> {
    plotted(lab.world(), subject).iter().map(|quantity| quantity.key.to_owned()).collect()
}

/// Without the owner in front.
fn names(lab: &mut Lab, subject: Subject) -> Vec<String> {
    parameters(lab.world(), subject).iter().map(|it| it.name.rsplit('.').next().unwrap().to_owned()).collect()
}

/// Every word that a page sets as code.
fn code_in(page: &str) -> Vec<&str> {
    let spans = page.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2));
    spans.flat_map(|span| span.split([' ', '.'])).collect()
}

#[test]
fn the_released_quantities_keep_their_keys_and_their_order() {
    let (mut bodies, mut ship, mut cloth) = (Lab::box_of_balls(), open("ship"), open("cloth"));
    let (ball, rope) = (bodies.subject("ball"), Subject::Link(bodies.id("rope").unwrap()));
    for (mut offered, released) in [
        (
            keys(&mut bodies, ball),
            "y x vx vy speed ax ay acceleration angle spin alpha fx fy normal friction link applied drag energy \
             kinetic rotational potential px py angular_momentum",
        ),
        (keys(&mut bodies, rope), "tension length angle elastic torque"),
        (keys(&mut bodies, Subject::Total), "energy kinetic rotational potential elastic px py angular_momentum"),
        (
            keys(&mut ship, Subject::Ship),
            "speed x y distance radius vx vy acceleration ax ay angle spin alpha left right torque mass fuel energy \
             kinetic rotational potential px py angular_momentum",
        ),
        (
            keys(&mut cloth, VERTEX),
            "z x y vx vy vz speed strain energy kinetic potential px py pz angular_momentum pin_x pin_y pin_z",
        ),
        (
            keys(&mut cloth, Subject::Total),
            "energy kinetic potential elastic px py pz angular_momentum pin_x pin_y pin_z weight",
        ),
    ] {
        offered.retain(|key| released.split(' ').any(|it| it == key));
        assert_eq!(offered.join(" "), released);
    }
    assert!(keys(&mut bodies, Subject::Ship).is_empty() && keys(&mut bodies, VERTEX).is_empty());
}

#[test]
fn formulas_keep_the_released_names() {
    let (mut bodies, mut ship) = (Lab::box_of_balls(), open("ship"));
    let pendulum = "E0 Ek0 Fx Fy I L L0 M N angle0 b c g gx gy m r spin0 theta0 v0 vx0 vy0 x0 y0";
    let (bob, rope, crate_) = (bodies.subject("bob"), bodies.id("rope").unwrap(), bodies.subject("crate"));
    for (known, released) in [
        (parameters(bodies.world(), bob), pendulum),
        (parameters(bodies.world(), Subject::Link(rope)), pendulum),
        (parameters(bodies.world(), crate_), "width height bob.r ball.bob.mu ball.bob.mu_s ball.bob.mu_r"),
        (parameters(ship.world(), Subject::Ship), "D F_left F_max F_right I g m r"),
        (parameters(ship.world(), Subject::Total), "D F_left F_max F_right I g m r"),
        (parameters(open("orbit").world(), Subject::Ship), "mu R"),
        (parameters(open("spring").world(), Subject::Total), "spring.k spring.damping spring.L"),
        (parameters(open("cloth").world(), VERTEX), "A L M damping density f g m stretch_compliance x0 y0 z0"),
    ] {
        for name in released.split(' ') {
            assert_eq!(known.iter().filter(|it| it.name == name).count(), 1, "{name}");
        }
    }
    let all = parameters(bodies.world(), Subject::Total);
    let value = |name: &str| all.iter().find(|it| it.name == name).map(|it| it.value);
    assert_eq!(["N", "ball.vx0", "crate.height", "crate.angle0"].map(value), [3.0, 3.0, 0.3, 0.4].map(Some));
    assert_eq!(["crate.r", "ball.width", "rope.k"].map(value), [None; 3]);
    assert_eq!([value("rope.L"), value("ball.wall.e")], [Some(1.25_f64.sqrt()), value("wall.ball.e")]);
}

#[test]
fn the_manual_lists_every_key_and_name() {
    let mut bodies = Lab::box_of_balls();
    let of_bodies = vec![bodies.subject("ball"), Subject::Link(bodies.id("rope").unwrap()), Subject::Total];
    for (mut lab, subjects, page) in [
        (bodies, of_bodies, include_str!("../../../docs/measuring.md")),
        (open("orbit"), vec![Subject::Ship], include_str!("../../../docs/ship.md")),
        (open("cloth"), vec![VERTEX, Subject::Total], include_str!("../../../docs/cloth.md")),
    ] {
        let listed = code_in(page);
        for subject in subjects {
            for word in [keys(&mut lab, subject), names(&mut lab, subject)].concat() {
                assert!(listed.contains(&word.as_str()), "`{word}` of {subject:?}");
            }
        }
    }
}

#[test]
fn formulas_name_200_bodies_and_the_pairs_of_24() {
    let ball = |index: u32| format!("[[body]]\nname = 'b{index}'\ncircle = 0.1\nposition = [{index}, 0]\n");
    let balls: String = (1..=201).map(ball).collect();
    let mut lab = Lab::new(&Scene::parse(&format!("format = 1\nkind = 'bodies'\n{balls}")).unwrap());
    let all = parameters(lab.world(), Subject::Total);
    let is_known = |name: &str| all.iter().any(|it| it.name == name);
    assert_eq!(["b200.m", "b201.m", "b1.b24.e", "b1.b25.e"].map(is_known), [true, false, true, false]);
}

#[test]
fn a_plot_and_the_table_of_run_read_the_same_numbers() {
    let mut lab = Lab::box_of_balls();
    lab.run(100);
    let (ball, mut csv, mut values) = (lab.subject("ball"), Vec::new(), Vec::new());
    let mut sampler = Sampler::of_motion(lab.world(), &mut csv, Dialect::Commas).unwrap();
    sampler.sample(lab.world()).and_then(|()| sampler.flush()).unwrap();
    drop(sampler);
    let csv = String::from_utf8(csv).unwrap();
    let cells: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();

    plotted_values(lab.world(), ball, &mut values);
    let mut compared = 0;
    for (quantity, value) in plotted(lab.world(), ball).iter().zip(values) {
        if let Some(column) = cells[0].iter().position(|header| header.split('_').next() == Some(quantity.key)) {
            assert_eq!(cells[1][column].parse(), Ok(value), "{}", quantity.key);
            compared += 1;
        }
    }
    assert_eq!(compared, 11);
}

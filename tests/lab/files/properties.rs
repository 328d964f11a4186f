//! Random scenes survive a round trip, and damaged files never panic.

use std::f64::consts::TAU;

use bevy::{
    math::DVec2,
    prelude::{Has, Name, World, default},
};
use physics_lab::{
    physics::{self, Id, bodies::*},
    scene::Scene,
};
use proptest::{collection::vec, option, prelude::*, sample::Index, test_runner::RngSeed};

use super::fixtures;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..default() }
}

fn point() -> impl Strategy<Value = DVec2> {
    let coordinate = || prop_oneof![Just(0.0), -1e-300..1e-300, -10.0..10.0, -1e4..1e4];
    (coordinate(), coordinate()).prop_map(DVec2::from)
}

fn shape() -> impl Strategy<Value = Shape> {
    let polygon = (3..14_u32, 0.01..50.0, point()).prop_map(|(count, radius, centre)| {
        let corner = |index| centre + radius * DVec2::from_angle(-TAU * f64::from(index) / f64::from(count + 1));
        Shape::Polygon(Polygon::new(&(0..count).map(corner).collect::<Vec<_>>()).unwrap())
    });
    let size = || 0.001..100.0;
    prop_oneof![size().prop_map(Shape::Circle), (size(), size()).prop_map(|size| Shape::Box(size.into())), polygon]
}

fn body() -> impl Strategy<Value = Body> {
    (shape(), [point(), point(), point(), point()], proptest::array::uniform4(option::of(1e-6..1e6))).prop_map(
        |(shape, [position, velocity, turning, force], extras)| {
            let mut body =
                Body::new(shape, position).with_velocity(velocity).with_angle(turning.x).with_spin(turning.y);
            [body.mass, body.inertia, body.linear_drag, body.quadratic_drag] = extras;
            body.force = force;
            body
        },
    )
}

fn link_kind() -> impl Strategy<Value = LinkKind> {
    (0..6, 0.01..100.0, 0.0..1e6, point(), point()).prop_map(|(kind, length, strength, a_over, b_over)| match kind {
        0 => LinkKind::Rod { length },
        1 => LinkKind::Rope { length },
        2 => LinkKind::Spring { length, stiffness: strength, damping: strength / 7.0 },
        3 => LinkKind::Hinge { motor: None },
        4 => LinkKind::Hinge { motor: Some(Motor::new(a_over.x, strength)) },
        _ => LinkKind::Pulley { length, a_over, b_over },
    })
}

/// Everything that a file must keep, with bodies known by name.
fn contents(world: &mut World) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut bodies = world.query::<(&Id, &Name, &Body, &Material, Has<Static>)>();
    let mut links = world.query::<(&Id, &Name, &Link)>();
    let end = |anchor: Anchor| (anchor.body.and_then(|body| world.get::<Name>(body).cloned()), anchor.at);
    let bodies = bodies.iter(world).sort::<&Id>();
    let bodies: Vec<_> = bodies.map(|(_, name, body, of, fixed)| (name.clone(), body.clone(), *of, fixed)).collect();
    let links = links.iter(world).sort::<&Id>();
    let links: Vec<_> = links.map(|(_, name, link)| (name.clone(), link.kind, end(link.a), end(link.b))).collect();
    let settings = (world.resource::<Environment>().clone(), *world.resource::<SolverSettings>());
    (bodies, links, settings, world.resource::<Materials>().clone())
}

/// What people type by mistake, and what hurts parsers.
const JUNK: &[&str] = &[
    "",
    "0",
    "-1",
    "nan",
    "inf",
    "1e308",
    "1e-320",
    "99999999999999999999",
    "0,5",
    "\"\"",
    "[]",
    "[[]]",
    "{}",
    "true",
    "\n",
    "\"",
    "'''",
    "[",
    "]]",
    "=",
    ".",
    "#",
    "\0",
    "я",
    "\u{feff}",
    "1979-05-27",
    "[0, 0]",
    "\"a\"",
];

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_world_comes_back_from_its_file_to_the_last_bit(
        bodies in vec((body(), option::of("(?s).{0,6}"), any::<Index>(), any::<bool>()), 1..8),
        links in vec((link_kind(), any::<[Index; 2]>(), [point(), point()], any::<bool>()), 0..6),
        material in ("[a-zя\".\\[ ]{0,4}x", 0.0..1.0, option::of(0.0..2.0)),
        (gravity, corner, passes) in (point(), option::of(point()), 1..40_u32),
    ) {
        let mut app = physics::headless_app();
        let world = app.world_mut();
        let mut materials = world.resource_mut::<Materials>();
        let custom = materials.define(&material.0, MaterialProperties::new(917.0, material.1, material.1 / 3.0)).unwrap();
        materials.get_mut(Material::RUBBER).static_friction = material.2;
        let mut pair = PairOverride::default();
        pair.friction = material.2;
        materials.set_pair(custom, Material::STEEL, pair);
        let materials: Vec<Material> = materials.iter().collect();
        let mut environment = world.resource_mut::<Environment>();
        (environment.gravity, environment.gravity_on, environment.wall_material) = (gravity, passes > 9, custom);
        environment.walls = corner.map(|corner| Walls::new(corner, corner + 5.0));
        environment.quadratic_drag = material.1;
        world.resource_mut::<SolverSettings>().velocity_passes = passes;
        let mut entities = Vec::new();
        for (body, name, material, is_static) in bodies {
            let mut entity = world.spawn((body, *material.get(&materials)));
            is_static.then(|| entity.insert(Static));
            name.map(|name| entity.insert(Name::new(name)));
            entities.push(entity.id());
        }
        for (kind, ends, [a_at, b_at], is_reversed) in links {
            let [a, b] = ends.map(|end| *end.get(&entities));
            let (a, b) = (Anchor::on(a, a_at), if a == b { Anchor::world(b_at) } else { Anchor::on(b, b_at) });
            world.spawn(if is_reversed { Link::new(kind, b, a) } else { Link::new(kind, a, b) });
        }

        let text = Scene::capture(world).to_text();
        let mut copy = physics::headless_app();
        Scene::parse(&text)?.spawn(copy.world_mut());
        prop_assert_eq!(contents(copy.world_mut()), contents(world));
        prop_assert_eq!(Scene::capture(copy.world_mut()).to_text(), text);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_file_is_refused_with_its_line_or_loads_saves_and_runs(
        file in any::<Index>(),
        damage in vec((any::<Index>(), proptest::sample::select(JUNK), 0..3), 1..3),
    ) {
        let mut text = file.get(&fixtures::texts()).clone();
        for (place, junk, way) in damage {
            let at = text.floor_char_boundary(place.index(text.len()));
            let line_end = text[at..].find('\n').map_or(text.len(), |length| at + length);
            let replaced = match way {
                0 => at..at,
                1 => at..line_end,
                _ => text[..line_end].rfind("= ").map_or(at, |equals| equals + 2)..line_end,
            };
            text.replace_range(replaced, junk);
        }
        match Scene::parse(&text) {
            Err(error) => prop_assert!(error.line().is_some() && error.to_string().lines().count() == 1, "{error}"),
            Ok(scene) => {
                let mut app = physics::headless_app();
                scene.spawn(app.world_mut());
                let saved = Scene::capture(app.world_mut()).to_text();
                prop_assert_eq!(Scene::parse(&saved)?.to_text(), saved);
                physics::step(app.world_mut());
            }
        }
    }
}

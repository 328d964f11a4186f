//! What a file means.

use bevy::{math::DVec2, prelude::*};
use physics_lab::{
    physics::{
        self, Id,
        bodies::{Body, Link, LinkKind, Material, Materials, Shape, SolverSettings},
    },
    scene::Scene,
};

use super::{Desk, HEAD, PENDULUM, assert_mentions};

fn spawned(text: &str) -> App {
    let mut app = physics::headless_app();
    Scene::parse(&format!("{HEAD}{text}")).unwrap().spawn(app.world_mut());
    app
}

fn all<C: Component + Clone>(app: &mut App) -> Vec<C> {
    let world = app.world_mut();
    world.query::<(&Id, &C)>().iter(world).sort::<&Id>().map(|(_, component)| component.clone()).collect()
}

#[test]
fn every_way_of_saving_the_same_text_gives_the_same_scene() {
    let expected = Scene::parse(PENDULUM).unwrap().to_text();
    let windows = PENDULUM.replace('\n', "\r\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let variants: [Vec<u8>; 8] = [
        format!("\u{feff}{PENDULUM}").into(),
        windows.clone().into(),
        utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{windows}"), u16::to_be_bytes),
        utf16(&windows, u16::to_le_bytes),
        PENDULUM.replace(".0", "").into(),
        PENDULUM.replace("steel", "Steel").replace("rod", "ROD").replace("bodies", "Bodies").into(),
        PENDULUM.trim_end().replace("[[", "  [[").into(),
    ];
    let desk = Desk::with("");
    for (index, bytes) in variants.iter().enumerate() {
        let path = desk.path("мой маятник.toml");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Scene::load(&path).unwrap().to_text(), expected, "variant {index}");
    }
}

#[test]
fn absent_keys_have_their_defaults() {
    let mut app = spawned(
        "[material.ice]\ndensity = 917\n[solver]\npreset = 'fast'\nsubsteps = 7\n\
         [[body]]\nname = 'a'\nbox = [2, 1]\nposition = [3, 5]\nangle_deg = 90\n\
         [[link]]\nkind = 'spring'\na = 'a'\na_at = [-1, 0]\nstiffness = 9",
    );
    assert_eq!(all::<Material>(&mut app), [Material::WOOD]);
    let LinkKind::Spring { length, stiffness: 9.0, damping: 0.0 } = all::<Link>(&mut app)[0].kind else { panic!() };
    assert!((length - 5.0).abs() < 1e-12, "the end at (3, 4) is {length} m from the origin");
    let materials = app.world().resource::<Materials>();
    assert_eq!(materials.get(materials.find("ice").unwrap()).rolling_resistance, 0.0);
    let mut expected = SolverSettings::from(physics::bodies::Preset::Fast);
    expected.substeps = 7;
    assert_eq!(*app.world().resource::<SolverSettings>(), expected);
}

#[test]
fn a_hinge_puts_both_ends_on_its_pin() {
    let mut app = spawned(
        "[[body]]\nname = 'a'\ncircle = 1\nposition = [1, 0]\nangle = 0.7\n\
         [[body]]\nname = 'b'\ncircle = 1\nposition = [2, 3]\nangle = -2\n\
         [[link]]\nkind = 'hinge'\na = 'a'\nb = 'b'\nat = [0.3, 0.4]\n[[link]]\nkind = 'hinge'\na = 'b'",
    );
    for (link, pin) in all::<Link>(&mut app).iter().zip([DVec2::new(0.3, 0.4), DVec2::new(2.0, 3.0)]) {
        assert!([link.a, link.b].iter().all(|end| end.point(app.world()).distance(pin) < 1e-14));
    }
}

#[test]
fn every_body_gets_a_name_of_its_own_and_keeps_it() {
    let ball = "[[body]]\ncircle = 1\nposition = [0, 0]\n";
    let mut app = spawned(&format!("{ball}{ball}{ball}name = 'body1'\n"));
    let body = Body::new(Shape::Circle(1.0), DVec2::ZERO);
    app.world_mut().spawn(body.clone());
    app.world_mut().spawn((body, Name::new("body2")));
    let saved = Scene::capture(app.world_mut());
    let expected = ["body1_2", "body2", "body1", "body3", "body4"].map(Name::new);
    assert_eq!(all::<Name>(&mut app), expected);
    Scene::parse(&saved.to_text()).unwrap().spawn(app.world_mut());
    assert_eq!(all::<Name>(&mut app), expected);
}

#[test]
fn a_header_inside_long_notes_is_only_text() {
    let notes = "[[body]]\n".repeat(20_000);
    let scene = Scene::parse(&format!("{HEAD}notes = '''\n{notes}'''\n")).unwrap();
    assert_eq!(scene.description().notes, notes);
}

#[test]
fn a_pour_is_the_same_balls_for_the_same_seed() {
    let pour = |seed| format!("[[pour]]\ncount = 30\nseed = {seed}\narea = [[0, 0], [3, 3]]\nradius = [0.1, 0.2]");
    let [first, again, other] = [1, 1, 2].map(|seed| all::<Body>(&mut spawned(&pour(seed))));
    assert!(first.len() == 30 && first == again && first != other);
}

#[test]
fn a_scene_that_would_not_load_again_leaves_the_old_file_alone() {
    let (desk, mut app) = (Desk::with(PENDULUM), spawned(""));
    app.world_mut().spawn((Body::new(Shape::Circle(1.0), DVec2::NAN), Name::new("lost")));
    let error = Scene::capture(app.world_mut()).save(desk.path("scene.toml")).unwrap_err();
    assert_mentions(&error.to_string(), &["not saved", "body.lost.position"]);
    assert_eq!(desk.read("scene.toml"), PENDULUM);
}

#[cfg(unix)]
#[test]
fn saving_swaps_the_file_and_keeps_its_permissions_and_links() {
    use std::{fs, io::read_to_string, os::unix::fs::PermissionsExt};
    let desk = Desk::with("old");
    let (file, link) = (desk.path("scene.toml"), desk.path("link.toml"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    let old = fs::File::open(&file).unwrap();
    let scene = Scene::parse(PENDULUM).unwrap();
    scene.save(&link).unwrap();
    assert_eq!(read_to_string(old).unwrap(), "old", "the old file must never be written into");
    assert_eq!(desk.read("scene.toml"), scene.to_text());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn a_files_own_hardened_steel_keeps_its_meaning() {
    use physics_lab::{
        physics::{
            self,
            bodies::{Material, Materials},
        },
        scene::Scene,
    };
    for (own, density) in [("", 7810.0), ("[material.'hardened steel']\nfriction = 0.1", 700.0)] {
        let saved = Scene::parse(&format!("format = 1\nkind = 'bodies'\n{own}")).unwrap().to_text();
        let mut app = physics::headless_app();
        Scene::parse(&saved).unwrap().spawn(app.world_mut());
        assert_eq!(app.world().resource::<Materials>().get(Material::HARDENED_STEEL).density, density);
    }
}

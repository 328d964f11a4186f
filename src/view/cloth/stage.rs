//! The floor and the obstacles.

use bevy::{light::NotShadowCaster, prelude::*};

use super::{
    Surface,
    material::{StageMaterial, set_if_changed},
};
use crate::{
    physics::cloth::{ClothSettings, Solid},
    view::palette::{self, Ink},
};

const FLOOR: Ink = Ink::new(0x404754, 0xe4e6ea);
const SOLID: Color = Color::srgb(0.62, 0.60, 0.56);
/// In sides of the cloth.
pub(super) const FLOOR_RADIUS: f32 = 1.9;
/// With no floor, a backdrop this far under the cloth takes its shadow. In sides of the cloth.
const BACKDROP_DEPTH: f32 = 0.35;

/// Shapes of unit size, and the materials that all props share.
#[derive(Resource)]
pub(super) struct Shapes {
    disc: Handle<Mesh>,
    sphere: Handle<Mesh>,
    cube: Handle<Mesh>,
    floor: Handle<StageMaterial>,
    solid: Handle<StageMaterial>,
}

/// Draws the solid at this place in the list.
#[derive(Component)]
pub(super) struct Prop(usize);

pub(super) fn make_shapes(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StageMaterial>>,
) {
    commands.insert_resource(Shapes {
        disc: meshes.add(Circle::new(1.0)),
        sphere: meshes.add(Sphere::new(1.0).mesh().uv(64, 32)),
        cube: meshes.add(Cuboid::from_length(1.0)),
        floor: materials.add(StageMaterial::default()),
        solid: materials.add(StageMaterial { colour: SOLID.into(), ..default() }),
    });
}

/// The side of the floor's squares, in m: a power of ten that suits the cloth.
pub(crate) fn grid_step(settings: &ClothSettings) -> f32 {
    let decade = 10_f64.powf(settings.layout.size.log10().floor());
    (if settings.layout.size < 5.0 * decade { decade / 2.0 } else { decade }) as f32
}

/// The floor comes first. A backdrop stands in for a missing one, and makes way for a cloth that sinks.
fn solids(settings: &ClothSettings, surface: &Surface) -> Vec<Solid> {
    if surface.positions.is_empty() {
        return Vec::new();
    }
    let all = settings.obstacles.iter().map(|obstacle| obstacle.solid);
    let floors = all.clone().filter_map(|solid| if let Solid::Floor { height } = solid { Some(height) } else { None });
    let height = floors.reduce(f64::max).unwrap_or_else(|| {
        let (layout, size) = (&settings.layout, settings.layout.size as f32);
        let start = layout.centre.z as f32 - size / 2.0 * layout.tilt_deg.to_radians().sin().abs() as f32;
        let lowest = surface.shown().map(|index| surface.positions[index].z).fold(start, f32::min);
        (start - BACKDROP_DEPTH * size).min(lowest - BACKDROP_DEPTH * size / 8.0).into()
    });
    [Solid::Floor { height }].into_iter().chain(all.filter(|solid| !matches!(solid, Solid::Floor { .. }))).collect()
}

pub(super) fn arrange(
    mut props: Query<(Entity, &Prop, &mut Mesh3d, &mut Transform)>,
    (settings, surface, shapes): (Res<ClothSettings>, Res<Surface>, Res<Shapes>),
    mut materials: ResMut<Assets<StageMaterial>>,
    mut commands: Commands,
) {
    let (middle, reach) = (settings.layout.centre.as_vec3(), FLOOR_RADIUS * settings.layout.size as f32);
    let pose = |solid: &Solid| {
        let (mesh, translation, scale) = match *solid {
            Solid::Floor { height } => (&shapes.disc, middle.with_z(height as f32), Vec3::splat(reach)),
            Solid::Sphere { centre, radius } => (&shapes.sphere, centre.as_vec3(), Vec3::splat(radius as f32)),
            Solid::Box { centre, size } => (&shapes.cube, centre.as_vec3(), size.as_vec3()),
        };
        (Mesh3d(mesh.clone()), Transform { translation, scale, ..default() })
    };
    let solids = solids(&settings, &surface);
    for (entity, prop, mut mesh, mut transform) in &mut props {
        let Some(wanted) = solids.get(prop.0).map(pose) else {
            commands.entity(entity).despawn();
            continue;
        };
        mesh.set_if_neq(wanted.0);
        transform.set_if_neq(wanted.1);
    }
    for (place, solid) in solids.iter().enumerate().skip(props.iter().len()) {
        let mut prop = commands.spawn((Prop(place), pose(solid)));
        match solid {
            Solid::Floor { .. } => prop.insert((MeshMaterial3d(shapes.floor.clone()), NotShadowCaster)),
            _ => prop.insert(MeshMaterial3d(shapes.solid.clone())),
        };
    }
    let floor = StageMaterial {
        colour: palette::to_bevy(FLOOR.now()).into(),
        background: palette::to_bevy(palette::BACKGROUND.now()).into(),
        centre: middle.xy(),
        radius: reach,
        grid_step: grid_step(&settings),
    };
    set_if_changed(&mut materials, &shapes.floor, floor);
}

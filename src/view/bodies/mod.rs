//! Draws a rigid-body scene between two steps. Everything in it is a mark, and all marks are one draw call.

mod aids;
mod links;
mod look;
mod marks;
mod overlay;
mod parts;
mod poses;
mod render;
mod seams;
mod trails;

use bevy::{math::DVec2, prelude::*};

pub(crate) use aids::{ACCELERATION_COLOUR, Aids, VELOCITY_COLOUR};
pub(crate) use look::Look;
use marks::Marks;
use poses::Poses;
use seams::Seams;
pub(crate) use trails::{MOST_TRAILS, Trails};

use super::{Draw, Posing, View2d, palette, posing::Highlight};
use crate::{
    edit::{SceneOpened, bodies::bounds},
    physics::{
        Clock, Ids, PhysicsSet, Playback, SceneKind,
        bodies::{Body, Environment, Material, PreviousPose, Shape, Static},
    },
};

/// In points.
const WALL_THICKNESS: f64 = 12.0;
const SMALLEST_RADIUS: f64 = 3.0;
/// In a larger crowd, bodies are drawn as they are and no more.
const MOST_DECORATED: usize = 2000;

pub(super) fn plugin(app: &mut App) {
    let scene = (
        trails::draw_trails,
        draw_walls,
        parts::draw_tracks,
        trails::draw_strobe,
        seams::find_seams,
        links::draw_brackets,
        draw_bodies,
        parts::draw_fluids,
        draw_selection,
        links::draw_links,
        parts::draw_on_bodies,
        links::draw_grab,
        draw_preview.run_if(not(resource_exists::<Posing>)),
        overlay::draw_bounds_and_normals,
        overlay::draw_velocities,
        overlay::draw_accelerations,
    );
    let shows_bodies = |clock: Res<Clock>| clock.kind == SceneKind::Bodies;
    app.init_resource::<Marks>()
        .init_resource::<Aids>()
        .init_resource::<Preview>()
        .init_resource::<Seams>()
        .init_resource::<Trails>()
        .add_plugins(render::plugin)
        .add_observer(|_: On<SceneOpened>, mut trails: ResMut<Trails>| *trails = default())
        .add_systems(FixedUpdate, trails::record_trails.after(PhysicsSet::Tick))
        .add_systems(PostUpdate, (begin_frame, scene.chain().run_if(shows_bodies)).chain().in_set(Draw));
}

/// The bodies that a tool is about to place.
#[derive(Resource, Default)]
pub(crate) struct Preview(pub(crate) Vec<(Body, Look)>);

fn begin_frame(mut marks: ResMut<Marks>, view: Res<View2d>) {
    marks.begin(&view);
}

fn draw_walls(mut marks: ResMut<Marks>, environment: Res<Environment>) {
    let Some(walls) = environment.walls else { return };
    let (centre, size) = (walls.min.midpoint(walls.max), walls.max - walls.min);
    let thickness = WALL_THICKNESS * marks.point();
    // Each lies along its own x axis, so that the grain runs along it.
    for (outwards, length) in [(DVec2::X, size.y), (DVec2::Y, size.x + 2.0 * thickness)] {
        let plank = Shape::Box(DVec2::new(length, thickness));
        for side in [outwards, -outwards] {
            let position = centre + side * (size + thickness) / 2.0;
            marks.body(&plank, position, side.perp().to_angle(), Look::of(environment.wall_material, true));
        }
    }
}

fn draw_bodies(
    mut marks: ResMut<Marks>,
    fixed: Query<(Entity, &Body, &Material), With<Static>>,
    seams: Res<Seams>,
    moving: Query<(Entity, &Body, &Material, &PreviousPose), Without<Static>>,
    playback: Res<Playback>,
) {
    let (marks, blend) = (&mut *marks, playback.blend());
    let is_sparse = moving.iter().len() <= MOST_DECORATED;
    for (entity, body, material) in &fixed {
        marks.piece(
            &body.shape,
            (body.position, body.angle),
            Look::of(*material, true).coloured(body.colour),
            seams.of(entity),
        );
        decorate(marks, body, *material, (body.position, body.angle));
    }
    for (entity, body, material, previous) in &moving {
        let (position, angle) = previous.blend(body, blend);
        marks.piece(&body.shape, (position, angle), Look::of(*material, false).coloured(body.colour), seams.of(entity));
        if is_sparse {
            decorate(marks, body, *material, (position, angle));
        }
    }
}

/// A planet that is smaller than a pixel gets a dot, and a belt an arrow.
fn decorate(marks: &mut Marks, body: &Body, material: Material, (position, angle): (DVec2, f64)) {
    let least = SMALLEST_RADIUS * marks.point();
    if body.shape.bounding_radius() < least {
        marks.disc(position, least, Look::of(material, false).coloured(body.colour).colour);
    }
    if body.surface_speed != 0.0 {
        let (top, along) = (bounds(&body.clone().with_angle(0.0))[1].y - body.position.y, DVec2::from_angle(angle));
        let way = along * body.surface_speed.signum() * 10.0 * least;
        marks.arrow(
            position + along.perp() * (top - 2.0 * least).max(0.0) - way / 2.0,
            way,
            2.0,
            palette::YELLOW.now(),
        );
    }
}

fn draw_selection(mut marks: ResMut<Marks>, highlight: Highlight, ids: Res<Ids>, poses: Poses, seams: Res<Seams>) {
    let Some(selection) = highlight.selection() else { return };
    // The edge sets it off from a body of the same colour.
    for (width, colour) in [(6.0, palette::BACKGROUND.now()), (2.5, palette::ACCENT.now())] {
        for entity in selection.bodies().filter_map(|id| ids.entity(id)) {
            poses.get(entity).inspect(|(shape, position, angle)| {
                marks.outline(shape, (*position, *angle), width, colour, seams.of(entity))
            });
        }
    }
}

fn draw_preview(mut marks: ResMut<Marks>, preview: Res<Preview>) {
    for (body, look) in &preview.0 {
        marks.body(&body.shape, body.position, body.angle, look.ghostly());
        marks.outline(&body.shape, (body.position, body.angle), 1.0, look.colour, &[]);
    }
}

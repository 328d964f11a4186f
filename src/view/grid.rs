//! The metre grid behind a 2D scene, with its numbers and a scale bar.

use bevy::{
    asset::RenderAssetUsages, camera::visibility::NoFrustumCulling, math::DVec2, mesh::PrimitiveTopology, prelude::*,
};
use bevy_egui::egui::{self, Align2, FontId, Painter, Stroke, pos2, vec2};

use super::{
    Canvas, Draw, View2d, paint,
    palette::{self, Ink},
};
use crate::{
    physics::{Clock, SceneKind},
    text::{digits, scaled, suitable_unit, t},
};

const MINOR: Ink = Ink::new(0x181e29, 0xf3f5f8);
const MAJOR: Ink = Ink::new(0x212937, 0xe2e6ed);
const AXIS: Ink = palette::LINE;
/// Behind everything else.
const DEPTH: f32 = -100.0;
/// The scale bar is the longest round length within this many points.
const LONGEST_BAR: f64 = 140.0;
/// The points that a character of a coordinate needs, the gap to its neighbour included.
const LABEL_ROOM: f64 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ShowGrid(true))
        .add_systems(Startup, spawn_grid)
        .add_systems(PostUpdate, lay_out_grid.in_set(Draw));
}

#[derive(Resource)]
pub(crate) struct ShowGrid(pub(crate) bool);

/// Remembers the view and the theme that its mesh was made for.
#[derive(Component)]
struct Grid(Option<(View2d, Canvas, bool)>);

fn spawn_grid(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<ColorMaterial>>) {
    commands.spawn((
        Grid(None),
        Mesh2d(meshes.add(grid_mesh(&View2d::default(), &Canvas::default()))),
        MeshMaterial2d(materials.add(Color::WHITE)),
        Transform::from_xyz(0.0, 0.0, DEPTH),
        NoFrustumCulling,
    ));
}

fn lay_out_grid(
    grid: Single<(&mut Grid, &Mesh2d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
    (view, canvas, clock, show): (Res<View2d>, Res<Canvas>, Res<Clock>, Res<ShowGrid>),
) {
    let (mut grid, mesh, mut visibility) = grid.into_inner();
    let is_shown = show.0 && clock.kind != SceneKind::Cloth;
    visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    let wanted = Some((view.clone(), *canvas, palette::is_light()));
    if is_shown && grid.0 != wanted {
        grid.0 = wanted;
        if let Some(mut mesh) = meshes.get_mut(&mesh.0) {
            *mesh = grid_mesh(&view, &canvas);
        }
    }
}

/// The multiples of `step` that cover a range, by their number.
fn multiples(from: f64, to: f64, step: f64) -> impl Iterator<Item = i64> {
    // No window has room for more; a ship lost beyond the precision of `f64` could ask for them.
    ((from / step).floor() as i64..=(to / step).ceil() as i64).take(2000)
}

/// Each line is a strip that is a whole number of pixels wide, so it stays crisp wherever it falls.
fn grid_mesh(view: &View2d, canvas: &Canvas) -> Mesh {
    let ((step, per_major), (min, max)) = (view.grid(), view.visible());
    let half_width = 0.5 * f64::from(canvas.pixels_per_point.round().max(1.0) / canvas.pixels_per_point) / view.scale();
    let (mut positions, mut colours) = (Vec::new(), Vec::new());
    for axis in 0..2 {
        for line in multiples(min[axis], max[axis], step) {
            let (colour, z) = match line {
                0 => (AXIS.now(), 2.0),
                _ if line % per_major == 0 => (MAJOR.now(), 1.0),
                _ => (MINOR.now(), 0.0),
            };
            let (mut low, mut high) = (min, max);
            (low[axis], high[axis]) = (line as f64 * step - half_width, line as f64 * step + half_width);
            let corners = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)];
            positions.extend([0, 1, 2, 0, 2, 3].map(|corner| view.to_render(corners[corner]).extend(z)));
            colours.extend([palette::to_bevy(colour).to_linear().to_f32_array(); 6]);
        }
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}

/// Numbers the major lines along the lower and the left edge.
pub(crate) fn paint_coordinates(painter: &Painter, view: &View2d) {
    let (rect, (min, max), (step, per_major)) = (painter.clip_rect(), view.visible(), view.grid());
    let major = step * per_major as f64;
    // Far from the size of a bench, each number has its unit.
    let (unit, size) = suitable_unit(10.0 * major, "m");
    let text = |value: f64| {
        if size == 1.0 { digits(value, 13).to_string() } else { format!("{} {unit}", digits(value / size, 13)) }
    };
    let widest = [min.x, max.x].map(|x| text(((x / major).round() + 1.0) * major).chars().count()).into_iter().max();
    let room = LABEL_ROOM * (widest.unwrap_or(0) + 1) as f64;
    let spacing = [1.0, 2.0, 10.0].map(|lines| lines * major).into_iter().find(|it| it * view.scale() >= room);
    let spacing = spacing.unwrap_or(20.0 * major);
    let inner = rect.shrink(20.0);
    let label = |at, anchor, value| {
        painter.text(
            at,
            anchor,
            text(value),
            FontId::proportional(11.0),
            palette::MUTED.now().gamma_multiply(if palette::is_light() { 1.0 } else { 0.7 }),
        );
    };
    for value in multiples(min.x, max.x, spacing).map(|line| line as f64 * spacing) {
        let x = view.to_screen(DVec2::new(value, min.y)).x;
        if inner.x_range().contains(x) {
            label(pos2(x, rect.bottom() - 2.0), Align2::CENTER_BOTTOM, value);
        }
    }
    for value in multiples(min.y, max.y, spacing).map(|line| line as f64 * spacing) {
        let y = view.to_screen(DVec2::new(min.x, value)).y;
        if inner.y_range().contains(y) {
            label(pos2(rect.left() + 4.0, y), Align2::LEFT_CENTER, value);
        }
    }
}

pub(crate) fn paint_scale_bar(painter: &Painter, view: &View2d) {
    let longest = LONGEST_BAR / view.scale();
    let decade = 10_f64.powf(longest.log10().floor());
    let metres = [5.0, 2.0].map(|digit| digit * decade).into_iter().find(|it| *it <= longest).unwrap_or(decade);
    // The limits leave room for the rounding of a power of ten.
    let text = match metres {
        999.0..1e6 => t!("scale-kilometres", length = metres / 1e3),
        0.00999..0.999 => t!("scale-centimetres", length = metres * 1e2),
        0.000999..0.00999 => t!("scale-millimetres", length = metres * 1e3),
        _ => scaled(metres, "m"),
    };
    let right = painter.clip_rect().right_bottom() - vec2(16.0, 26.0);
    let left = right - vec2((metres * view.scale()) as f32, 0.0);
    let tick = vec2(0.0, -6.0);
    painter.add(egui::Shape::line(vec![left + tick, left, right, right + tick], Stroke::new(1.5, palette::TEXT.now())));
    paint::tag(painter, left.lerp(right, 0.5) - vec2(0.0, 3.0), Align2::CENTER_BOTTOM, text, palette::TEXT.now());
}

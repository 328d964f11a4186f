//! The window's one permanent camera, which draws the 2D scenes and the panels, and the viewport of any other.

use bevy::{
    camera::{CameraOutputMode, Viewport},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::render_resource::BlendState,
    window::PrimaryWindow,
};
use bevy_egui::{EguiContextSettings, PrimaryEguiContext, egui};

use super::{Draw, View2d, palette};
use crate::physics::{Clock, SceneKind};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>()
        .insert_resource(ClearColor(palette::to_bevy(palette::BACKGROUND.now())))
        .add_systems(PreStartup, spawn_camera)
        .add_systems(PostUpdate, (aim_camera, place_canvas_cameras).in_set(Draw));
}

/// The part of the window that the panels leave to the scene.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Canvas {
    /// In egui's points.
    pub(crate) rect: egui::Rect,
    pub(crate) pixels_per_point: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { rect: egui::Rect::ZERO, pixels_per_point: 1.0 }
    }
}

impl Canvas {
    /// Its pixels within a window of this size, unless the window is too small to have any.
    pub(crate) fn pixels(&self, window: UVec2) -> Option<URect> {
        let pixel = |at: egui::Pos2| (Vec2::new(at.x, at.y) * self.pixels_per_point).round().as_uvec2().min(window);
        Some(URect { min: pixel(self.rect.min), max: pixel(self.rect.max) }).filter(|rect| !rect.is_empty())
    }
}

/// Marks the 3D camera. It is kept on the canvas, under the panels, and draws only in cloth scenes.
#[derive(Component, Default)]
pub(crate) struct CanvasCamera;

fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        Camera { order: 1, ..default() },
        // egui and our 2D shaders smooth their own edges, at a fraction of the cost of multisampling.
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
        PrimaryEguiContext,
        EguiContextSettings { run_manually: true, ..default() },
    ));
}

fn aim_camera(
    camera: Single<(&mut Camera, &mut Projection, &mut Transform), With<PrimaryEguiContext>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (view, canvas, clock): (Res<View2d>, Res<Canvas>, Res<Clock>),
) {
    let (mut camera, mut projection, mut transform) = camera.into_inner();
    let middle = window.physical_size().as_vec2() / (2.0 * canvas.pixels_per_point);
    transform.translation = view.to_render(view.to_world(egui::pos2(middle.x, middle.y))).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale =
            window.scale_factor() / (canvas.pixels_per_point * (view.scale() * view.render_unit()) as f32);
    }
    (camera.clear_color, camera.output_mode) = if clock.kind == SceneKind::Cloth {
        let blend_state = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        (Color::NONE.into(), CameraOutputMode::Write { blend_state, clear_color: ClearColorConfig::None })
    } else {
        default()
    };
}

fn place_canvas_cameras(
    mut cameras: Query<&mut Camera, With<CanvasCamera>>,
    window: Single<&Window, With<PrimaryWindow>>,
    canvas: Res<Canvas>,
    clock: Res<Clock>,
) {
    let pixels = canvas.pixels(window.physical_size());
    for mut camera in &mut cameras {
        camera.order = 0;
        camera.is_active = clock.kind == SceneKind::Cloth && pixels.is_some();
        camera.viewport =
            pixels.map(|at| Viewport { physical_position: at.min, physical_size: at.size(), ..default() });
    }
}

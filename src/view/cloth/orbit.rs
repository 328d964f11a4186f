//! The camera that circles the cloth, and the sun.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::{CascadeShadowConfig, CascadeShadowConfigBuilder, DirectionalLightShadowMap, cluster::ClusterConfig},
    prelude::*,
};
use bevy_egui::egui::{self, Pos2, pos2};

use super::stage::FLOOR_RADIUS;
use crate::{
    physics::cloth::{ClothSettings, Solid},
    view::CanvasCamera,
};

/// From the top of the canvas to its bottom, in radians.
const FIELD_OF_VIEW: f32 = 0.6;
const RADIANS_PER_POINT: f32 = 0.008;
/// Just short of straight down, where "up" would have no direction.
const STEEPEST: f32 = 1.55;
/// In m.
const DISTANCES: (f32, f32) = (5e-3, 2e3);
/// The nearest that is drawn, as a fraction of the distance.
const NEAR: f32 = 0.02;
const TOWARDS_SUN: Vec3 = Vec3::new(-0.62, -0.5, 0.75);

#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Orbit {
    target: Vec3,
    distance: f32,
    /// Counter-clockwise from looking along +y, in radians.
    yaw: f32,
    /// Above the horizon, in radians.
    pitch: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: Vec3::ZERO, distance: 5.0, yaw: 0.45, pitch: 0.5 }
    }
}

impl Orbit {
    /// Frames the cloth and whatever stands near it, on a canvas of this width over height.
    pub(crate) fn framing(settings: &ClothSettings, positions: &[Vec3], aspect: f32) -> Self {
        let (middle, size) = (settings.layout.centre.as_vec3(), settings.layout.size as f32);
        let landmarks = settings.obstacles.iter().map(|obstacle| match obstacle.solid {
            Solid::Floor { height } => middle.with_z(height as f32),
            Solid::Sphere { centre, .. } | Solid::Box { centre, .. } => centre.as_vec3(),
        });
        let is_near = |point: &Vec3| point.distance(middle) < FLOOR_RADIUS * size;
        let points: Vec<Vec3> = positions.iter().copied().chain(landmarks).filter(is_near).collect();
        let (min, max) = points.iter().fold((middle, middle), |(min, max), &it| (min.min(it), max.max(it)));
        let target = min.midpoint(max);
        let radius = points.iter().map(|point| point.distance(target)).fold(size / 2.0, f32::max);
        let upright = settings.layout.tilt_deg.to_radians().sin().abs() as f32;
        let distance = 1.08 * radius / (FIELD_OF_VIEW / 2.0).tan() / aspect.clamp(0.3, 1.0);
        Self { target, distance, pitch: Self::default().pitch * (1.0 - 0.6 * upright), ..default() }
    }

    pub(crate) fn turn(&mut self, drag: egui::Vec2) {
        if drag.is_finite() {
            self.yaw -= drag.x * RADIANS_PER_POINT;
            self.pitch = (self.pitch + drag.y * RADIANS_PER_POINT).clamp(-STEEPEST, STEEPEST);
        }
    }

    pub(crate) fn zoom(&mut self, factor: f64) {
        if factor.is_finite() && factor > 0.0 {
            self.distance = (self.distance / factor as f32).clamp(DISTANCES.0, DISTANCES.1);
        }
    }

    pub(crate) fn pan(&mut self, drag: egui::Vec2, canvas: egui::Rect) {
        if drag.is_finite() {
            let lens = self.lens(canvas);
            self.target += lens.pose.rotation * Vec3::new(-drag.x, drag.y, 0.0) * self.distance / lens.focal_length;
        }
    }

    pub(crate) fn lens(&self, canvas: egui::Rect) -> Lens {
        let focal_length = canvas.height().max(1.0) / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
        Lens { pose: self.pose(), centre: canvas.center(), focal_length, near: NEAR * self.distance }
    }

    fn pose(&self) -> Transform {
        let back = Quat::from_rotation_z(self.yaw) * Quat::from_rotation_x(-self.pitch) * Vec3::NEG_Y;
        Transform::from_translation(self.target + back * self.distance).looking_to(-back, Vec3::Z)
    }
}

/// Converts between the world and the canvas.
pub(crate) struct Lens {
    pose: Transform,
    centre: Pos2,
    /// In points.
    focal_length: f32,
    near: f32,
}

impl Lens {
    pub(crate) fn eye(&self) -> Vec3 {
        self.pose.translation
    }

    /// How far in front of the eye a point is, in m.
    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        (point - self.eye()).dot(*self.pose.forward())
    }

    pub(crate) fn to_screen(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.pose.rotation.inverse() * (point - self.eye());
        let offset = seen.xy() * self.focal_length / -seen.z;
        (-seen.z > self.near && offset.is_finite()).then(|| pos2(self.centre.x + offset.x, self.centre.y - offset.y))
    }

    pub(crate) fn to_world(&self, at: Pos2, depth: f32) -> Vec3 {
        let offset = (at - self.centre) / self.focal_length;
        self.pose.transform_point(Vec3::new(offset.x, -offset.y, -1.0) * depth)
    }

    pub(crate) fn ray(&self, at: Pos2) -> Ray3d {
        Ray3d::new(self.eye(), Dir3::new(self.to_world(at, 1.0) - self.eye()).unwrap_or(self.pose.forward()))
    }
}

pub(super) fn spawn_camera_and_sun(mut commands: Commands) {
    // Coarser than usual, which softens the shadows.
    commands.insert_resource(DirectionalLightShadowMap { size: 1024 });
    commands.spawn((
        Camera3d::default(),
        CanvasCamera,
        Projection::Perspective(PerspectiveProjection { fov: FIELD_OF_VIEW, ..default() }),
        Tonemapping::None,
        DebandDither::Disabled,
        // There is only the sun.
        ClusterConfig::Single,
    ));
    commands.spawn((
        DirectionalLight { shadow_maps_enabled: true, shadow_normal_bias: 2.2, ..default() },
        Transform::default().looking_to(-TOWARDS_SUN, Vec3::Z),
    ));
}

pub(super) fn aim_camera(
    camera: Single<(&mut Transform, &mut Projection), With<CanvasCamera>>,
    sun: Single<(&mut DirectionalLight, &mut CascadeShadowConfig)>,
    orbit: Res<Orbit>,
    settings: Res<ClothSettings>,
) {
    if !orbit.is_changed() && !settings.is_changed() {
        return;
    }
    let ((mut pose, mut projection), (mut sun, mut cascades)) = (camera.into_inner(), sun.into_inner());
    let (near, size) = (NEAR * orbit.distance, settings.layout.size as f32);
    let stage_depth = orbit.lens(egui::Rect::ZERO).depth(settings.layout.centre.as_vec3()).max(near);
    let far = stage_depth + FLOOR_RADIUS * size;
    *pose = orbit.pose();
    if let Projection::Perspective(projection) = &mut *projection {
        (projection.near, projection.far) = (near, 100.0 * far);
        projection.near_clip_plane.w = -near;
    }
    // One shadow map, spent on the stage alone.
    let minimum_distance = (stage_depth - FLOOR_RADIUS * size).max(near);
    *cascades =
        CascadeShadowConfigBuilder { num_cascades: 1, minimum_distance, maximum_distance: far, ..default() }.build();
    sun.shadow_depth_bias = 0.004 * size;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_no_number_moves_nothing() {
        let mut orbit = Orbit::default();
        for bad in [f32::NAN, f32::INFINITY] {
            orbit.zoom(bad.into());
            orbit.turn(egui::vec2(bad, 0.0));
            orbit.pan(egui::vec2(0.0, bad), egui::Rect::ZERO);
        }
        assert!(orbit == Orbit::default());
    }
}

// The light that the cloth and its surroundings share.

#define_import_path physics_lab::studio

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::{lights, view},
    shadows::fetch_directional_shadow,
}

const SUN = vec3(0.95, 0.88, 0.78);
const SKY = vec3(0.30, 0.34, 0.42);
const GROUND = vec3(0.11, 0.10, 0.11);

fn towards_sun() -> vec3<f32> {
    return lights.directional_lights[0].direction_to_light;
}

fn towards_eye(in: VertexOutput) -> vec3<f32> {
    return normalize(view.world_position - in.world_position.xyz);
}

// The light of the sun, or black in shadow. It is sampled on the sunny side, so that a sheet does not shade itself.
fn sunshine(in: VertexOutput, normal: vec3<f32>) -> vec3<f32> {
    let sunny_side = select(-normal, normal, dot(normal, towards_sun()) > 0.0);
    let depth = (view.view_from_world * in.world_position).z;
    return SUN * fetch_directional_shadow(0u, in.world_position, sunny_side, depth, in.position.xy);
}

// The sky from above, the ground from below, and a weak lamp at the eye that models the shaded folds.
fn ambient(normal: vec3<f32>, eye: vec3<f32>) -> vec3<f32> {
    let facing = saturate(dot(normal, eye));
    return mix(GROUND, SKY, 0.5 + 0.5 * normal.z) * (0.55 + 0.75 * facing * facing);
}

// The cover of lines `width` pixels wide at the whole values of `at`. They fade out before they merge.
fn lines(at: f32, width: f32) -> f32 {
    let pixel = max(length(vec2(dpdx(at), dpdy(at))), 1e-6);
    let pixels_away = abs(fract(at + 0.5) - 0.5) / pixel;
    return saturate(0.5 * width + 0.5 - pixels_away) * saturate(1.3 - 2.5 * pixel);
}

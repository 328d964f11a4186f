// The floor with its metre grid, and the obstacles.

#import bevy_pbr::forward_io::VertexOutput
#import physics_lab::studio::{ambient, lines, sunshine, towards_eye, towards_sun}

struct Stage {
    colour: vec4<f32>,
    background: vec4<f32>,
    // A floor melts into the background this far from this point. The radius of a solid is zero.
    centre: vec2<f32>,
    radius: f32,
    grid_step: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> stage: Stage;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let normal = normalize(in.world_normal);
    let eye = towards_eye(in);
    let sun = sunshine(in, normal) * saturate(dot(normal, towards_sun()));
    let lit = stage.colour.rgb * (sun + ambient(normal, eye));
    if stage.radius == 0.0 {
        let gloss = pow(saturate(dot(normal, normalize(eye + towards_sun()))), 40.0);
        return vec4(lit + 0.2 * gloss * sun, 1.0);
    }
    let at = in.world_position.xy / stage.grid_step;
    let grid = max(lines(at.x, 1.2), lines(at.y, 1.2));
    let fade = smoothstep(0.3, 1.0, distance(in.world_position.xy, stage.centre) / stage.radius);
    return vec4(mix(lit * (1.0 + 0.7 * grid), stage.background.rgb, fade), 1.0);
}

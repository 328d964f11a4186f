// Woven cloth, lit on both sides. `uv` counts cells, and `uv_b.x` is the strain.

#import bevy_pbr::forward_io::VertexOutput
#import physics_lab::studio::{ambient, lines, sunshine, towards_eye, towards_sun}

struct Fabric {
    // The legend's colours, and the values at its two ends. Without a legend, the heights of a trough and a crest.
    ramp: array<vec4<f32>, 5>,
    low: f32,
    high: f32,
    colouring: u32,
    pattern: u32,
    cells: f32,
    wireframe: f32,
    weave: f32,
    gloss: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> fabric: Fabric;

const BY_STRAIN = 1u;
const BY_HEIGHT = 2u;
const CHECKS = 1u;
const STRIPES = 2u;
const FLAG = 3u;

// Far fewer than a real weave has across its width, so that they can be seen.
const THREADS = 150.0;
const PI = 3.14159265;
const LINEN = vec3(0.78, 0.74, 0.64);

// 1 where `edge` is positive, smoothed over a pixel.
fn inside(edge: f32) -> f32 {
    return saturate(0.5 + edge / max(fwidth(edge), 1e-6));
}

// `at` runs from 0 to 1 across the cloth.
fn dye(at: vec2<f32>, is_front: bool) -> vec3<f32> {
    var front = vec3(0.05, 0.26, 0.58);
    var back = vec3(0.80, 0.40, 0.07);
    switch fabric.pattern {
        case CHECKS: {
            let dyed_threads = inside(sin(at.x * 21.0 * PI)) + inside(sin(at.y * 21.0 * PI));
            front = LINEN * pow(vec3(0.80, 0.17, 0.18), vec3(dyed_threads));
            back = mix(front, vec3(0.55, 0.50, 0.42), 0.8);
        }
        case STRIPES: {
            let stripe = inside(sin(at.x * 32.0 * PI) - 0.85) + inside(0.012 - abs(at.y - 0.08));
            front = mix(vec3(0.42, 0.025, 0.06), vec3(0.75, 0.45, 0.10), saturate(stripe));
            back = vec3(0.55, 0.47, 0.33);
        }
        case FLAG: {
            let wave = inside(0.035 - abs(at.y - 0.3 - 0.07 * sin(at.x * 5.0 * PI)));
            let disc = inside(0.16 - distance(at, vec2(0.36, 0.68)));
            front = mix(mix(vec3(0.02, 0.17, 0.50), LINEN, wave), vec3(0.85, 0.42, 0.02), disc);
            back = mix(front, LINEN, 0.22);
        }
        default: {}
    }
    return select(back, front, is_front);
}

fn legend(value: f32) -> vec3<f32> {
    let along = 4.0 * saturate((value - fabric.low) / (fabric.high - fabric.low));
    let stop = min(u32(along), 3u);
    return mix(fabric.ramp[stop].rgb, fabric.ramp[stop + 1u].rgb, along - f32(stop));
}

fn with_swell(colour: vec3<f32>, height: f32) -> vec3<f32> {
    let range = fabric.high - fabric.low;
    let rise = clamp((2.0 * height - fabric.low - fabric.high) / max(range, 1e-9), -1.0, 1.0) * sign(range);
    return mix(colour, LINEN, 0.45 * max(rise, 0.0)) * (1.0 + 0.6 * min(rise, 0.0));
}

fn speckle(thread: f32) -> f32 {
    return fract(sin(thread * 12.9898) * 437.585) - 0.5;
}

// The brightness of a plain weave, in which warp and weft take turns on top. It evens out where a pixel is too
// coarse for the threads.
fn weave(at: vec2<f32>) -> f32 {
    let thread = at * THREADS;
    let number = floor(thread);
    let roundness = abs(sin(PI * thread));
    let on_top = roundness * (0.65 + 0.35 * roundness.yx);
    let is_warp = fract((number.x + number.y) / 2.0) < 0.25;
    let relief = select(on_top.y, on_top.x, is_warp) - 0.56;
    let unevenness = speckle(number.x) + speckle(number.y + THREADS);
    let threads_per_pixel = max(length(dpdx(thread)), length(dpdy(thread)));
    let sharp = 0.7 * relief * saturate(2.0 - 4.5 * threads_per_pixel);
    return 1.0 + fabric.weave * (sharp + 0.13 * unevenness * saturate(1.8 - 1.2 * threads_per_pixel));
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let normal = normalize(select(-in.world_normal, in.world_normal, is_front));
    let eye = towards_eye(in);
    let at = in.uv / fabric.cells;
    let facing_sun = dot(normal, towards_sun());
    let sun = sunshine(in, normal);
    // Some light comes through from behind.
    let light = sun * max(facing_sun, -0.3 * facing_sun) + ambient(normal, eye);

    let albedo = with_swell(dye(at, is_front), in.world_position.z) * weave(at);
    // Fibres that stand off the surface catch the light at a glance.
    let sheen = 0.45 * pow(1.0 - abs(dot(normal, eye)), 3.0) * sqrt(albedo);
    let highlight = fabric.gloss * pow(saturate(dot(normal, normalize(eye + towards_sun()))), 8.0 + 60.0 * fabric.gloss);
    var colour = (albedo + sheen) * light + highlight * sqrt(albedo) * sun * saturate(4.0 * facing_sun);
    if fabric.colouring == BY_STRAIN || fabric.colouring == BY_HEIGHT {
        // Lit only faintly, so that it can be matched with the legend.
        let value = select(in.world_position.z, in.uv_b.x, fabric.colouring == BY_STRAIN);
        colour = legend(value) * (0.4 + 0.6 * sqrt(min(light.g, 1.0)));
    }

    let edges = max(max(lines(in.uv.x, 1.0), lines(in.uv.y, 1.0)), 0.6 * lines(in.uv.x - in.uv.y, 1.0));
    let ink = select(vec3(0.8), vec3(0.01), colour.g > 0.3);
    return vec4(mix(colour, ink, 0.5 * edges * fabric.wireframe), 1.0);
}

// Draws every body, link and overlay mark of a rigid-body scene, one instance each. A mark is a quad around a
// distance function, which gives it smooth edges without multisampling.

#import bevy_sprite::mesh2d_view_bindings::view

// `Form` in view/bodies/marks.rs.
const DISC = 0u;
const BALL = 1u;
const STATIC_BALL = 2u;
const RING = 3u;
const BOX = 4u;
const FRAME = 5u;
const WEDGE = 6u;
const STROKE = 7u;
const ARROW = 8u;

// `Look::pattern` in view/bodies/look.rs.
const PLAIN = 0u;
const GRAIN = 1u;
const DOTS = 2u;
const POLISH = 3u;
const CUSTOM = 4u;

// A pattern repeats at most this many line widths apart, however large the body or close the view.
const COARSEST_PATTERN = 20.0;
// An arrow's head, in half widths of its shaft.
const HEAD_LENGTH = 9.0;
const HEAD_SLOPE = 0.42;

struct Mark {
    @location(0) origin: vec2<f32>,
    @location(1) a: vec2<f32>,
    @location(2) b: vec2<f32>,
    @location(3) angle: f32,
    @location(4) line: f32,
    @location(5) period: f32,
    @location(6) colour: vec4<f32>,
    @location(7) style: vec2<u32>,
}

// Lengths here are in pixels, in the mark's own frame.
struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) point: vec2<f32>,
    // Half the width and height, the line width and the pattern's period.
    @location(1) @interpolate(flat) size: vec4<f32>,
    @location(2) @interpolate(flat) colour: vec4<f32>,
    @location(3) @interpolate(flat) style: vec2<u32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, mark: Mark) -> Fragment {
    let pixel = 2.0 / (view.clip_from_view[0][0] * view.viewport.z);
    let form = mark.style.x;
    let corner = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    var axis = vec2(cos(mark.angle), sin(mark.angle));
    var half = mark.a;
    var margin = vec2(select(0.0, mark.line / 2.0, form == RING || form == FRAME));
    if form >= STROKE {
        half = vec2(length(mark.a), mark.line / 2.0);
        axis = select(vec2(1.0, 0.0), mark.a / half.x, half.x > 0.0);
        margin = vec2(half.y, select(0.0, half.y * HEAD_LENGTH * HEAD_SLOPE, form == ARROW));
    }
    // Nothing is drawn thinner than a pixel, or it would flicker.
    half = max(half, vec2(0.5 * pixel));
    var local = corner * (half + margin + 0.5 * pixel);
    if form == WEDGE {
        local = select(select(mark.b, mark.a, index == 1u), vec2(0.0), index == 0u);
        half = vec2(1e9);
    }
    let period = mark.period / exp2(max(0.0, ceil(log2(mark.period / (COARSEST_PATTERN * mark.line)))));

    let turned = axis * local.x + vec2(-axis.y, axis.x) * local.y;
    var out: Fragment;
    out.clip = view.clip_from_world * vec4(mark.origin + turned, 0.0, 1.0);
    out.point = local / pixel;
    out.size = vec4(half, mark.line, period) / pixel;
    out.colour = vec4(pow(mark.colour.rgb, vec3(2.2)), mark.colour.a);
    out.style = mark.style;
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let form = in.style.x;
    let half = in.size.xy;
    let line = in.size.z;
    let beyond = abs(in.point) - half;
    var distance = select(max(beyond.x, beyond.y), length(in.point) - half.x, form <= RING);
    var colour = in.colour.rgb;
    if form == STROKE {
        distance = length(vec2(max(beyond.x, 0.0), in.point.y)) - half.y;
    } else if form == ARROW {
        let from_tip = half.x - in.point.x;
        let head = min(HEAD_LENGTH * half.y, 1.2 * half.x);
        let shaft = max(max(beyond.y, -half.x - in.point.x), 0.8 * head - from_tip);
        distance = min(shaft, max(abs(in.point.y) - HEAD_SLOPE * from_tip, from_tip - head));
    } else if form == RING || form == FRAME {
        distance = abs(distance) - line / 2.0;
    } else {
        colour = paint_body(in, -distance);
    }
    return vec4(colour, in.colour.a * inside(distance));
}

// How much of a pixel is covered, from its signed distance to an edge.
fn inside(distance: f32) -> f32 {
    return saturate(0.5 - distance);
}

// Distance to the nearest whole number.
fn saw(x: f32) -> f32 {
    return abs(fract(x + 0.5) - 0.5);
}

fn paint_body(in: Fragment, depth: f32) -> vec3<f32> {
    let pattern = in.style.y;
    let period = in.size.w;
    let thickness = min(in.size.x, in.size.y);
    // On a body of a few pixels the lines thin out, or they would be all there is of it.
    let line = min(in.size.z, 0.16 * thickness);
    var colour = in.colour.rgb;
    if pattern == POLISH {
        let gleam = saturate(1.0 - abs(depth - 2.5 * line) / (1.5 * line));
        colour = mix(colour, 1.9 * colour, gleam);
    } else if pattern != PLAIN && period > 2.0 {
        let ink = inside(period * distance_to_ink(pattern, in.point / period)) * saturate(period / 2.0 - 1.0);
        let is_light = pattern == DOTS || (pattern >= CUSTOM && (pattern - CUSTOM) / 6u % 2u == 1u);
        colour = mix(colour, select(0.5 * colour, 1.4 * colour + 0.18 * max(colour.r, colour.b), is_light), ink);
    }

    var to_line = depth - line;
    if in.style.x == BALL {
        to_line = min(to_line, length(vec2(min(in.point.x, 0.0), in.point.y)) - 0.7 * line);
    } else if in.style.x == STATIC_BALL {
        let to_cross = abs(abs(in.point.x) - abs(in.point.y)) * sqrt(0.5) - 0.9 * line;
        colour = mix(colour, vec3(0.85), inside(max(to_cross, 0.25 * thickness - depth)));
    }
    return mix(colour, 0.13 * in.colour.rgb, inside(to_line) * min(1.0, line + 0.3));
}

// In periods; negative on the ink.
fn distance_to_ink(pattern: u32, p: vec2<f32>) -> f32 {
    if pattern == GRAIN {
        let bend = saw(0.17 * p.x + 0.13 * p.y + 0.2);
        return saw(p.y + 0.3 + 0.55 * smoothstep(0.0, 0.5, bend)) - 0.1;
    }
    let slanted = vec2(p.x + p.y, p.x - p.y) * sqrt(0.5);
    if pattern == DOTS {
        return length(vec2(saw(slanted.x + 0.5), saw(slanted.y + 0.5))) - 0.19;
    }
    switch (pattern - CUSTOM) % 6u {
        case 0u: { return saw(slanted.x) - 0.17; }
        case 1u: { return min(saw(p.x + 0.5), saw(p.y + 0.5)) - 0.08; }
        case 2u: { return saw(length(p)) - 0.17; }
        case 3u: { return saw(p.y + saw(p.x)) - 0.17; }
        case 4u: {
            let across = vec2(saw(0.5 * p.x + 0.25), saw(0.5 * p.y + 0.25)) * 2.0 - 0.5;
            return sign(across.x * across.y) * min(abs(across.x), abs(across.y));
        }
        default: { return min(saw(slanted.x), saw(slanted.y)) - 0.08; }
    }
}

// A projector's light. It follows a material's own shader, and the file here that adapts that with `spot` and `albedo`.
// plugins/projector/pipelines.rs sets CUT, and DERIVED for what may have no normals or be seen from behind.

// Mirrors `BeamUniforms` in plugins/projector/light.rs.
struct Beam {
    // x and y over w run from -1 to 1 across the picture, and w is metres ahead of the lens.
    clip_from_world: mat4x4<f32>,
    lens: vec3<f32>, brightness: f32,
    // 1 for each that is on: behind, facing and occlusion. For a planar shadow, the channel to mark.
    corrections: vec4<f32>,
    // The room's lamp, then how brightly the room is lit.
    lamp: vec4<f32>,
}

@group(2) @binding(0) var<uniform> beam: Beam;
@group(3) @binding(0) var nearest: texture_depth_2d;
@group(3) @binding(1) var slide: texture_2d<f32>;

// A vertex of any material.
struct Spot {
    position: vec3<f32>,
    normal: vec3<f32>,
    uv: vec2<f32>,
    paint: vec4<f32>,
    // The skin's layer or the least opacity that is drawn; metres that it cannot shade itself within; and its glow.
    traits: vec3<f32>,
}

struct Lit {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) paint: vec4<f32>,
    @location(2) position: vec3<f32>,
    @location(3) normal: vec3<f32>,
    // x, y and w in the beam.
    @location(4) thrown: vec3<f32>,
    @location(5) @interpolate(flat) traits: vec3<f32>,
    // Then the brightness.
    @location(6) @interpolate(flat) lens: vec4<f32>,
    @location(7) @interpolate(flat) corrections: vec4<f32>,
    @location(8) @interpolate(flat) lamp: vec4<f32>,
    @location(9) @interpolate(flat) eye: vec3<f32>,
}

fn seen(spot: Spot, clip_from_world: mat4x4<f32>) -> Lit {
    let position = vec4(spot.position, 1.0);
    return Lit(
        clip_from_world * position, spot.uv, spot.paint, spot.position, spot.normal, (beam.clip_from_world * position).xyw,
        spot.traits, vec4(beam.lens, beam.brightness), beam.corrections, beam.lamp, env.eye,
    );
}

@vertex
fn from_the_eye(in: Vertex) -> Lit {
    return seen(spot(in, env.eye), env.clip_from_world);
}

@vertex
fn from_the_lens(in: Vertex) -> Lit {
    return seen(spot(in, beam.lens), beam.clip_from_world);
}

fn cut(in: Lit, opacity: f32) {
    if CUT {
        if opacity < in.traits.x {
            discard;
        }
    }
}

fn seen_normal(in: Lit) -> vec3<f32> {
    if !DERIVED {
        return normalize(in.normal);
    }
    let across = cross(normalize(dpdx(in.position)), normalize(dpdy(in.position)));
    let plane = across * sign(dot(across, in.eye - in.position));
    let given = in.normal * select(1.0, -1.0, dot(in.normal, plane) < 0.0);
    return normalize(select(plane, given, dot(given, given) > 1e-6));
}

fn projected(in: Lit, normal: vec3<f32>) -> vec3<f32> {
    let distance = max(abs(in.thrown.z), 1e-4);
    let place = in.thrown.xy / distance * sign(in.thrown.z);
    let uv = place * vec2(0.5, -0.5) + 0.5;
    let picture = textureSample(slide, clamping, uv);
    let framed = saturate((1.0 - max(abs(place.x), abs(place.y))) * 250.0);
    let carried = step(NEAR, distance) * saturate((RANGE - distance) * 3.0 / RANGE);

    // The sign of w is asked of each pixel. A plane or a whole wall left out instead would cut the picture in a corner.
    let ahead = step(0.0, in.thrown.z);
    let slant = dot(normal, normalize(in.lens.xyz - in.position));
    let facing = step(0.0, slant);
    let depth = NEAR * 1.002 / max(distance - in.traits.y, NEAR);
    // The map speaks only for what the other two let through, so that each shows its own artefact.
    let clear = max(textureSampleCompareLevel(nearest, comparing, uv, depth), 1.0 - ahead * facing);
    let allowed = mix(vec3(1.0), vec3(ahead, facing, clear), in.corrections.xyz);

    // The root keeps a picture legible where it grazes, as the eye would.
    let share = framed * carried * allowed.x * allowed.y * allowed.z * sqrt(abs(slant));
    return decoded(picture.rgb) * (picture.a * share * in.lens.w);
}

@fragment
fn blocking(in: Lit) {
    cut(in, albedo(in).a);
}

// Into the mask of a plane.
@fragment
fn flattened(in: Lit) -> @location(0) vec4<f32> {
    if CUT {
        cut(in, albedo(in).a);
    }
    return in.corrections;
}

// Blended over the campus as it was drawn.
@fragment
fn outdoors(in: Lit) -> @location(0) vec4<f32> {
    let surface = albedo(in);
    let light = projected(in, seen_normal(in));
    cut(in, surface.a);
    return vec4(encoded(min(surface.rgb * light, vec3(1.0))), 0.0);
}

// How much of the room's scattered light reaches a face, given its distances from the floor and the walls.
fn openness(position: vec3<f32>, normal: vec3<f32>) -> f32 {
    let close = saturate(1.0 - position * 1.4);
    let open = 1.0 - close * close * close * (1.0 - normal * abs(normal)) * 0.36;
    return open.x * open.y * open.z;
}

// PLANE is set for the floor and the walls, which wear the mask of their planar shadows.
@fragment
fn indoors(in: Lit) -> @location(0) vec4<f32> {
    let normal = seen_normal(in);
    var surface = in.paint;
    var shaded = 0.0;
    if PLANE {
        shaded = dot(textureSampleLevel(first, clamping, in.uv, 0.0), vec4(0.25));
    } else {
        surface = albedo(in);
    }
    let to_lamp = in.lamp.xyz - in.position;
    let squared = dot(to_lamp, to_lamp);
    let lamplight = saturate(dot(normal, to_lamp) * inverseSqrt(squared)) * (1.0 - shaded) * 14.0 / (squared + 22.0);
    let scattered = openness(in.position, normal) * (1.0 + 0.25 * normal.y);
    let room = vec3(0.075, 0.088, 0.125) * scattered + vec3(0.78, 0.6, 0.39) * lamplight + in.traits.z;
    let colour = surface.rgb * (room * in.lamp.w + projected(in, normal));
    cut(in, surface.a);
    return vec4(encoded(min(colour, vec3(1.0))), surface.a);
}

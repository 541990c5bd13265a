// What every material shares. render/context.rs puts LOW, HIGH and the constants of the skins before this file.
// Software renderers pay most for each pixel, so all that can be is worked out per vertex. Reading `env` costs
// a pixel a quarter of a texture fetch for each vector, whereas a flat input is free, so vertices pass on what it needs.

// These four mirror those in render/uniforms.rs.
struct LocalLight {
    // A directional light has no radius.
    at: vec3<f32>, radius: f32,
    along: vec3<f32>, inner: f32,
    colour: vec3<f32>, outer: f32,
    ambient: vec4<f32>,
    attenuation: vec4<f32>,
}

struct LocalLights {
    fog: vec3<f32>, fog_range: f32,
    fog_is_exponential: u32, unused: u32, padding: vec2<f32>,
    lights: array<LocalLight, 16>,
}

struct LensDistortion {
    scale: vec2<f32>, offset: vec2<f32>,
    above: vec3<f32>, reach: f32,
    below: vec3<f32>, fisheye: f32,
    prism: vec4<f32>,
    decentring: vec4<f32>,
}

struct FrameUniforms {
    clip_from_world: mat4x4<f32>,
    // To the nearest shadow map: x and y from -1 to 1, and depth.
    shadow_from_world: mat4x4<f32>,
    // The centres of the two wider shadow maps.
    shadow_offsets: vec4<f32>,
    eye: vec3<f32>, altitude: f32,
    light: vec3<f32>, seconds: f32,
    sun: vec3<f32>, visibility: f32,
    direct: vec3<f32>, night: f32,
    from_sky: vec3<f32>, haze: f32,
    from_ground: vec3<f32>, shadow_texel: f32,
    zenith: vec3<f32>, cover: f32,
    horizon: vec3<f32>, stars: f32,
    glow: vec3<f32>, unused: f32,
    cloud_light: vec3<f32>, disc: f32,
    cloud_shade: vec3<f32>, shadow_step: f32,
    // From x and z to the draped picture: a scale, then an offset.
    drape: vec4<f32>,
    // The season: the colours of grass, and how much there is of snow, bare earth, rain and fallen leaves.
    lawn: vec3<f32>, snow: f32,
    meadow: vec3<f32>, bareness: f32,
    wetness: f32, litter: f32, spare: vec2<f32>,
    lens: LensDistortion,
    local_lights: LocalLights,
}

@group(0) @binding(0) var<uniform> env: FrameUniforms;
@group(0) @binding(1) var shadows: texture_depth_2d_array;
@group(0) @binding(2) var comparing: sampler_comparison;
@group(0) @binding(3) var repeating: sampler;
@group(0) @binding(4) var clamping: sampler;
// At the low level, this filters only what is magnified.
@group(0) @binding(5) var quick: sampler;
@group(0) @binding(6) var blocky: sampler;
@group(0) @binding(7) var skins: texture_2d_array<f32>;
@group(0) @binding(8) var foliage: texture_2d<f32>;
@group(0) @binding(9) var grain: texture_2d<f32>;
@group(0) @binding(10) var clouds: texture_2d<f32>;
@group(1) @binding(0) var first: texture_2d<f32>;
@group(1) @binding(1) var second: texture_2d<f32>;
@group(1) @binding(2) var third: texture_2d<f32>;

const LAMP_LIGHT = vec3(1.0, 0.66, 0.32);
const GOLDEN_TURN = mat2x2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
// Half the width of the soft edge of a shadow that is cast from more than PENUMBRA_FROM metres away.
const PENUMBRA_METRES = 0.16;
const PENUMBRA_FROM = 5.0;

fn linear(colour: vec3<f32>) -> vec3<f32> {
    return pow(colour, vec3(2.2));
}

// `linear` without the power, which is too costly for every pixel.
fn decoded(colour: vec3<f32>) -> vec3<f32> {
    return colour * colour * (0.78 + 0.22 * colour);
}

// For the screen; close to sRGB.
fn encoded(colour: vec3<f32>) -> vec3<f32> {
    return 1.138 * sqrt(max(colour, vec3(0.0))) - 0.138 * colour;
}

// A number from 0 to 1 for a cell of a lattice.
fn hash(cell: vec2<f32>) -> f32 {
    let p = fract(cell * vec2(0.3183, 0.3679) + vec2(0.71, 0.113)) * 50.0;
    return fract(p.x * p.y * (p.x + p.y));
}

// The distance that decides detail; `View::lod_distance` is the same.
fn lod_distance(position: vec3<f32>) -> f32 {
    return length(vec3(position.xz - env.eye.xz, env.altitude));
}

// The cloudless sky in a unit direction. Below the horizon it is the colour of the haze.
fn gradient(direction: vec3<f32>, sun: vec3<f32>, zenith: vec3<f32>, horizon: vec3<f32>, glow: vec3<f32>) -> vec3<f32> {
    let low = 1.0 - saturate(direction.y);
    let band = low * low * low;
    let sunward = dot(direction, sun) * 0.5 + 0.5;
    let halo = sunward * sunward * sunward * sunward;
    let veil = band * (0.35 + 0.65 * band);
    return mix(zenith, horizon, veil) + glow * halo * (0.12 + 0.88 * veil);
}

fn sky(direction: vec3<f32>) -> vec3<f32> {
    return gradient(direction, env.sun, env.zenith, env.horizon, env.glow);
}

// How brightly the cloud in a direction is lit, and how much it hides. `blur` is a mip level.
fn cloud(direction: vec3<f32>, sun: vec3<f32>, cover: f32, seconds: f32, blur: f32) -> vec2<f32> {
    let uv = direction.xz / (abs(direction.y) + 0.24) * 0.14 + seconds * vec2(0.0003, 0.0001);
    let cloud = textureSampleLevel(clouds, repeating, uv, blur);
    let depth = cloud.r - 0.7 + cover * 0.42 + saturate(cover - 0.8) * 0.7;
    let hiding = smoothstep(0.0, 0.12, depth) * saturate(direction.y * 7.0 - 0.12);
    return vec2(saturate(1.1 - depth * 2.6 - dot(cloud.gb - 0.5, sun.xz) * 1.5), hiding);
}

// The light that the air adds before a point, and in alpha the share of the point's own that comes through.
fn haze(position: vec3<f32>) -> vec4<f32> {
    let line = position - env.eye;
    let distance = length(line) + 1e-4;
    let share = distance / env.visibility;
    let through = exp(-env.haze * share) * (1.0 - smoothstep(0.55, 1.0, share));
    return vec4(sky(vec3(line.x, min(line.y, 0.0), line.z) / distance) * (1.0 - through), through);
}

// That haze, turned amber: `highlight` is 1 under the pointer and 2 when selected.
fn tinted(haze: vec4<f32>, highlight: f32) -> vec4<f32> {
    let share = highlight * 0.11;
    return vec4(mix(haze.rgb, vec3(1.0, 0.62, 0.12), share), haze.a * (1.0 - share));
}

// A face's colour under the snow or the rain that falls on it.
fn weathered(colour: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let snow = smoothstep(0.45, 0.7, env.snow) * smoothstep(0.5, 0.68, normal.y);
    return mix(colour * (1.0 - env.wetness * (0.12 + 0.25 * saturate(normal.y))), SNOW, snow * 0.94);
}

fn ambient(normal: vec3<f32>) -> vec3<f32> {
    // The sky is brighter round the sun, which tells one shaded wall from another.
    return mix(env.from_ground, env.from_sky, normal.y * 0.5 + 0.5) * (1.0 + 0.2 * dot(normal.xz, env.light.xz));
}

fn direct(normal: vec3<f32>) -> vec3<f32> {
    return env.direct * max(dot(normal, env.light), 0.0);
}

fn shadow_point(position: vec3<f32>) -> vec3<f32> {
    return (env.shadow_from_world * vec4(position, 1.0)).xyz;
}

// Where a `shadow_point` lies in the finest of three maps that covers it.
struct ShadowLookup {
    // From -1 to 1 across the map.
    place: vec2<f32>,
    map: i32,
    // 1 past the widest map, where there are no shadows.
    beyond: f32,
}

fn from_centre(place: vec2<f32>) -> f32 {
    return max(abs(place.x), abs(place.y));
}

fn shadow_lookup(point: vec3<f32>, offsets: vec4<f32>) -> ShadowLookup {
    let middle = point.xy * 0.25 + offsets.xy;
    let wide = point.xy * 0.0625 + offsets.zw;
    let in_near = from_centre(point.xy) < 0.99;
    let in_middle = from_centre(middle) < 0.99;
    let place = select(select(wide, middle, in_middle), point.xy, in_near);
    return ShadowLookup(place, select(select(2, 1, in_middle), 0, in_near), saturate(from_centre(wide) * 8.0 - 7.0));
}

fn shadow_tap(place: vec2<f32>, map: i32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadows, comparing, place * vec2(0.5, -0.5) + 0.5, map, depth);
}

// `sunlight` from one fetch, for what is lit at its vertices or blurred afterwards.
fn hard_sunlight(point: vec3<f32>, offsets: vec4<f32>) -> f32 {
    let at = shadow_lookup(point, offsets);
    return max(shadow_tap(at.place, at.map, point.z), at.beyond);
}

// The mean of `taps` fetches on a sunflower's spiral, out to `radius` texels.
fn shadow_disc(place: vec2<f32>, map: i32, depth: f32, radius: f32, taps: i32) -> f32 {
    var way = vec2(0.8, 0.6) * radius * 2.0 * env.shadow_step;
    var lit = 0.0;
    for (var i = 0; i < taps; i++) {
        lit += shadow_tap(place + way * sqrt((f32(i) + 0.5) / f32(taps)), map, depth);
        way = GOLDEN_TURN * way;
    }
    return lit / f32(taps);
}

// A shadow is crisp beside what casts it, and softer the farther it falls. WebGL lets the map be only compared and
// not read, so the distance is judged by how much of the shade is cast from well above the point.
fn penumbra(place: vec2<f32>, map: i32, depth: f32) -> f32 {
    let widest = clamp(PENUMBRA_METRES / (env.shadow_texel * f32(1 << u32(2 * map))), 1.3, 3.6);
    let shaded = 1.0 - shadow_disc(place, map, depth, widest, 4);
    let from_afar = 1.0 - shadow_disc(place, map, depth + PENUMBRA_FROM * SHADOW_DEPTH_PER_METRE, widest, 4);
    return shadow_disc(place, map, depth, mix(1.3, widest, saturate(from_afar / max(shaded, 0.01))), 12);
}

// The share of direct light at a `shadow_point`. `offsets` is `env.shadow_offsets`.
fn sunlight(point: vec3<f32>, offsets: vec4<f32>) -> f32 {
    if LOW {
        return hard_sunlight(point, offsets);
    }
    let at = shadow_lookup(point, offsets);
    if !HIGH {
        return max(shadow_disc(at.place, at.map, point.z, 1.4, 5), at.beyond);
    }
    // Towards its rim each map gives way to the next, so that no line shows between them.
    let next_share = smoothstep(0.72, 0.98, from_centre(at.place)) * f32(at.map < 2);
    let next_place = select(point.xy * 0.0625 + offsets.zw, point.xy * 0.25 + offsets.xy, at.map == 0);
    var lit = 0.0;
    // Even a software driver leaves a loop when no pixel needs it.
    for (var i = 0; i <= i32(next_share > 0.0); i++) {
        let share = select(next_share, 1.0 - next_share, i == 0);
        lit += share * penumbra(select(next_place, at.place, i == 0), at.map + i, point.z);
    }
    return max(lit, at.beyond);
}

// The share of direct light that a surface mirrors towards the eye, by GGX, on the scale where chalk gives back all of
// it. The three vectors are of unit length, and `head_on` is what the surface mirrors when seen squarely.
fn specular_share(normal: vec3<f32>, to_eye: vec3<f32>, to_light: vec3<f32>, roughness: f32, head_on: vec3<f32>) -> vec3<f32> {
    let halfway = normalize(to_eye + to_light);
    let width = max(roughness * roughness, 0.03);
    let aligned = saturate(dot(normal, halfway));
    let spread = width / (aligned * aligned * (width * width - 1.0) + 1.0);
    let slants = saturate(vec2(dot(normal, to_eye), dot(normal, to_light)));
    let unmasked = 0.5 / max(mix(2.0 * slants.x * slants.y, slants.x + slants.y, width), 0.05);
    let fresnel = mix(head_on, vec3(1.0), pow(1.0 - saturate(dot(halfway, to_eye)) * 0.999, 5.0));
    return min(fresnel * spread * spread * unmasked, vec3(6.0));
}

// The alpha of an opaque pixel that is this much water. The float target keeps it for post/reflections.wgsl.
fn mirroring(water: f32) -> f32 {
    return select(1.0, 1.0 + water, HIGH);
}

// The ground, from the two textures of geometry/ground/paint.rs. plugins/terrain/material.rs sets these for each variant:
// NEAR_GRAIN: the grain shows even at the low level.
// RARE_SURFACES: there may be courts, tracks and water.
// STILL_WATER: the water's colour is worked out at the vertices.
// RIPPLES_AND_DRAPE: the water ripples and mirrors clouds, and a picture may be draped over the ground.
// MAPPED: there is more than grass and water, and there are shadows.
// WEATHERED: there may be snow, rain and fallen leaves.

const GRAINY = HIGH || NEAR_GRAIN;
const BLOOM = vec3(0.62, 0.3, 0.42);
const FALLEN_LEAVES = vec3(0.46, 0.22, 0.045);
const ICE = vec3(0.56, 0.63, 0.7);
const DEEP_WATER = vec3(0.022, 0.075, 0.080);

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) normal: vec4<f32>,
}

struct Surface {
    @builtin(position) clip: vec4<f32>,
    // Across the tile, then x and z.
    @location(0) uv: vec4<f32>,
    // The light in shade, then the share of direct light that the slope can take.
    @location(1) light: vec4<f32>,
    @location(2) haze: vec4<f32>,
    // Then the height.
    @location(3) shadow: vec4<f32>,
    // Then how far night has fallen.
    @location(4) @interpolate(flat) direct: vec4<f32>,
    @location(5) @interpolate(flat) shadow_offsets: vec4<f32>,
    // Then the seconds, and the cloud cover.
    @location(6) @interpolate(flat) eye: vec4<f32>,
    @location(7) @interpolate(flat) to_light: vec4<f32>,
    // Then the depth of snow.
    @location(8) @interpolate(flat) lawn: vec4<f32>,
    // Then the wetness.
    @location(9) @interpolate(flat) zenith: vec4<f32>,
    // Then the thickness of fallen leaves.
    @location(10) @interpolate(flat) horizon: vec4<f32>,
    @location(11) @interpolate(flat) glow: vec3<f32>,
    // Then how much of it is bare earth.
    @location(12) @interpolate(flat) meadow: vec4<f32>,
    @location(13) @interpolate(flat) drape: vec4<f32>,
    @location(14) @interpolate(flat) mean_grain: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Surface {
    let position = in.position;
    let normal = normalize(in.normal.xyz);
    var out: Surface;
    out.clip = env.clip_from_world * vec4(position, 1.0);
    out.uv = vec4(in.uv, position.xz);
    out.light = vec4(ambient(normal), max(dot(normal, env.light), 0.0));
    out.haze = haze(position);
    // A little under the ground, or light would leak along the foot of a wall.
    out.shadow = vec4(shadow_point(position - env.light * env.shadow_texel * 1.5), position.y);
    out.direct = vec4(env.direct, env.night);
    out.shadow_offsets = env.shadow_offsets;
    out.eye = vec4(env.eye, env.seconds);
    out.to_light = vec4(env.light, env.cover);
    out.lawn = vec4(env.lawn, env.snow);
    out.zenith = vec4(env.zenith, env.wetness);
    out.horizon = vec4(env.horizon, env.litter);
    out.glow = env.glow;
    out.meadow = vec4(env.meadow, env.bareness);
    out.drape = env.drape;
    if !GRAINY {
        out.mean_grain = textureLoad(grain, vec2(0), 9);
    }
    if STILL_WATER {
        // Still water changes slowly across a tile, so its colour takes the place of the position.
        let still = water(out, out.light.rgb + env.direct * out.light.a, 0.0, 0.0);
        out.uv = vec4(in.uv, still.rg);
        out.shadow.w = still.b;
    }
    return out;
}

fn water(in: Surface, light: vec3<f32>, sunlit: f32, blur: f32) -> vec3<f32> {
    let position = vec3(in.uv.z, in.shadow.w, in.uv.w);
    let view = normalize(position - in.eye.xyz);
    var tilt = vec2(0.0);
    if RIPPLES_AND_DRAPE {
        let swell = textureSampleLevel(clouds, repeating, position.xz * vec2(0.05, 0.08) + in.eye.w * 0.011, blur).gb;
        let ripples = textureSampleLevel(clouds, repeating, position.zx * vec2(0.13, 0.11) - in.eye.w * 0.017, blur + 1.0).gb;
        tilt = (swell + ripples - 1.0) * 0.075;
    }
    let mirrored = normalize(vec3(view.x + tilt.x, abs(tilt.y * 0.7 - view.y), view.z + tilt.y));
    let grazing = 1.0 - mirrored.y;
    let fresnel = 0.13 + 0.55 * grazing * grazing * grazing * grazing;
    let glint = in.direct.rgb * sunlit * saturate(dot(mirrored, in.to_light.xyz) * 300.0 - 298.7) * 2.0;
    var overhead = gradient(mirrored, in.to_light.xyz, in.zenith.rgb, in.horizon.rgb, in.glow);
    if RIPPLES_AND_DRAPE {
        // The clouds fade out before the distant tiles begin.
        let near = select(saturate(2.0 - distance(position, in.eye.xyz) / 300.0), 1.0, HIGH);
        overhead = mix(overhead, in.horizon.ggb * 1.1 + in.glow * 0.3, cloud(mirrored, in.to_light.xyz, in.to_light.w, in.eye.w, 2.0).y * 0.55 * near);
    }
    // What lies low in the mirror is the far bank.
    let above = mix(overhead, in.lawn.rgb * WOOD_SHADE * 1.2 * light, saturate(1.25 - mirrored.y * 17.0) * 0.7);
    return mix(DEEP_WATER * light, above * vec3(0.82, 0.9, 0.98), fresnel) + glint;
}

// `log2` to within a tenth, which is enough to choose a mip by.
fn rough_log2(value: f32) -> f32 {
    return f32(bitcast<i32>(value)) / 8388608.0 - 126.95;
}

// Puts a surface under those in `laid`, whose alpha is the share of the pixel that they leave bare.
fn under(laid: vec4<f32>, colour: vec3<f32>, lightness: f32, cover: f32) -> vec4<f32> {
    let share = laid.a * cover;
    return vec4(laid.rgb + colour * (share * lightness), laid.a - share);
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    var sunlit = 1.0;
    if MAPPED {
        sunlit = sunlight(in.shadow.xyz, in.shadow_offsets);
    }
    // Distances stay sharp in a finer mip than colours would, which keeps far paths crisp with no anisotropic filter.
    let step_x = dpdx(in.uv);
    let step_y = dpdy(in.uv);
    let across = max(dot(step_x.xy, step_x.xy), dot(step_y.xy, step_y.xy));
    let level = 0.5 * rough_log2(across) + 8.0 - 2.0;
    var a = vec4(0.5);
    if MAPPED {
        a = textureSampleLevel(first, clamping, in.uv.xy, level);
    }
    var specks = in.mean_grain;
    if GRAINY {
        specks = textureSampleBias(grain, repeating, in.uv.zw / GRAIN_METRES, -1.0);
    }
    var jog = vec2(0.0);
    if !HIGH && !RARE_SURFACES {
        // The sampler is then `blocky`, and the grain hides its texels.
        jog = (specks.ra - 0.48) * 0.012;
    }
    let b = textureSampleLevel(second, SECOND_SAMPLER, in.uv.xy + jog, level);

    // A pixel's width in each channel's units; an edge is smoothed over that.
    let sharp = 1.0 / clamp(fwidth(a), vec4(0.004), vec4(0.45));
    let above = saturate((a - 0.75) * sharp + 0.5);
    let below = saturate((0.25 - a) * sharp + 0.5);
    let wild = saturate(1.0 - 2.0 * b.b);

    let grit = 0.72 + specks.a * 0.56;
    var laid = under(vec4(0.0, 0.0, 0.0, 1.0), MARKING, grit, above.a);
    laid = under(laid, ASPHALT, grit, above.r);
    laid = under(laid, BRICK, 0.4 + specks.b * 1.2, above.b);
    laid = under(laid, PAVING, 0.5 + specks.g, above.g);
    laid = under(laid, GRAVEL, 0.45 + specks.a * 1.1, below.a);
    var nearness = max(max(a.r, a.g), max(a.b, 1.0 - a.a));
    var wet = 0.0;
    if RARE_SURFACES {
        let rare = saturate((vec3(b.r, 1.0 - b.r, b.b) - 0.75) / clamp(fwidth(b.rrb), vec3(0.004), vec3(0.45)) + 0.5);
        if MAPPED {
            laid = under(under(laid, COURT, 1.0, rare.y), TRACK, grit, rare.z);
        }
        wet = rare.x * (1.0 - max(max(above.r, above.g), max(above.b, below.a)));
        nearness = max(nearness, b.r);
    }
    laid = under(laid, SAND, grit, below.b);
    // What grows is a little darker beside whatever is laid on it.
    let growth = (0.5 + specks.r * 1.1) * (1.0 - saturate(nearness * 6.0 - 3.9) * 0.3);
    laid = under(laid, PITCH, growth, below.g);
    laid = under(laid, BED + (BLOOM - BED) * saturate(specks.a * 14.0 - 8.9), growth, below.r);
    let rough = saturate(wild * 2.0 - 0.1);
    let natural = mix(in.lawn.rgb, in.meadow.rgb, rough) * mix(vec3(1.0), WOOD_SHADE, saturate(wild * 3.0 - 1.9));
    var colour = under(laid, natural, mix(growth, 0.5 + specks.a, rough * in.meadow.a), 1.0).rgb;

    var snow = 0.0;
    var sheen = 0.0;
    if WEATHERED {
        let paved = max(max(above.r, above.g), max(above.b, below.a));
        // Leaves lie where the sky is partly hidden, which is mostly under trees.
        let heaped = in.horizon.w * saturate((0.98 - b.g) * 4.0) * (1.0 - 0.6 * paved);
        let fallen = select(heaped * heaped * 0.45, saturate((specks.a - 0.69 + heaped * 0.19) * 30.0), GRAINY);
        colour = mix(colour, FALLEN_LEAVES * (0.4 + specks.r * 1.4), fallen * saturate(heaped * 8.0));
        // Ways are cleared, but for a ragged bank along each side. Thin snow lies in patches.
        let drifts = textureSampleLevel(clouds, repeating, in.uv.zw / 23.0, 1.0).r - 0.5;
        let bank = saturate((0.93 + drifts * 0.25 - nearness) * 9.0);
        let lying = saturate((in.lawn.w * 1.5 - 0.62 + drifts * 0.9 + (0.5 - specks.r) * 0.35) * 5.0) * saturate(in.lawn.w * 9.0);
        snow = lying * mix(1.0, max(bank, saturate(0.16 + drifts * 0.7 + (specks.a - 0.5) * 0.4)), paved);
        colour = mix(colour * (1.0 - in.zenith.w * (0.2 + 0.3 * paved)), SNOW * (0.9 + specks.a * 0.14 + drifts * 0.1), snow);
        // Wet paving mirrors the sky, most at a glancing angle and in puddles.
        let line = vec3(in.uv.z, in.shadow.w, in.uv.w) - in.eye.xyz;
        let grazing = select(1.0 - abs(line.y) * inverseSqrt(dot(line, line)), 0.8, STILL_WATER);
        let puddle = select(saturate(drifts * 12.0 - 1.3), 0.1, STILL_WATER);
        sheen = in.zenith.w * paved * grazing * grazing * grazing * (0.22 + 0.45 * puddle) * b.g;
    }

    if HIGH {
        // Blades, slabs and stones are lit on the side that faces the light, and the ground is weathered in patches.
        let towards = textureSampleBias(grain, repeating, (in.uv.zw + in.to_light.xz * 0.012) / GRAIN_METRES, -1.0);
        let slopes = specks - towards;
        let slope = mix(mix(mix(slopes.r, slopes.g * 2.0, above.g), slopes.b * 1.5, above.b), slopes.a, max(above.r, below.a));
        let weather = textureSample(clouds, repeating, in.uv.zw / 19.0).r;
        sunlit *= 1.0 + slope * 1.3 * (1.0 - 0.85 * snow);
        colour *= mix(0.8 + weather * 0.4, 1.0, snow);
    }
    let lamps = LAMP_LIGHT * (in.direct.a * b.a * 0.85);
    let light = in.light.rgb * b.g + in.direct.rgb * (in.light.a * sunlit * (0.5 + 0.5 * b.g)) + lamps;
    colour *= light;
    let frozen = select(0.0, saturate(in.lawn.w * 8.0 - 6.6), WEATHERED);
    if WEATHERED {
        colour = mix(mix(colour, in.horizon.rgb + lamps * 0.5, sheen), ICE * light, wet * frozen * 0.6);
        wet *= 1.0 - frozen * 0.9;
    }
    if HIGH {
        // Against the sun, worn paving shines more than asphalt does, and grass hardly at all.
        let roughness = mix(0.9, 0.72 - 0.25 * specks.g, max(max(above.g, above.b), above.r * 0.6));
        let to_eye = normalize(in.eye.xyz - vec3(in.uv.z, in.shadow.w, in.uv.w));
        let shine = specular_share(vec3(0.0, 1.0, 0.0), to_eye, in.to_light.xyz, roughness, vec3(0.03));
        colour += in.direct.rgb * in.light.a * sunlit * min(shine, vec3(0.6)) * (1.0 - roughness) * 1.5;
    }
    if STILL_WATER {
        colour = mix(colour, vec3(in.uv.zw, in.shadow.w), wet);
    }
    if RIPPLES_AND_DRAPE {
        let blur = 0.5 * rough_log2(max(dot(step_x.zw, step_x.zw), dot(step_y.zw, step_y.zw))) + 3.5;
        colour = mix(colour, water(in, light, sunlit, blur), wet);
        let uv = in.uv.zw * in.drape.xy + in.drape.zw;
        let picture = textureSampleBias(third, clamping, uv, -0.5);
        let inside = step(max(abs(uv.x - 0.5), abs(uv.y - 0.5)), 0.5);
        colour = mix(colour, linear(picture.rgb) * light, picture.a * inside * (1.0 - snow));
        wet *= 1.0 - picture.a * inside;
    }
    return vec4(encoded(colour * in.haze.a + in.haze.rgb), mirroring(max(wet, sheen)));
}

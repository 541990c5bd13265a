// Walls, roofs, trunks and props, in the skins of geometry/textures. With PICTURED it wears a picture instead.
// With CLOSE, walls show their masonry and windows the rooms behind them.

const INDOOR_LIGHT = vec3(1.2, 1.1, 0.92);

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    // Then the openness to the sky, or if negative the brightness of the lamps that light it instead.
    @location(2) normal: vec4<f32>,
    // Then the skin's layer. The two lowest bits of the channels number the walling and the trim.
    @location(3) colour: vec4<f32>,
    // 1 under the pointer, 2 when selected.
    @builtin(instance_index) highlight: u32,
}

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    // The colour, then the layer.
    @location(1) @interpolate(flat) paint: vec4<f32>,
    // The light in shade, then the share of direct light that the face can take.
    @location(2) light: vec4<f32>,
    @location(3) haze: vec4<f32>,
    @location(4) shadow: vec3<f32>,
    @location(5) reflection: vec3<f32>,
    // Towards the eye and the light: along u, along v, and out of the face.
    @location(6) to_eye: vec3<f32>,
    // Then how much one brick or stone differs from the next.
    @location(7) @interpolate(flat) to_light: vec4<f32>,
    // Then how far night has fallen.
    @location(8) @interpolate(flat) direct: vec4<f32>,
    @location(9) @interpolate(flat) shadow_offsets: vec4<f32>,
    // The colour of the trim, then 1 for a bay of a facade.
    @location(10) @interpolate(flat) trim: vec4<f32>,
    // Counts bricks or stones along and up the wall.
    @location(11) courses: vec2<f32>,
    // Half the width of the joints, as shares of a unit, then the stagger and the lightness of the mortar.
    @location(12) @interpolate(flat) joints: vec4<f32>,
}

fn layer_of(in: Vertex) -> i32 {
    return i32(in.colour.a * 255.0 + 0.5);
}

// The row of a table for a vertex's walling (bit 0) or trim (bit 1). A software driver is slow to index an array.
fn dressing(in: Vertex, bit: u32, rows: array<vec4<f32>, 8>) -> vec4<f32> {
    let is_set = (vec3<u32>(in.colour.rgb * 255.0 + 0.5) & vec3(1u << bit)) != vec3(0u);
    let low = select(select(rows[0], rows[1], is_set.r), select(rows[2], rows[3], is_set.r), is_set.g);
    let high = select(select(rows[4], rows[5], is_set.r), select(rows[6], rows[7], is_set.r), is_set.g);
    return select(low, high, is_set.b);
}

fn trim_of(in: Vertex) -> vec3<f32> {
    return dressing(in, 1u, TRIMS).rgb;
}

@vertex
fn vertex(in: Vertex) -> Surface {
    let layer = layer_of(in);
    var normal = normalize(in.normal.xyz);
    var position = in.position;
    var out: Surface;
    out.uv = in.uv;
    if layer == CLOTH_LAYER {
        // Both sides must move the same way.
        let across = normal * sign(normal.x + 0.37 * normal.z);
        let phase = in.uv.x * 7.0 - env.seconds * 4.5 + position.y * 1.5;
        position += across * sin(phase) * in.uv.x * 0.17;
        normal = normalize(normal + cross(normal, vec3(0.0, cos(phase) * 0.5, 0.0)));
    }
    out.uv.y -= env.seconds * select(select(0.0, 0.04, layer == WATER_LAYER), 0.6, layer == SPRAY_LAYER);

    let line = env.eye - position;
    let distance = length(line);
    let to_eye = line / distance;
    let colour = linear(in.colour.rgb);
    out.clip = env.clip_from_world * vec4(position, 1.0);
    out.paint = vec4(select(weathered(colour, normal), colour, in.normal.w < 0.0), f32(layer));
    // At night the lamps below warm what is near the ground, where the openness is least.
    let lamps = LAMP_LIGHT * env.night * (0.035 + select(0.9, 0.1, layer == BARK_LAYER) * saturate(1.0 - in.normal.w)) * saturate(1.0 - normal.y);
    let glowing = select(0.0, 2.6 * env.night, layer == GLOW_LAYER) + select(0.0, 0.35 * env.from_sky.g, layer == SPRAY_LAYER);
    out.light = vec4(ambient(normal) * in.normal.w + lamps + glowing, max(dot(normal, env.light), 0.0));
    out.light = select(out.light, vec4(INDOOR_LIGHT * -in.normal.w, 0.0), in.normal.w < 0.0);
    out.haze = tinted(haze(position), f32(in.highlight));
    out.shadow = shadow_point(position + normal * max(env.shadow_texel * 1.4, distance * env.shadow_step * 5.0));

    let mirrored = reflect(-to_eye, normal);
    let grazing = 1.0 - saturate(dot(normal, to_eye));
    let seen = mix(env.from_ground * 0.45, sky(vec3(mirrored.x, abs(mirrored.y) * 0.6 + 0.1, mirrored.z)), saturate(mirrored.y * 1.6 + 0.55));
    out.reflection = seen * (0.22 + 0.5 * grazing * grazing * grazing);

    let along = normalize(cross(vec3(0.0, 1.0, 0.0), normal) + vec3(1e-5, 0.0, 0.0));
    let face = transpose(mat3x3(along, cross(normal, along), normal));
    out.to_eye = face * line;
    out.trim = vec4(trim_of(in), f32(layer >= FIRST_BAY));
    out.to_light = vec4(face * env.light, 0.0);
    if CLOSE {
        let unit = dressing(in, 0u, WALL_UNITS);
        let tone = dressing(in, 0u, WALL_TONES);
        out.courses = select(in.uv * SKIN_METRES, vec2(dot(position, along), position.y), layer >= FIRST_BAY) / unit.xy;
        out.joints = vec4(unit.zw / unit.xy * 0.5, tone.xy);
        out.to_light.w = tone.z;
    }
    out.direct = vec4(env.direct, env.night);
    out.shadow_offsets = env.shadow_offsets;
    return out;
}

@vertex
fn caster(in: Vertex) -> @builtin(position) vec4<f32> {
    return env.clip_from_world * vec4(in.position, 1.0);
}

// How far across a bay a ray has gone when it reaches the glass.
fn parallax(ray: vec3<f32>) -> vec2<f32> {
    return ray.xy / max(ray.z, length(ray) * 0.3) * 0.045;
}

// What multiplies a wall's colour. It averages 1, and fades to that where the units are smaller than pixels.
fn masonry(in: Surface) -> vec3<f32> {
    let pixel = fwidth(in.courses) + 1e-5;
    let row = floor(in.courses.y);
    let at = vec2(in.courses.x + row * in.joints.z, in.courses.y);
    let to_joint = 0.5 - abs(fract(at) - 0.5);
    let joint = min(saturate((in.joints.xy - to_joint) / pixel + 0.5), 2.0 * in.joints.xy / pixel);
    let blur = max(pixel.x, pixel.y);
    let mortar = (joint.x + joint.y - 2.0 * (in.joints.x + in.joints.y)) * in.joints.w * saturate(1.5 - 3.0 * blur);
    let unit = (hash(floor(at)) * 2.0 - 1.0) * in.to_light.w * saturate(1.2 - 0.6 * blur);
    // Pale mortar is greyer than the brick.
    return 1.0 + unit + mortar * select(vec3(1.0), vec3(0.4, 1.5, 2.0), in.joints.w > 0.0);
}

// How brightly the room behind a window shows, where the line of sight meets its floor, its ceiling or a wall.
fn interior(in: Surface, room: f32) -> f32 {
    let start = fract(in.uv);
    let ray = -in.to_eye.xy / max(in.to_eye.z, 1e-3) * 1.3;
    let reach = select(start, 1.0 - start, ray > vec2(0.0)) / max(abs(ray), vec2(1e-4));
    let depth = min(min(reach.x, reach.y), 1.0);
    let height = start.y + ray.y * depth;
    // Desks and shelves stand along the walls, and lamps cross the ceiling.
    let piece = fract(floor((start.x + ray.x * depth + depth) * 4.0) * 0.37 + room * 5.0);
    let walls = select(1.0, 0.15 + 0.3 * piece, height < 0.15 + 0.5 * piece * piece) * select(1.2, 0.65, depth < 1.0);
    let ceiling = select(0.8, 3.2, fract(depth * 2.5) > 0.86);
    return select(walls, select(0.3, ceiling, ray.y > 0.0), reach.y == depth) * (1.25 - 0.6 * depth);
}

fn window(in: Surface, sunlit: f32) -> vec3<f32> {
    let room = hash(floor(in.uv));
    let height = fract(in.uv.y);
    let blind = step(1.2 - 0.6 * fract(room * 7.0), height);
    var inside = 0.6;
    if CLOSE {
        inside = mix(interior(in, room), 0.6, blind);
    }
    let daylit = in.light.rgb * vec3(0.15, 0.128, 0.085) * inside + (in.light.rgb + in.direct.rgb * sunlit) * 0.14 * blind;
    let lit = in.direct.a * step(room, 0.42) * (0.35 + room * 1.6) * (0.2 + inside);
    return daylit + in.reflection * vec3(0.75, 0.95, 1.0) * (0.15 + 0.45 * fract(room * 13.0) + 0.4 * height) + vec3(1.0, 0.68, 0.3) * lit;
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    var sunlit = in.light.a * sunlight(in.shadow, in.shadow_offsets);
    if PICTURED {
        let picture = textureSample(first, repeating, in.uv).rgb;
        let light = in.light.rgb + in.direct.rgb * sunlit + LAMP_LIGHT * in.direct.a * 0.25;
        return vec4(encoded(linear(picture) * light * in.haze.a + in.haze.rgb), 1.0);
    }
    let layer = i32(in.paint.a);
    var skin = textureSampleBias(skins, repeating, in.uv, layer, -0.4);
    if HIGH {
        // An opening is a real recess: one sees its reveal, and the wall shades the glass.
        let opening = 1.0 - smoothstep(0.25, 0.45, skin.a);
        let deep = in.uv - parallax(in.to_eye);
        let behind = textureSample(skins, repeating, deep, layer);
        let reveal = smoothstep(0.25, 0.45, behind.a);
        let overhung = smoothstep(0.25, 0.45, textureSample(skins, repeating, deep + parallax(in.to_light.xyz), layer).a);
        let slope = skin.a - textureSample(skins, repeating, in.uv + in.to_light.xy * 0.004, layer).a;
        sunlit *= mix(clamp(1.0 + slope * 3.0, 0.4, 1.25), 1.0 - max(overhung, reveal * 0.5), opening);
        skin = mix(skin, mix(behind, vec4(0.66, 0.0, 0.0, 0.0), reveal), opening);
    }
    var paint = in.paint.rgb;
    if CLOSE {
        paint *= masonry(in);
        // The edges of frames and glass stay crisp where a texel covers several pixels.
        let crispness = clamp(in.trim.a * 0.004 / (fwidth(in.uv.y) + 1e-6), 1.0, 5.0);
        skin = vec4(skin.r, saturate((skin.gb - 0.5) * crispness + 0.5), skin.a);
    }
    let lightness = skin.r * skin.r * 1.5625;
    let matt = mix(paint, in.trim.rgb, skin.g) * (in.light.rgb + in.direct.rgb * sunlit);
    let colour = mix(matt, window(in, sunlit), skin.b) * lightness;
    return vec4(encoded(finished(in, skin, colour, sunlit) * in.haze.a + in.haze.rgb), 1.0);
}

// For distant.wgsl: the position, and the light from a face in its skin's mean colours.
fn speck(in: Vertex) -> mat2x3<f32> {
    let skin = textureLoad(skins, vec2(0), layer_of(in), SKIN_LEVELS - 1);
    let light = ambient(in.normal.xyz) + direct(in.normal.xyz) + LAMP_LIGHT * env.night * 0.035 * saturate(1.0 - in.normal.y);
    let glass = light * 0.05 + env.horizon * 0.14 + vec3(1.0, 0.68, 0.3) * env.night * 0.25;
    let colour = mix(mix(weathered(decoded(in.colour.rgb), in.normal.xyz), trim_of(in), skin.g) * light, glass, skin.b) * skin.r * skin.r * 1.5625;
    return mat2x3(in.position, mix(colour, vec3(1.0, 0.62, 0.12), f32(in.highlight) * 0.11));
}

// At the high level a skin's heights are its normal map, and its wall, trim and glass are its roughness map.
fn finished(in: Surface, skin: vec4<f32>, colour: vec3<f32>, sunlit: f32) -> vec3<f32> {
    if !HIGH {
        return colour;
    }
    let layer = i32(in.paint.a);
    let here = textureSample(skins, repeating, in.uv, layer).a;
    let beside = vec2(textureSample(skins, repeating, in.uv + vec2(0.004, 0.0), layer).a, textureSample(skins, repeating, in.uv + vec2(0.0, 0.004), layer).a);
    // No two panes lie quite in one plane, so the sun catches them one by one.
    let pane = (fract(hash(floor(in.uv)) * vec2(17.0, 43.0)) - 0.5) * 0.06;
    let normal = normalize(vec3(mix(clamp((here - beside) * 2.0, vec2(-0.6), vec2(0.6)), pane, skin.b), 1.0));
    let roughness = mix(mix(0.95 - 0.35 * skin.r, 0.45, skin.g), 0.2, skin.b);
    let shine = specular_share(normal, normalize(in.to_eye), in.to_light.xyz, roughness, vec3(0.03 + 0.05 * skin.b));
    // What leans towards the sky is lighter, so relief shows in the shade too.
    return colour * (1.0 + 0.35 * normal.y) + in.direct.rgb * sunlit * shine;
}

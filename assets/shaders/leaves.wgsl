// Clumps of leaves, which face the eye or, when casting shadows, the light.

struct Vertex {
    @location(0) centre: vec3<f32>,
    // Metres right and up from the centre, the clump's range, and the crown's radius.
    @location(1) corner: vec4<f32>,
    // From the crown's middle; zero for the middle clump. Then that clump's width over its height, or its inverse negated.
    @location(2) outward: vec4<f32>,
    // Then the cover below which the sprite is cut away.
    @location(3) colour: vec4<f32>,
    @location(4) uv: vec2<f32>,
}

struct Surface {
    @builtin(position) clip: vec4<f32>,
    // Then how squarely the crown faces the light here.
    @location(0) uv: vec3<f32>,
    @location(1) shaded: vec3<f32>,
    @location(2) lit: vec3<f32>,
    // Then the vertex's cutoff.
    @location(3) @interpolate(flat) haze: vec4<f32>,
    // The light's direction on the sprite.
    @location(4) @interpolate(flat) light: vec2<f32>,
    // The light from snow on the leaves, then how far up a leaf must face to hold any.
    @location(5) @interpolate(flat) snow: vec4<f32>,
}

struct Placed {
    position: vec3<f32>,
    right: vec3<f32>,
    up: vec3<f32>,
    facing: vec3<f32>,
}

fn place(in: Vertex, facing: vec3<f32>) -> Placed {
    let right = normalize(cross(vec3(1e-4, 1.0, 0.0), facing));
    let up = cross(facing, right);
    let share = lod_distance(in.centre) / in.corner.z;
    var corner = in.corner.xy;
    if dot(in.outward.xyz, in.outward.xyz) < 1e-4 {
        // Seen from above, a crown is as tall as it is wide.
        let ratio = select(in.outward.w, -1.0 / in.outward.w, in.outward.w < 0.0);
        corner.y *= mix(1.0, ratio, facing.y * facing.y);
        corner *= mix(0.78, 1.0, smoothstep(0.2, 0.8, share));
    } else {
        // What the middle clump hides need not be drawn.
        corner *= (1.0 - smoothstep(0.7, 1.0, share)) * smoothstep(-0.42, -0.18, dot(in.outward.xyz, facing));
    }
    return Placed(in.centre + right * corner.x + up * corner.y, right, up, facing);
}

@vertex
fn vertex(in: Vertex) -> Surface {
    let placed = place(in, normalize(env.eye - in.centre));
    let radius = in.corner.w;
    let normal = normalize(in.outward.xyz + (placed.position - in.centre) / radius * 0.8 + placed.facing * 0.3);
    let air = haze(in.centre);
    let colour = linear(in.colour.rgb) * air.a;
    // The crown's own shade comes from its shape; the map is asked only about what stands between it and the light.
    let outside = mix(in.centre, placed.position, 0.6) + env.light * radius * (1.7 - dot(in.outward.xyz, env.light));
    var out: Surface;
    out.clip = env.clip_from_world * vec4(placed.position, 1.0);
    out.uv = vec3(in.uv, dot(normal, env.light) * 0.6 + 0.36);
    out.shaded = colour * (ambient(normal) * vec3(1.05, 1.1, 0.9) * (0.95 + 0.22 * normal.y) + LAMP_LIGHT * env.night * 0.03);
    out.lit = colour * env.direct * vec3(1.15, 1.1, 0.85) * (0.15 + 0.85 * hard_sunlight(shadow_point(outside), env.shadow_offsets));
    // Twigs blur into a thin veil in the small mips, and a far tree would be cut away whole.
    let thinning = select(0.0, saturate(lod_distance(in.centre) / radius / 70.0 - 0.3), in.colour.a < 0.34);
    out.haze = vec4(air.rgb, in.colour.a * (1.0 - 0.42 * thinning));
    out.snow = vec4(SNOW * air.a * (env.from_sky + env.direct * 0.3) * 0.7, mix(1.2, 0.5 - 0.2 * normal.y, smoothstep(0.3, 0.7, env.snow)));
    out.light = vec2(dot(placed.right, env.light), dot(placed.up, env.light));
    return out;
}

struct Cutout {
    @builtin(position) clip: vec4<f32>,
    // Then the cutoff.
    @location(0) uv: vec3<f32>,
}

@vertex
fn caster(in: Vertex) -> Cutout {
    return Cutout(env.clip_from_world * vec4(place(in, env.light).position, 1.0), vec3(in.uv, in.colour.a + 0.05));
}

@fragment
fn cutout(in: Cutout) {
    if textureSample(foliage, quick, in.uv.xy).a < in.uv.z {
        discard;
    }
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    let leaf = textureSample(foliage, quick, in.uv.xy);
    var cover = 1.0;
    if !LOW {
        cover = saturate((leaf.a - in.haze.a) / max(fwidth(leaf.a), 0.01) + 0.5);
    } else if leaf.a < in.haze.a {
        discard;
    }
    let sunlit = saturate(in.uv.z + dot(leaf.gb - 0.5, in.light) * 1.1);
    let colour = mix(in.shaded + in.lit * sunlit, in.snow.rgb, saturate((leaf.b - in.snow.a) * 4.0)) * (leaf.r * leaf.r * 1.7);
    return vec4(encoded(colour + in.haze.rgb), cover);
}

// For distant.wgsl: the position, and the mean light from a crown.
fn speck(in: Vertex) -> mat2x3<f32> {
    let placed = place(in, normalize(env.eye - in.centre));
    let shaded = ambient(placed.facing) * vec3(1.05, 1.1, 0.9) * (0.95 + 0.22 * placed.facing.y);
    let lit = env.direct * vec3(1.15, 1.1, 0.85) * saturate(dot(placed.facing, env.light) * 0.45 + 0.36);
    return mat2x3(placed.position, mix(linear(in.colour.rgb), SNOW, env.snow * 0.15) * (shaded + lit) * 0.8);
}

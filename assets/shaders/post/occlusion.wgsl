// Ambient occlusion: how much of the sky each point loses to what stands near it.

const SAMPLES = 16;
// Each pixel of a square of this side samples other points, and `darken` takes the mean of such a square.
const PATTERN = 4;
const STRENGTH = 1.5;
// The share of it that shows in full sun, where it stands for shadows too fine for the maps.
const IN_SUN = 0.4;

// Along the surface to the next pixel, on the side where the surface goes on more nearly straight.
fn along_surface(uv: vec2<f32>, step: vec2<f32>, depth: f32, offset: vec3<f32>) -> vec3<f32> {
    let near = vec2(depth_at(uv + step), depth_at(uv - step));
    let bends = abs(2.0 * near - vec2(depth_at(uv + 2.0 * step), depth_at(uv - 2.0 * step)) - depth);
    let ends = vec2(dot(uv + 2.0 * step, sign(step)), dot(uv - 2.0 * step, sign(step)));
    let is_ahead = ends.y < 0.0 || (ends.x < 1.0 && bends.x < bends.y);
    return select(offset - unproject(uv - step, near.y), unproject(uv + step, near.x) - offset, is_ahead);
}

// The share of points in a dome over the surface that lie within something. Most lie close, for the sake of creases.
fn buried_share(origin: vec3<f32>, normal: vec3<f32>, radius: f32, pixel: vec2<i32>) -> f32 {
    let cell = pixel % PATTERN;
    let order = f32((cell.x * 5 + cell.y * 4 + (cell.x & 1) * 2) % 16);
    let tangent = normalize(cross(normal, select(vec3(0.0, 1.0, 0.0), vec3(1.0, 0.0, 0.0), abs(normal.y) > 0.8)));
    let frame = post.clip_from_offset * mat3x4(vec4(tangent, 0.0), vec4(cross(normal, tangent), 0.0), vec4(normal, 0.0));
    let start = post.clip_from_offset * vec4(origin, 1.0);
    var way = vec2(cos(order * 2.39996), sin(order * 2.39996));
    var buried = 0.0;
    var seen = 1e-3;
    for (var i = 0; i < SAMPLES; i++) {
        let outward = (f32(i) + fract(order * 0.618)) / f32(SAMPLES);
        let lean = fract(f32(i) * 0.7549 + order / 16.0) * 0.96;
        let reach = radius * (0.03 + 0.97 * outward * outward);
        let clip = start + frame * vec3(way * sqrt(lean), sqrt(1.0 - lean)) * reach;
        let point = on_screen(clip);
        let behind = clip.w * (1.0 - point.z / depth_at(point.xy));
        // What stands well in front of a point only hides it, and says nothing of what is there.
        let known = saturate(3.0 - behind / (reach + radius * 0.05)) * step(from_centre(point.xy - 0.5), 0.5);
        buried += known * saturate(behind / reach * 12.0);
        seen += mix(0.5, 1.0, known);
        way = GOLDEN_TURN * way;
    }
    return buried / seen;
}

// The share of light that is lost, the distance, and how much that may differ on the same surface nearby.
@fragment
fn measure(in: Surface) -> @location(0) vec4<f32> {
    let depth = depth_at(in.uv);
    let offset = unproject(in.uv, depth);
    let distance = length(offset);
    if depth <= SKY_DEPTH {
        return vec4(0.0, 60000.0, 1.0, 1.0);
    }
    let across = along_surface(in.uv, vec2(post.texel.x, 0.0), depth, offset);
    let down = along_surface(in.uv, vec2(0.0, post.texel.y), depth, offset);
    let normal = normalize(cross(normalize(down), normalize(across)));
    let pixel = length(unproject(in.uv + post.texel, depth) - offset);
    let radius = min(0.4 + distance * 0.3, 4.5 + distance * 0.03);
    let buried = buried_share(offset + normal * pixel, normal, radius, vec2<i32>(in.clip.xy));

    let position = env.eye + offset;
    let sunlit = hard_sunlight(shadow_point(position + normal * (pixel * 3.0 + env.shadow_texel * 2.0)), env.shadow_offsets);
    let scattered = ambient(normal).g + 1e-4;
    let share = mix(IN_SUN, 1.0, scattered / (scattered + direct(normal).g * sunlit));
    let spread = pixel * 2.5 / max(abs(dot(normal, offset)) / distance, 0.02) + distance * 0.004;
    return vec4(buried * share * haze(position).a, distance, spread, 1.0);
}

// Gives light, where the scene had encoded colours.
@fragment
fn darken(in: Surface) -> @location(0) vec4<f32> {
    let own = textureSampleLevel(second, blocky, in.uv, 0.0);
    var sum = vec2(0.0);
    for (var i = 0; i < PATTERN * PATTERN; i++) {
        let other = textureSampleLevel(second, blocky, in.uv + vec2(f32(i % PATTERN - 2), f32(i / PATTERN - 2)) * post.texel, 0.0);
        sum += vec2(other.r, 1.0) * saturate(2.0 - abs(other.g - own.g) / min(own.b, other.b));
    }
    let scene = textureSampleLevel(first, blocky, in.uv, 0.0);
    let light = light_of(scene.rgb);
    // Lamps and lit windows give their own light.
    let lost = sum.x / sum.y * (1.0 - env.night * smoothstep(0.15, 0.45, brightest(light)));
    // Light bounces about in a corner and takes on its colour, so the shade there is never grey or black.
    let bounced = light / (brightest(light) + 1e-4) * 0.3;
    return vec4(light * exp(-lost * STRENGTH * (1.7 - bounced)), scene.a);
}

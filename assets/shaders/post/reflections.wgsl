// Water mirrors what the picture shows above it. Where the picture does not hold that, it keeps the sky that it was drawn with.

const STEPS = 40;
const REFINEMENTS = 5;
const NOT_WATER = -1.0;
// Between the fetches of the blur, as a share of the picture's height.
const SMEAR = 0.0011;
// What water mirrors is a little darker and bluer, and what it does not mirror is its own depths.
const WATER_TINT = vec3(0.84, 0.9, 0.98);
const DEPTHS = vec3(0.022, 0.075, 0.080);

// Ripples flatten with distance, as a pixel takes in more of them.
fn ripple_normal(position: vec3<f32>, distance: f32) -> vec3<f32> {
    let blur = log2(1.0 + distance * 0.03);
    let swell = textureSampleLevel(clouds, repeating, position.xz * vec2(0.05, 0.08) + env.seconds * 0.011, blur).gb;
    let ripples = textureSampleLevel(clouds, repeating, position.zx * vec2(0.13, 0.11) - env.seconds * 0.017, blur + 1.0).gb;
    let tilt = (swell + ripples - 1.0) * 0.022 / (1.0 + distance * 0.012);
    return normalize(vec3(tilt.x, 1.0, tilt.y));
}

// The uv of what a ray meets, and how sure that is. Depth changes evenly along a line on the screen, so the ray is followed there.
fn trace(origin: vec3<f32>, way: vec3<f32>, jitter: f32) -> vec3<f32> {
    let near = post.clip_from_offset * vec4(origin, 1.0);
    let far = post.clip_from_offset * vec4(way, 0.0);
    if far.w < 0.02 {
        return vec3(0.0);
    }
    let start = on_screen(near);
    let line = on_screen(far) - start;
    // The ray ends at its vanishing point, or where it leaves the picture.
    let room = select(start.xy, 1.0 - start.xy, line.xy > vec2(0.0)) / max(abs(line.xy), vec2(1e-6));
    let end = min(1.0, min(room.x, room.y));
    var before = 0.0;
    var was_in_front = true;
    for (var i = 1; i <= STEPS; i++) {
        // The steps start short, for the sake of the near bank.
        let share = min((f32(i) - jitter) / f32(STEPS - 1), 1.0);
        let after = end * share * (0.3 + 0.7 * share);
        let point = start + line * after;
        let is_in_front = max(point.z, SKY_DEPTH) >= depth_at(point.xy);
        if was_in_front && !is_in_front {
            var span = vec2(before, after);
            for (var j = 0; j < REFINEMENTS; j++) {
                let half = (span.x + span.y) * 0.5;
                let middle = start + line * half;
                span = select(vec2(span.x, half), vec2(half, span.y), middle.z >= depth_at(middle.xy));
            }
            // The ray has met a surface only if it is not far behind it. Otherwise it has passed at the back of something.
            let met = start + line * span.y;
            if start.z + line.z * span.x > depth_at(met.xy) * 0.72 {
                return vec3(met.xy, 1.0);
            }
        }
        was_in_front = is_in_front;
        before = after;
    }
    let last = start + line * end;
    return vec3(last.xy, f32(end == 1.0 && depth_at(last.xy) <= SKY_DEPTH));
}

// The colour of the water with its reflection, multiplied by how sure that is, which is in alpha.
@fragment
fn search(in: Surface) -> @location(0) vec4<f32> {
    if textureSampleLevel(first, clamping, in.uv, 0.0).a <= 1.0 {
        return vec4(0.0, 0.0, 0.0, NOT_WATER);
    }
    let offset = unproject(in.uv, depth_at(in.uv));
    let distance = length(offset);
    let bounced = reflect(offset / distance, ripple_normal(env.eye + offset, distance));
    let way = vec3(bounced.x, max(bounced.y, 0.002), bounced.z);
    let met = trace(offset + vec3(0.0, 0.02 + distance * 0.0005, 0.0), way, fract(dot(in.clip.xy, vec2(0.5, 0.381966))));
    let grazing = 1.0 - way.y;
    let fresnel = 0.16 + 0.64 * grazing * grazing * grazing * grazing;
    let depths = DEPTHS * (env.from_sky + direct(vec3(0.0, 1.0, 0.0)) * 0.6);
    let mirrored = mix(depths, textureSampleLevel(first, clamping, met.xy, 0.0).rgb * WATER_TINT, fresnel);
    // A reflection fades as its source nears the top of the picture, or a side that the ray is heading for.
    let aside = min(met.x, 1.0 - met.x) / (abs(met.x - in.uv.x) * 0.6 + 1e-4);
    return vec4(mirrored, 1.0) * met.z * saturate(met.y * 8.0) * saturate(aside) * haze(env.eye + offset).a;
}

// Ripples too fine to draw smear a reflection up and down.
@fragment
fn mirror(in: Surface) -> @location(0) vec4<f32> {
    let own = textureSampleLevel(first, clamping, in.uv, 0.0);
    let water = saturate(own.a - 1.0);
    var sum = vec4(0.0);
    var weights = 1e-4;
    for (var i = 0; i < 14 * i32(water > 0.0); i++) {
        let place = vec2(i % 2, i / 2 - 3);
        let other = textureSampleLevel(second, blocky, in.uv + vec2<f32>(place) * vec2(post.texel.x, max(post.texel.y, SMEAR)), 0.0);
        let weight = f32((4 - abs(place.y)) * (2 - place.x)) * f32(other.a > NOT_WATER);
        sum += other * weight;
        weights += weight;
    }
    let mirrored = sum / weights * water;
    return vec4(own.rgb * (1.0 - mirrored.a) + mirrored.rgb, 1.0);
}

// A cube round the eye, behind everything else. With PANORAMA it shows a scene's own picture.

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) direction: vec3<f32>,
    // Then the cloud cover, the seconds and the stars' brightness.
    @location(1) @interpolate(flat) sun: vec4<f32>,
    @location(2) @interpolate(flat) zenith: vec4<f32>,
    @location(3) @interpolate(flat) horizon: vec4<f32>,
    @location(4) @interpolate(flat) glow: vec3<f32>,
    @location(5) @interpolate(flat) cloud_light: vec3<f32>,
    @location(6) @interpolate(flat) cloud_shade: vec3<f32>,
    @location(7) @interpolate(flat) light: vec3<f32>,
    @location(8) @interpolate(flat) disc: vec3<f32>,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(2) unturned: vec4<f32>) -> Surface {
    let clip = env.clip_from_world * vec4(position, 0.0);
    return Surface(
        vec4(clip.xy, 0.0, clip.w), unturned.xyz,
        vec4(env.sun, env.cover), vec4(env.zenith, env.seconds), vec4(env.horizon, env.stars),
        env.glow, env.cloud_light, env.cloud_shade, env.light, env.direct * env.disc,
    );
}

fn stars(direction: vec3<f32>) -> f32 {
    let plane = direction.xz / (abs(direction.y) + 1.0) * 90.0;
    let chance = hash(floor(plane));
    let offset = fract(plane) - 0.25 - 0.5 * fract(chance * vec2(37.0, 91.0));
    let brightness = saturate(chance * 7.0 - 6.0);
    return brightness * brightness * brightness * saturate(1.0 - dot(offset, offset) * 70.0) * saturate(direction.y * 4.0);
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    let direction = normalize(in.direction);
    if PANORAMA {
        let uv = vec2(atan2(direction.x, -direction.z) / 6.2831853 + 0.5, clamp(acos(direction.y) / 3.14159265, 0.002, 0.998));
        return vec4(textureSampleLevel(first, repeating, uv, 0.0).rgb, 1.0);
    }
    let cover = cloud(direction, in.sun.xyz, in.sun.w, in.zenith.w, 0.0);
    let clear = gradient(direction, in.sun.xyz, in.zenith.rgb, in.horizon.rgb, in.glow);
    let behind = mix(clear, mix(in.cloud_shade, in.cloud_light, cover.x), cover.y);
    // The disc is the sun by day and the moon by night.
    let apart = 1.0 - dot(direction, in.light);
    let disc = saturate((0.00011 - apart) * 40000.0) * 3.0 + 0.0005 / (apart + 0.0011);
    let lights = in.disc * (disc * saturate(direction.y * 200.0)) + stars(direction) * in.horizon.w;
    // A little noise hides the bands in a dark gradient.
    let dither = 1.0 + (fract(dot(in.clip.xy, vec2(0.7549, 0.5698))) - 0.5) * 0.014;
    return vec4(encoded((behind + lights * (1.0 - cover.y * 0.93)) * dither), 1.0);
}

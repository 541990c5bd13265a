// The glow round lamps and lit windows: their light, blurred to three widths.

// Light starts to glow at this brightness, over that of the horizon, so that a dusk sky does not.
const THRESHOLD = 0.12;

// A soft square of fetches, `step` apart.
fn blurred(picture: texture_2d<f32>, uv: vec2<f32>, step: vec2<f32>, threshold: f32) -> vec3<f32> {
    var sum = vec3(0.0);
    for (var i = 0; i < 16; i++) {
        let place = vec2(f32(i % 4), f32(i / 4)) - 1.5;
        let weights = 2.5 - abs(place);
        let light = min(textureSampleLevel(picture, clamping, uv + place * step, 0.0).rgb, vec3(4.0));
        sum += light * saturate(1.0 - threshold / (brightest(light) + 1e-5)) * weights.x * weights.y;
    }
    return sum / 36.0;
}

// The size in uv of a pixel that is being drawn.
fn pixel_size(in: Surface) -> vec2<f32> {
    return in.uv / in.clip.xy;
}

@fragment
fn extract(in: Surface) -> @location(0) vec4<f32> {
    return vec4(blurred(first, in.uv, pixel_size(in) * 0.4, THRESHOLD + brightest(env.horizon + env.glow) * 1.5), 1.0);
}

@fragment
fn shrink(in: Surface) -> @location(0) vec4<f32> {
    return vec4(blurred(first, in.uv, pixel_size(in) * 0.6, 0.0), 1.0);
}

@fragment
fn gather(in: Surface) -> @location(0) vec4<f32> {
    let step = pixel_size(in);
    let glow = blurred(first, in.uv, step, 0.0) + blurred(second, in.uv, step * 3.0, 0.0) + blurred(third, in.uv, step * 9.0, 0.0);
    return vec4(glow / 3.0, 1.0);
}

// From light to the screen. Middle tones keep the colours that the other levels show, and highlights roll off.

const BLOOM_GAIN = 1.3;
const EXPOSURE = 0.96;
const CONTRAST = 1.12;
// Light brighter than this is squeezed into what is left below white.
const SHOULDER = 0.62;

fn rolled_off(light: vec3<f32>) -> vec3<f32> {
    let over = max(light - SHOULDER, vec3(0.0)) / (1.0 - SHOULDER);
    return min(light, vec3(SHOULDER)) + (1.0 - SHOULDER) * (1.0 - exp(-over));
}

fn tone_mapped(light: vec3<f32>) -> vec3<f32> {
    // Contrast turns about the brightness of a shaded wall, which is less at dusk, so that night is not crushed.
    let pivot = env.from_sky.g * 0.5 + 1e-3;
    let graded = light * EXPOSURE * pow(clamp(brightest(light) / pivot, 0.25, 1.6), CONTRAST - 1.0);
    // Channel by channel, a sunlit wall pales and keeps its texture. By the brightest channel, it keeps its hue.
    let peak = brightest(graded) + 1e-5;
    return mix(rolled_off(graded), graded * rolled_off(vec3(peak)) / peak, 0.25);
}

@fragment
fn tone_map(in: Surface) -> @location(0) vec4<f32> {
    let glow = textureSampleLevel(second, clamping, in.uv, 0.0).rgb * BLOOM_GAIN * env.night;
    let own = textureSampleLevel(first, clamping, in.uv, 0.0).rgb;
    // A glow shows against the dark. Over its own source it would wash out a projected picture or a window's frame.
    let light = own + glow * saturate(1.0 - brightest(own) * 2.2);
    // Half a step of noise hides the bands in a glow.
    let dither = (fract(dot(in.clip.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
    return vec4(encoded(tone_mapped(light)) + dither, 1.0);
}

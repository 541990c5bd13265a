// From light to the screen. Middle tones keep the colours that the other levels show, and highlights roll off.

const BLOOM_GAIN = 1.3;
const EXPOSURE = 0.96;
const CONTRAST = 1.12;
// Light brighter than this is squeezed into what is left below white.
const SHOULDER = 0.62;

fn tone_mapped(light: vec3<f32>) -> vec3<f32> {
    let peak = brightest(light) + 1e-5;
    // Contrast turns about the brightness of a shaded wall, which is less at dusk, so that night is not crushed.
    let pivot = env.from_sky.g * 0.5 + 1e-3;
    let graded = peak * EXPOSURE * pow(clamp(peak / pivot, 0.25, 2.5), CONTRAST - 1.0);
    let over = max(graded - SHOULDER, 0.0) / (1.0 - SHOULDER);
    let shown = min(graded, SHOULDER) + (1.0 - SHOULDER) * (1.0 - exp(-over));
    // What is far brighter than white pales towards it, as it does on film.
    return mix(light / peak, vec3(1.0), 1.0 - 1.0 / (1.0 + 0.4 * max(graded - 1.3, 0.0))) * shown;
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

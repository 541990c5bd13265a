// Stretches a picture drawn at another resolution over the whole target.

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Surface {
    let uv = vec2(f32(index & 2u), f32((index << 1u) & 2u));
    return Surface(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    return textureSampleLevel(first, clamping, in.uv, 0.0);
}

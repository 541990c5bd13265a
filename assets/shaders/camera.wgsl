// A camera's picture behind everything, and a mount round it in front of everything.

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat) depth: f32,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(1) uv: vec2<f32>) -> Surface {
    return Surface(vec4(position, 1.0), uv, position.z);
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    let seen = textureSample(first, clamping, in.uv);
    return vec4(select(mix(vec3(1.0), seen.rgb, seen.a), vec3(0.15, 0.19, 0.22), in.depth > 0.5), 1.0);
}

// egui's meshes. Colours are premultiplied, and stay in the screen's own encoding.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
}

// `position` runs from 0 to 1 across and down the window.
@vertex
fn vertex(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Surface {
    return Surface(vec4(position * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv, colour);
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    return in.colour * textureSampleLevel(picture, filtering, in.uv, 0.0);
}

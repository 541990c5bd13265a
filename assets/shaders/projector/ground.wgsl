// Adapts ground.wgsl to light.wgsl.

fn spot(in: Vertex, viewer: vec3<f32>) -> Spot {
    return Spot(in.position, in.normal.xyz, in.uv, vec4(1.0), vec3(0.0));
}

// Only what is paved is told from what grows.
fn albedo(in: Lit) -> vec4<f32> {
    let cover = textureSampleBias(first, clamping, in.uv, -2.0);
    let laid = saturate((vec4(cover.rgb, 1.0 - cover.a) - 0.75) * 24.0 + 0.5);
    return vec4(mix(mix(mix(mix(LAWN, GRAVEL, laid.a), PAVING, laid.g), BRICK, laid.b), ASPHALT, laid.r), 1.0);
}

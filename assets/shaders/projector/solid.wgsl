// Adapts solid.wgsl to light.wgsl.

fn spot(in: Vertex, viewer: vec3<f32>) -> Spot {
    let layer = layer_of(in);
    // Flags and spray move in their own shader, so light drawn here would miss them.
    let position = select(in.position, vec3(0.0), layer == CLOTH_LAYER || layer == SPRAY_LAYER);
    let paint = vec4(linear(in.colour.rgb), 1.0);
    return Spot(position, in.normal.xyz, in.uv, paint, vec3(f32(layer), 0.0, f32(layer == GLOW_LAYER)));
}

fn albedo(in: Lit) -> vec4<f32> {
    if PICTURED {
        return vec4(decoded(textureSample(first, repeating, in.uv).rgb), 1.0);
    }
    let skin = textureSampleBias(skins, repeating, in.uv, i32(in.traits.x), -0.4);
    // Glass lets most of the light through.
    return vec4(mix(mix(in.paint.rgb, TRIMS[0].rgb, skin.g), vec3(0.1), skin.b) * skin.r * skin.r * 1.5625, 1.0);
}

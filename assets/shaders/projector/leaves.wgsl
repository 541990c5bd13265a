// Adapts leaves.wgsl to light.wgsl.

fn spot(in: Vertex, viewer: vec3<f32>) -> Spot {
    let position = place(in, normalize(viewer - in.centre)).position;
    // A clump is turned one way for the eye and another for the lens, so it would shade half of itself.
    let traits = vec3(0.5, length(in.corner.xy), 0.0);
    return Spot(position, beam.lens - position, in.uv, vec4(linear(in.colour.rgb), 1.0), traits);
}

fn albedo(in: Lit) -> vec4<f32> {
    let leaf = textureSample(foliage, quick, in.uv);
    return vec4(in.paint.rgb * leaf.r * leaf.r * 1.7, leaf.a);
}

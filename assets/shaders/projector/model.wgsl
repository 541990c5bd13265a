// Adapts model.wgsl to light.wgsl.

fn spot(in: Vertex, viewer: vec3<f32>) -> Spot {
    let turned = in.normal.xyz * mat3x3(cross(in.y.xyz, in.z.xyz), cross(in.z.xyz, in.x.xyz), cross(in.x.xyz, in.y.xyz));
    let paint = in.colour * in.paint;
    let uv = vec3(in.uv, 1.0) * mat2x3(in.u.xyz, in.v.xyz);
    // What is more glass than not casts no shadow.
    let least = select(0.5, in.emissive.a, CUT_OUT);
    return Spot(placed(in), turned / max(length(turned), 1e-30), uv, vec4(linear(paint.rgb), paint.a), vec3(least, 0.0, 0.0));
}

fn albedo(in: Lit) -> vec4<f32> {
    if !BASE_TEXTURE {
        return in.paint;
    }
    let texel = textureSample(first, repeating, in.uv);
    return in.paint * vec4(decoded(texel.rgb), texel.a);
}

// Buildings and trees of a few pixels. Each triangle takes one colour, worked out at its first corner.
// This follows solid.wgsl or leaves.wgsl, whose `speck` gives that colour.

struct Speck {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) colour: vec3<f32>,
}

@vertex
fn distant(in: Vertex) -> Speck {
    let lit = speck(in);
    let air = haze(lit[0]);
    return Speck(env.clip_from_world * vec4(lit[0], 1.0), encoded(lit[1] * air.a + air.rgb));
}

@fragment
fn plain(in: Speck) -> @location(0) vec4<f32> {
    return vec4(in.colour, 1.0);
}

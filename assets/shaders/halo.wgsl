// The glow round a lamp after dark, added to what lies behind it.

struct Surface {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1 across the halo.
    @location(0) offset: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec3<f32>,
}

// `uv` is a corner of the halo, in metres.
@vertex
fn vertex(@location(0) lamp: vec3<f32>, @location(1) uv: vec2<f32>) -> Surface {
    let line = env.eye - lamp;
    let facing = normalize(line);
    let right = normalize(cross(vec3(1e-4, 1.0, 0.0), facing));
    // Before the lantern, so that only other things hide it; and never so small that it twinkles.
    let corner = uv * (1.0 + length(line) * 0.004);
    let position = lamp + facing * 0.4 + right * corner.x + cross(facing, right) * corner.y;
    return Surface(env.clip_from_world * vec4(position, 1.0), sign(uv), encoded(LAMP_LIGHT) * env.night * haze(lamp).a);
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    let apart = dot(in.offset, in.offset);
    let fade = saturate(1.0 - apart);
    return vec4(in.colour * (fade * fade * 0.06 / (apart + 0.07)), 0.0);
}

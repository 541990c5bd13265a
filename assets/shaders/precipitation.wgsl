// Rain or, with SNOWING, snow. The drops stay in the world, and wrap round in a box that goes with the eye.

const BOX = vec3(26.0, 18.0, 26.0);
// Metres a second. Each is a whole number of boxes in the hour after which the clock starts again.
const FALL = select(vec3(1.3, -9.0, 0.65), vec3(0.39, -1.1, 0.26), SNOWING);

struct Surface {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1 across the drop.
    @location(0) offset: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
}

// `start` is the drop's place in the unit cube.
@vertex
fn vertex(@location(0) start: vec3<f32>, @location(1) corner: vec2<f32>) -> Surface {
    let own = fract(start * 97.0);
    let flutter = sin(env.seconds * (0.6 + own) + own.zxy * 6.3) * select(0.0, 0.3, SNOWING);
    let line = (fract(start + (FALL * env.seconds + flutter - env.eye) / BOX) - 0.5) * BOX;
    let distance = length(line);
    let along = normalize(select(FALL, cross(line, vec3(0.3, 1.0, 0.1)), SNOWING));
    // A far drop is drawn larger and fainter, so that it is never thinner than a pixel.
    let size = select(vec2(0.003 + distance * 0.0009, 0.26), vec2(0.009 + 0.01 * own.x + distance * 0.0014), SNOWING);
    let position = env.eye + line + normalize(cross(along, line)) * corner.x * size.x + along * corner.y * size.y;
    let fade = saturate(distance - 0.7) * saturate(3.0 - 6.0 * length(line / BOX));
    let colour = encoded(env.from_sky * select(1.0, 1.25, SNOWING) + LAMP_LIGHT * env.night * 0.1);
    return Surface(env.clip_from_world * vec4(position, 1.0), corner, vec4(colour, 1.0) * fade * select(0.34, 0.95, SNOWING));
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    return in.colour * saturate(1.6 - 1.6 * dot(in.offset, in.offset));
}

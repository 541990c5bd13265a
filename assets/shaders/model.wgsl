// Imported models. plugins/models/material.rs sets OUTDOORS, CUT_OUT, BLENDED and a flag for each of three textures.
// Outdoors they are lit like the campus. Elsewhere they are lit in display colours, as VRML specifies.

// Whether they are seen through `env.lens`.
override DISTORTED = false;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) normal: vec4<f32>,
    @location(3) colour: vec4<f32>,
    // The rest mirrors `InstanceData` in material.rs. These are the rows of the model's place.
    @location(4) x: vec4<f32>,
    @location(5) y: vec4<f32>,
    @location(6) z: vec4<f32>,
    @location(7) paint: vec4<f32>,
    // The rows of the texture's transform, each with the margin that a clamped side keeps.
    @location(8) u: vec4<f32>,
    @location(9) v: vec4<f32>,
    // Then the least opacity that is drawn.
    @location(10) emissive: vec4<f32>,
    // Then its exponent.
    @location(11) specular: vec4<f32>,
    // The share of ambient light, or -1 if unlit; 0 if faces are flat; the tint; and a bit for each lamp.
    @location(12) lighting: vec4<f32>,
    // The roughness, the metalness and the scale of the normal map.
    @location(13) finish: vec4<f32>,
}

struct Surface {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) normal: vec3<f32>,
    @location(3) to_eye: vec3<f32>,
    @location(4) haze: vec4<f32>,
    @location(5) shadow: vec3<f32>,
    @location(6) @interpolate(flat) emissive: vec4<f32>,
    // Outdoors, the shadow maps' offsets instead.
    @location(7) @interpolate(flat) specular: vec4<f32>,
    // As the vertex has it, but with the margins in place of the flatness and the tint.
    @location(8) @interpolate(flat) lighting: vec4<f32>,
    @location(9) @interpolate(flat) light: vec3<f32>,
    @location(10) @interpolate(flat) direct: vec3<f32>,
    @location(11) @interpolate(flat) from_sky: vec3<f32>,
    @location(12) @interpolate(flat) from_ground: vec3<f32>,
    @location(13) @interpolate(flat) finish: vec3<f32>,
}

fn placed(in: Vertex) -> vec3<f32> {
    return vec4(in.position, 1.0) * mat3x4(in.x, in.y, in.z);
}

// As `Lens::project` in vision/lens.rs. Past its reach a lens's formula folds back, so there it stays as at the rim.
fn through_lens(clip: vec4<f32>) -> vec4<f32> {
    let lens = env.lens;
    let depth = max(max(clip.w, length(clip.xy)), 1e-9);
    let ray = vec2(clip.x, -clip.y) * lens.reach / depth;
    let r2 = max(dot(ray, ray), 1e-12);
    let angle = atan(sqrt(r2));
    let t = select(r2, angle * angle, lens.fisheye > 0.0);
    let powers = vec3(t, t * t, t * t * t);
    let above = 1.0 + dot(lens.above, powers);
    let fisheye = (above + lens.below.x * powers.z * t) * angle / sqrt(r2);
    let radial = select(above / (1.0 + dot(lens.below, powers)), fisheye, lens.fisheye > 0.0);
    let shift = lens.decentring.xy + lens.prism.xz + lens.prism.yw * r2;
    let seen = ray * (radial + 2.0 * dot(ray, lens.decentring.xy)) + shift * r2;
    return vec4(seen * lens.scale * depth + lens.offset * clip.w, clip.zw);
}

@vertex
fn vertex(in: Vertex) -> Surface {
    let position = placed(in);
    var out: Surface;
    out.clip = env.clip_from_world * vec4(position, 1.0);
    if DISTORTED {
        out.clip = through_lens(out.clip);
    }
    out.uv = vec3(in.uv, 1.0) * mat2x3(in.u.xyz, in.v.xyz);
    out.colour = in.colour * in.paint;
    // The cofactors carry a normal rightly under any scale. Which way it points is settled for each pixel.
    let turned = in.normal.xyz * mat3x3(cross(in.y.xyz, in.z.xyz), cross(in.z.xyz, in.x.xyz), cross(in.x.xyz, in.y.xyz));
    out.normal = turned / max(length(turned), 1e-30) * in.lighting.y;
    out.to_eye = env.eye - position;
    out.emissive = in.emissive;
    out.specular = in.specular;
    out.finish = in.finish.xyz;
    out.lighting = vec4(in.lighting.x, in.u.w, in.v.w, in.lighting.w);
    out.haze = vec4(0.0, 0.0, 0.0, 1.0);
    if OUTDOORS {
        out.haze = haze(position);
        out.shadow = shadow_point(position + env.light * max(env.shadow_texel * 2.0, length(out.to_eye) * env.shadow_step * 8.0));
        out.specular = env.shadow_offsets;
        out.light = env.light;
        out.direct = env.direct;
        let lamps = LAMP_LIGHT * env.night * 0.12;
        out.from_sky = env.from_sky + lamps * 0.3;
        out.from_ground = env.from_ground + lamps;
    }
    out.haze = tinted(out.haze, in.lighting.z);
    return out;
}

fn painted(in: Surface) -> vec4<f32> {
    if !BASE_TEXTURE {
        return in.colour;
    }
    return in.colour * textureSample(first, repeating, within(in));
}

fn within(in: Surface) -> vec2<f32> {
    return select(in.uv, clamp(in.uv, in.lighting.yz, 1.0 - in.lighting.yz), in.lighting.yz > vec2(0.0));
}

@fragment
fn cutout(in: Surface) {
    if painted(in).a < in.emissive.a {
        discard;
    }
}

// On the side of the face that is seen.
fn facing(in: Surface) -> vec3<f32> {
    let across = cross(normalize(dpdx(in.to_eye)), normalize(dpdy(in.to_eye)));
    let plane = across * sign(dot(across, in.to_eye));
    let given = in.normal * select(1.0, -1.0, dot(in.normal, plane) < 0.0);
    return normalize(select(plane, given, dot(given, given) > 1e-6));
}

// A normal map's x runs with u and its y against v. Those directions come from how the uvs change across the screen.
fn tilted(in: Surface, normal: vec3<f32>, tilt: vec2<f32>) -> vec3<f32> {
    let moves = mat2x3(-dpdx(in.to_eye), -dpdy(in.to_eye));
    let steps = mat2x2(dpdx(in.uv), dpdy(in.uv));
    let handed = sign(steps[0].x * steps[1].y - steps[0].y * steps[1].x);
    let right = in_plane(moves * vec2(steps[1].y, -steps[0].y) * handed, normal);
    let up = in_plane(moves * vec2(steps[1].x, -steps[0].x) * handed, normal);
    return normalize((right * tilt.x + up * tilt.y) * in.finish.z + normal * sqrt(max(1.0 - dot(tilt, tilt), 0.01)));
}

// At right angles to `normal`, and of unit length unless it is zero.
fn in_plane(way: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let across = way - normal * dot(way, normal);
    return across / max(length(across), 1e-30);
}

// What a surface mirrors when it is seen squarely.
fn reflectance(colour: vec3<f32>, metalness: f32) -> vec3<f32> {
    return mix(vec3(0.04), colour, metalness);
}

// Adds the sun's highlight and the mirrored sky to a `matt` colour. `finish` is the roughness and the metalness.
fn glossed(in: Surface, matt: vec3<f32>, colour: vec3<f32>, normal: vec3<f32>, sunlit: vec3<f32>, finish: vec2<f32>) -> vec3<f32> {
    let to_eye = normalize(in.to_eye);
    let gloss = 1.0 - finish.x;
    // Many files leave everything a rough metal by mistake, so that is drawn as matt paint.
    let head_on = reflectance(colour, finish.y * saturate(gloss * 2.0));
    let mirrored = reflect(-to_eye, normal);
    let edge = 0.03 + finish.x;
    let around = mix(in.from_ground * 0.5, mix(sky(mirrored), in.from_sky, finish.x), smoothstep(-edge, edge, mirrored.y));
    let fresnel = mix(head_on, vec3(1.0), pow(1.0 - saturate(dot(normal, to_eye)) * 0.999, 5.0) * gloss * gloss);
    let scattered = 1.0 - finish.y * saturate(gloss * 2.0) * 0.85;
    return matt * scattered + around * fresnel * saturate(gloss * 2.0) + sunlit * specular_share(normal, to_eye, in.light, finish.x, head_on);
}

// `specular` is a colour and then its exponent.
fn lamplit(in: Surface, colour: vec3<f32>, normal: vec3<f32>, specular: vec4<f32>) -> vec3<f32> {
    let position = env.eye - in.to_eye;
    let to_eye = normalize(in.to_eye);
    var sum = vec3(0.0);
    let shining = u32(in.lighting.w + 0.5);
    for (var i = 0u; (shining >> i) != 0u; i++) {
        let lamp = env.local_lights.lights[i];
        let line = lamp.at - position;
        let distance = length(line);
        let to_lamp = select(line / distance, -lamp.along, lamp.radius == 0.0);
        let beam = saturate((dot(to_lamp, -lamp.along) - lamp.outer) / (lamp.inner - lamp.outer));
        let fading = max(dot(lamp.attenuation.xyz, vec3(1.0, distance, distance * distance)), 1.0);
        let reach = select(beam * step(distance, lamp.radius) / fading, 1.0, lamp.radius == 0.0);
        let slant = dot(normal, to_lamp);
        let glint = pow(max(dot(normal, normalize(to_lamp + to_eye)), 1e-4), specular.a) * step(0.0, slant);
        let lit = colour * (lamp.ambient.rgb * in.lighting.x + lamp.colour * max(slant, 0.0)) + lamp.colour * specular.rgb * glint;
        sum += lit * reach * f32((shining >> i) & 1u);
    }
    return sum;
}

fn fogged(colour: vec3<f32>, distance: f32) -> vec3<f32> {
    let left = max(env.local_lights.fog_range - distance, 1e-6);
    let through = select(left / env.local_lights.fog_range, exp(-distance / left), env.local_lights.fog_is_exponential == 1u);
    return mix(env.local_lights.fog, saturate(colour), select(through, 1.0, env.local_lights.fog_range == 0.0));
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    let paint = painted(in);
    var normal = facing(in);
    var finish = in.finish.xy;
    var specular = in.specular;
    if FINISH_TEXTURE {
        let maps = textureSample(third, repeating, within(in));
        normal = tilted(in, normal, (maps.xy * 255.0 - 128.0) / 127.0);
        finish *= maps.zw;
        specular = vec4(encoded(reflectance(linear(paint.rgb), finish.y)), 128.0) * max(1.0 - finish.x, 1e-4);
    }
    var emissive = in.emissive.rgb;
    if EMISSIVE_TEXTURE {
        emissive *= textureSample(second, repeating, within(in)).rgb;
    }
    var colour: vec3<f32>;
    if OUTDOORS {
        let ambient = mix(in.from_ground, in.from_sky, normal.y * 0.5 + 0.5) * (1.0 + 0.2 * dot(normal.xz, in.light.xz));
        let sunlit = in.direct * max(dot(normal, in.light), 0.0) * sunlight(in.shadow, in.specular);
        // A scan is unlit because its light is in its pictures, but it must still darken at night.
        var lit = linear(paint.rgb) * select(ambient + sunlit, in.from_sky + in.direct * 0.5, in.lighting.x < 0.0);
        if HIGH {
            lit = select(glossed(in, lit, linear(paint.rgb), normal, sunlit, finish), lit, in.lighting.x < 0.0);
        }
        lit += linear(emissive);
        colour = encoded(lit * in.haze.a + in.haze.rgb);
    } else {
        let lit = select(lamplit(in, paint.rgb, normal, specular), paint.rgb, in.lighting.x < 0.0) + emissive;
        colour = fogged(lit, length(in.to_eye)) * in.haze.a + in.haze.rgb;
    }
    if CUT_OUT {
        if paint.a < in.emissive.a {
            discard;
        }
    }
    return vec4(colour, select(1.0, paint.a, BLENDED));
}

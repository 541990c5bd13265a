// What the post passes share. It follows stretch.wgsl, whose `vertex` they take.
// An offset is a position in the world less the eye's. Depth is the near plane's distance over a point's.

// Mirrors the struct of its name in render/post/mod.rs.
struct PostUniforms {
    clip_from_offset: mat4x4<f32>,
    offset_from_clip: mat4x4<f32>,
    // Of the scene in pixels, and of a pixel in uv.
    size: vec2<f32>,
    texel: vec2<f32>,
}

@group(2) @binding(0) var<uniform> post: PostUniforms;
@group(2) @binding(1) var scene_depth: texture_2d<f32>;
@group(2) @binding(2) var unfiltered: sampler;

// The sky has this depth, which puts it far past all else.
const SKY_DEPTH = 1e-7;

fn depth_at(uv: vec2<f32>) -> f32 {
    return max(textureSampleLevel(scene_depth, unfiltered, uv, 0.0).r, SKY_DEPTH);
}

fn unproject(uv: vec2<f32>, depth: f32) -> vec3<f32> {
    let point = post.offset_from_clip * vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), depth, 1.0);
    return point.xyz / point.w;
}

// The uv and the depth of a point in clip space.
fn on_screen(clip: vec4<f32>) -> vec3<f32> {
    return clip.xyz / clip.w * vec3(0.5, -0.5, 1.0) + vec3(0.5, 0.5, 0.0);
}

// The inverse of `encoded`, for all that the main pass can have drawn.
fn light_of(colour: vec3<f32>) -> vec3<f32> {
    let root = (1.138 - sqrt(1.295044 - 0.552 * clamp(colour, vec3(0.0), vec3(2.3)))) / 0.276;
    return root * root;
}

fn brightest(colour: vec3<f32>) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

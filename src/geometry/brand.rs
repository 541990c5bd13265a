//! A brand's logo on its plate, and the banners that lamp posts carry.

use glam::{Affine3A, Quat, Vec2, Vec3};
use image::{DynamicImage, Rgba, RgbaImage, imageops};

use super::{MeshData, Skin, lettering::Lettering};
use crate::{
    campus::{Prop, Terrain},
    formats::{
        style::{BrandColours, Colour, SHAPE_CONTRAST},
        typeface::{Typeface, is_right_to_left},
    },
};

/// Pixels.
const BANNER: [u32; 2] = [192, 480];
/// Metres from the post to a banner's inner and outer edge, and from the ground to its hem and its top.
const ACROSS: [f32; 2] = [0.09, 0.55];
const UP: [f32; 2] = [2.32, 3.47];

/// The logo on a ground that it can be seen against, wherever that is then put. The ground is the brand's colour if
/// it will do, and otherwise white or black.
pub fn plated(logo: &RgbaImage, brand: Colour) -> RgbaImage {
    let drawn =
        || logo.pixels().filter(|pixel| pixel[3] > 127).map(|&Rgba([red, green, blue, _])| Colour([red, green, blue]));
    let total = drawn().count();
    if total == logo.pixels().len() {
        return logo.clone();
    }
    let seen = |ground: &Colour| drawn().filter(|colour| colour.contrast(*ground) >= SHAPE_CONTRAST).count();
    let plain = [Colour::hex(0x1c1a17), Colour::hex(0xffffff)].into_iter().max_by_key(seen).unwrap_or_default();
    let [red, green, blue] = if 10 * seen(&brand) >= 7 * total { brand } else { plain }.0;
    let margin = logo.width().min(logo.height()).div_ceil(10);
    let [width, height] = [logo.width(), logo.height()].map(|side| side + 2 * margin);
    let mut plate = RgbaImage::from_pixel(width, height, Rgba([red, green, blue, 255]));
    imageops::overlay(&mut plate, logo, margin.into(), margin.into());
    plate.pixels_mut().for_each(|pixel| pixel[3] = 255);
    plate
}

/// The logo over the name, on the brand's colour with a hem of its accent. `logo` is [`plated`].
pub(crate) fn banner(colours: BrandColours, logo: Option<&RgbaImage>, name: &str, typeface: &Typeface) -> RgbaImage {
    const LEADING: f32 = 1.25;
    let [width, height] = BANNER;
    let mut cloth = RgbaImage::from_fn(width, height, |_, y| {
        let is_trim = matches!(height - y, 22..=50 | 58..=63);
        let trim = if colours.accent == colours.brand { colours.on_brand } else { colours.accent };
        let [red, green, blue] = if is_trim { trim } else { colours.brand }.0;
        Rgba([red, green, blue, 255])
    });
    let mut top = 36;
    if let Some(logo) = logo {
        let logo = DynamicImage::from(logo.clone()).resize(width - 28, 170, imageops::FilterType::Triangle);
        top += (170 - logo.height()) / 2;
        imageops::overlay(&mut cloth, &logo, ((width - logo.width()) / 2).into(), top.into());
        top += logo.height();
    }
    let room = Vec2::new(width as f32 - 24.0, (height - 80 - top) as f32);
    let longest = name.split_whitespace().filter(|word| word.chars().all(|letter| letter < '\u{2e80}'));
    let longest = longest.map(|word| typeface.shape(word).width).fold(0.0, f32::max);
    let fitted = (14..=38_u8).rev().map(f32::from).filter(|size| size * longest <= room.x).find_map(|size| {
        let lines = typeface.wrap(name, room.x / size);
        (lines.len() as f32 * size * LEADING <= room.y).then_some((size, lines))
    });
    // A name that does not fit, or that no font here can spell, is better left off than spoilt.
    let Some((size, lines)) = fitted.filter(|_| typeface.lacking(name).is_empty()) else { return cloth };
    let first = top as f32 + (room.y - lines.len() as f32 * size * LEADING) / 2.0 + size;
    for (i, line) in lines.iter().enumerate() {
        let lettering = Lettering::in_paragraph(typeface, line.trim(), size, is_right_to_left(name));
        for nudge in [-0.5, 0.5] {
            let origin = [(width as f32 - lettering.width()) / 2.0 + nudge, first + i as f32 * size * LEADING];
            lettering.write(&mut cloth, origin, colours.on_brand.0);
        }
    }
    cloth
}

/// A pair on a lamp post, across the way that it stands by, and so facing those who walk along that.
pub(crate) fn add_banners(mesh: &mut MeshData, lamp: &Prop, terrain: &Terrain) {
    let place = Affine3A::from_rotation_translation(Quat::from_rotation_y(-lamp.heading), terrain.point(lamp.at));
    let ([inner, outer], [hem, top]) = (ACROSS, UP);
    for side in [1.0, -1.0] {
        // Seen from +x, left is +z.
        for [left, right] in [[outer, inner], [-inner, -outer]] {
            let corners = [[left, hem], [right, hem], [right, top], [left, top]];
            let corners = corners.map(|[z, y]| place.transform_point3(Vec3::new(0.0, y, side * z)));
            let face = mesh.face(&corners, Skin::Door.paint(Colour::hex(0xffffff)));
            for (vertex, uv) in face.iter_mut().zip([[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]) {
                vertex.uv = uv.into();
            }
        }
    }
}

/// The arms that hold them.
pub(crate) fn add_arms(mesh: &mut MeshData, lamp: &Prop, terrain: &Terrain) {
    let reach = Quat::from_rotation_y(-lamp.heading) * Vec3::Z * (ACROSS[1] + 0.03);
    for middle in UP.map(|y| terrain.point(lamp.at) + Vec3::Y * y) {
        mesh.rod([middle - reach, middle + reach], [0.014; 2], 3, Skin::Plain.paint(Colour::hex(0x343c3b)));
    }
}

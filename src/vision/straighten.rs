//! Taking the perspective out of a photo of something flat.

use glam::{DVec2, UVec2, Vec2};
use image::{RgbaImage, imageops};

use super::homography;

/// Whether the corners run clockwise round a convex shape, as those of a rectangle do in any photo of its front.
pub fn is_upright_quad(corners: [Vec2; 4]) -> bool {
    (0..4).all(|i| (corners[(i + 1) % 4] - corners[i]).perp_dot(corners[(i + 2) % 4] - corners[(i + 1) % 4]) > 1e-4)
}

/// What lies between four corners, stretched to `size`. They are shares of the photo's sides, clockwise from the top
/// left, and must pass [`is_upright_quad`].
pub fn straightened(photo: &RgbaImage, corners: [Vec2; 4], size: UVec2) -> RgbaImage {
    let to_photo = homography::from_unit_square(corners.map(|corner| corner.as_dvec2()));
    RgbaImage::from_fn(size.x, size.y, |x, y| {
        let at = to_photo * ((DVec2::new(x.into(), y.into()) + 0.5) / size.as_dvec2()).extend(1.0);
        let at = (at.truncate() / at.z).as_vec2().clamp(Vec2::ZERO, Vec2::ONE);
        imageops::sample_bilinear(photo, at.x, at.y).unwrap_or(image::Rgba([0; 4]))
    })
}

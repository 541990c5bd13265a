//! Where a camera sees a point.

use anyhow::{Result, ensure};
use glam::{DMat2, DVec2, DVec3, UVec2};
use image::metadata::Orientation;

use crate::formats::calibration::{Calibration, Distortion};

/// Degrees across the longer side of the frame; phones and webcams are mostly within ten of it.
pub const USUAL_FIELD_OF_VIEW: f64 = 65.0;

/// A calibration for frames of one size. A ray is given by where it meets the plane z = 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub size: [u32; 2],
    pub(crate) focal: DVec2,
    pub(crate) centre: DVec2,
    pub(crate) distortion: Distortion,
}

impl Lens {
    /// With no distortion, and `degrees` across the longer side.
    pub fn assumed(size: [u32; 2], degrees: f64) -> Self {
        let sides = UVec2::from(size).as_dvec2();
        let focal = DVec2::splat(sides.max_element() / 2.0 / (degrees.to_radians() / 2.0).tan());
        Self { size, focal, centre: sides / 2.0 - 0.5, distortion: Distortion::default() }
    }

    /// For a frame of `size`, which its EXIF data has `turned`. With no calibration, a usual lens is assumed.
    pub fn of_frame(calibration: Option<&Calibration>, size: [u32; 2], turned: Orientation) -> Result<Self> {
        let Some(calibration) = calibration else { return Ok(Self::assumed(size, USUAL_FIELD_OF_VIEW)) };
        let Calibration { focal, centre, distortion, .. } = *calibration;
        let mut lens = Self { size: calibration.size.unwrap_or(size), focal, centre, distortion };
        let ([width, height], sides) = (size, UVec2::from(size).as_dvec2());
        if calibration.size.is_none() {
            let share = centre / sides;
            ensure!(
                share.max_element() > 0.36 && share.min_element() < 0.64 && share.max_element() < 0.85,
                "the calibration's principal point ({:.0}, {:.0}) is far from the middle of a {width}x{height} frame; \
                 add the `image_width` and `image_height` that it was made with",
                centre.x,
                centre.y
            );
        }
        // A calibration that is as wide or as tall as the upright photo was made from upright photos.
        if (lens.size[0] > lens.size[1]) != (width > height) {
            lens = match turned {
                Orientation::Rotate90 => lens.turned(),
                Orientation::Rotate270 => lens.turned().turned().turned(),
                _ => lens,
            };
        }
        let scale = sides / UVec2::from(lens.size).as_dvec2();
        ensure!(
            (scale.x / scale.y - 1.0).abs() < 0.02,
            "the calibration is for {}x{} frames, and {width}x{height} is another shape, so it was cropped, turned or \
             stretched; calibrate at this shape",
            lens.size[0],
            lens.size[1]
        );
        Ok(Self { size, focal: lens.focal * scale, centre: (lens.centre + 0.5) * scale - 0.5, ..lens })
    }

    /// For the frame turned a quarter clockwise.
    fn turned(self) -> Self {
        let Distortion { tangential: [p1, p2], prism: [s1, s2, s3, s4], .. } = self.distortion;
        Self {
            size: [self.size[1], self.size[0]],
            focal: DVec2::new(self.focal.y, self.focal.x),
            centre: DVec2::new(f64::from(self.size[1]) - 1.0 - self.centre.y, self.centre.x),
            distortion: Distortion { tangential: [p2, -p1], prism: [-s3, -s4, s1, s2], ..self.distortion },
        }
    }

    /// The pixel at which a point in front of the camera is seen.
    pub fn project(&self, point: DVec3) -> DVec2 {
        self.distort(point.truncate() / point.z) * self.focal + self.centre
    }

    /// The ray that is seen at `pixel`.
    pub fn ray(&self, pixel: DVec2) -> DVec2 {
        const NUDGE: f64 = 1e-6;
        let seen = (pixel - self.centre) / self.focal;
        if self.distortion == Distortion::default() {
            return seen;
        }
        let miss = |ray| seen - self.distort(ray);
        // Newton's method, from the axis outward and only downhill, so that it stays short of where the model folds.
        let mut ray = seen / 2.0;
        for _ in 0..30 {
            let missed = miss(ray);
            let [x, y] = [DVec2::X, DVec2::Y].map(|axis| (missed - miss(ray + axis * NUDGE)) / NUDGE);
            let step = DMat2::from_cols(x, y).inverse() * missed;
            let nearer = |next: &DVec2| miss(*next).length_squared() < missed.length_squared();
            match [1.0, 0.3, 0.05].into_iter().map(|share| ray + step * share).find(nearer) {
                Some(next) if missed.length_squared() > 1e-22 => ray = next,
                _ => break,
            }
        }
        ray
    }

    fn distort(&self, ray: DVec2) -> DVec2 {
        let Distortion { fisheye, radial: k, tangential: [p1, p2], prism: s } = self.distortion;
        let r2 = ray.length_squared();
        if fisheye {
            let angle = r2.sqrt().atan();
            let a2 = angle * angle;
            return ray.normalize_or_zero() * angle * (1.0 + a2 * (k[0] + a2 * (k[1] + a2 * (k[2] + a2 * k[3]))));
        }
        let radial = (1.0 + r2 * (k[0] + r2 * (k[1] + r2 * k[2]))) / (1.0 + r2 * (k[3] + r2 * (k[4] + r2 * k[5])));
        let decentred = DVec2::new(p2, p1);
        let prism = DVec2::new(s[0] + s[1] * r2, s[2] + s[3] * r2);
        ray * (radial + 2.0 * ray.dot(decentred)) + (decentred + prism) * r2
    }
}

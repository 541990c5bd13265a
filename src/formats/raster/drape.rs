//! Aerial pictures and site plans.

use std::io::{BufReader, Read, Seek};

use anyhow::{Context, Result, ensure};
use glam::{DVec2, UVec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use tiff::ColorType;

use super::{
    georeference::Crop,
    geotiff::{GeoTiff, is_tiff},
    head,
};
use crate::formats::{
    geodesy::{GeoBounds, LatLon},
    limits::MAX_DRAPE_SIDE,
};

/// A picture of the ground, north up, with pixels evenly spaced in degrees; clear where there is no data.
#[derive(Clone, Debug)]
pub struct Drape {
    pub bounds: GeoBounds,
    pub image: RgbaImage,
}

/// The part of a GeoTIFF that lies in the window. Fails where none does.
pub fn read_drape(file: impl Read + Seek, window: GeoBounds) -> Result<Drape> {
    let mut file = BufReader::new(file);
    ensure!(
        is_tiff(&head(&mut file)?),
        "a drape must be a GeoTIFF; place a picture with QGIS's georeferencer, or convert it with `gdal_translate`"
    );
    let mut tiff = GeoTiff::open(&mut file, None, window, MAX_DRAPE_SIDE)?;
    let whole = tiff.placement.bounds;
    let (bounds, crop) =
        (window.intersection(whole).zip(tiff.placement.crop(window, MAX_DRAPE_SIDE))).with_context(|| {
            format!("the picture covers {whole} and the map {window} (west, south, east, north); they do not meet")
        })?;
    let source = shrunk(&mut tiff, &crop)?;

    let cell = tiff.placement.cell(bounds.centre()).min_element() * f64::from(crop.stride);
    let size = (DVec2::from(bounds.size_metres()) / cell).round().as_uvec2().map(|side| side.clamp(1, MAX_DRAPE_SIDE));
    let step = DVec2::new(bounds.east - bounds.west, bounds.north - bounds.south) / size.as_dvec2();
    let mut image = RgbaImage::new(size.x, size.y);
    image.par_chunks_mut(4 * size.x as usize).enumerate().for_each(|(y, row)| {
        let lat = bounds.north - (y as f64 + 0.5) * step.y;
        for (x, colour) in row.as_chunks_mut().0.iter_mut().enumerate() {
            let pixel = crop.lattice.pixel(LatLon { lat, lon: bounds.west + (x as f64 + 0.5) * step.x });
            if pixel.cmpge(crop.start.as_dvec2()).all() && pixel.cmple(crop.end.as_dvec2()).all() {
                *colour = sample(&source, (pixel - crop.start.as_dvec2()) / f64::from(crop.stride) - 0.5);
            }
        }
    });
    Ok(Drape { bounds, image })
}

/// The crop in the file's own grid, each pixel the mean of those that it stands for.
fn shrunk(tiff: &mut GeoTiff, crop: &Crop) -> Result<RgbaImage> {
    let size = crop.size()?;
    let bands = usize::from(tiff.colour.num_samples());
    let mut ink = BandMapping::new(tiff);
    if tiff.colour.bit_depth() > 8 && tiff.palette.is_empty() {
        // Cameras fill 11 to 14 of the 16 bits.
        let mut brightest = f32::MIN_POSITIVE;
        tiff.read(crop, &mut |_, values| {
            let colours = values.chunks(bands).flat_map(|pixel| &pixel[..if bands < 3 { 1 } else { 3 }]);
            brightest = colours.filter(|&&value| Some(value) != ink.void).fold(brightest, |most, &v| most.max(v));
        })?;
        ink.gain = 255.0 / brightest;
    }
    let mut image = RgbaImage::new(size.x, size.y);
    let mut counts = vec![0_u8; size.element_product() as usize];
    tiff.read(crop, &mut |start, values| {
        let start = UVec2::from(start) - crop.start;
        let y = start.y / crop.stride;
        for (x, pixel) in (start.x..).zip(values.chunks(bands)) {
            let Some(colour) = ink.colour(pixel) else { continue };
            let x = x / crop.stride;
            let (mean, count) = (image.get_pixel_mut(x, y), &mut counts[(y * size.x + x) as usize]);
            *count = count.saturating_add(1);
            *mean = Rgba(bytes(vector(mean.0).lerp(colour, 1.0 / f32::from(*count))));
        }
    })?;
    Ok(image)
}

/// How a file's bands become a colour.
struct BandMapping {
    kind: ColorType,
    palette: Vec<[u8; 3]>,
    void: Option<f32>,
    alpha_band: Option<usize>,
    /// To 255 for white, and for opaque.
    gain: f32,
    alpha_gain: f32,
}

impl BandMapping {
    fn new(tiff: &GeoTiff) -> Self {
        let gain = 255.0 / (2.0_f32.powi(tiff.colour.bit_depth().min(16).into()) - 1.0);
        // Unless the file says otherwise, a fourth band is infrared.
        let alpha_band = tiff.has_alpha.then(|| usize::from(tiff.colour.num_samples()) - 1);
        Self { kind: tiff.colour, palette: tiff.palette.clone(), void: tiff.void, alpha_band, gain, alpha_gain: gain }
    }

    /// None where the picture is clear.
    fn colour(&self, pixel: &[f32]) -> Option<Vec4> {
        let alpha = self.alpha_band.map_or(255.0, |band| pixel[band] * self.alpha_gain);
        if alpha <= 0.0 || pixel[0].is_nan() || pixel.iter().take(3).all(|&value| Some(value) == self.void) {
            return None;
        }
        let colour = match (self.kind, pixel) {
            _ if !self.palette.is_empty() => self.palette.get(pixel[0] as usize)?.map(f32::from).into(),
            (ColorType::YCbCr(_), &[luma, blue, red]) => {
                let (blue, red) = (blue - 128.0, red - 128.0);
                luma + Vec3::new(1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue)
            }
            (ColorType::CMYK(_) | ColorType::CMYKA(_), &[cyan, magenta, yellow, black, ..]) => {
                (255.0 - Vec3::new(cyan, magenta, yellow) * self.gain) * (1.0 - black * self.gain / 255.0)
            }
            (_, &[red, green, blue, ..]) => Vec3::new(red, green, blue) * self.gain,
            _ => Vec3::splat(pixel[0] * self.gain),
        };
        Some(colour.extend(alpha))
    }
}

/// Weighted by opacity, so that clear pixels do not darken the edge.
fn sample(image: &RgbaImage, place: DVec2) -> [u8; 4] {
    let last = UVec2::from(image.dimensions()) - 1;
    let near = place.as_uvec2().min(last);
    let (far, within) = ((near + 1).min(last), (place - near.as_dvec2()).as_vec2().max(glam::Vec2::ZERO));
    let weighted = |x, y| {
        let colour = vector(image.get_pixel(x, y).0);
        colour.with_w(1.0) * colour.w
    };
    let along = |y| weighted(near.x, y).lerp(weighted(far.x, y), within.x);
    let mixed = along(near.y).lerp(along(far.y), within.y);
    bytes((mixed / mixed.w.max(1e-6)).with_w(mixed.w))
}

fn vector(colour: [u8; 4]) -> Vec4 {
    colour.map(f32::from).into()
}

fn bytes(colour: Vec4) -> [u8; 4] {
    (colour + 0.5).to_array().map(|value| value as u8)
}

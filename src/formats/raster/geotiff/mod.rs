//! GeoTIFF: where it lies, and what its numbers mean.

mod codecs;
mod patched;
mod pixels;

use anyhow::{Result, anyhow, bail, ensure};
use glam::{DAffine2, DVec2, UVec2};
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, Limits, ifd::Value},
    tags::{PhotometricInterpretation, Tag},
};

use self::patched::PatchedTiff;
use super::{
    PixelVisitor, RasterFile,
    elevation::{Elevation, Encoding},
    geokeys::GeoKeys,
    georeference::{Crop, Georeference},
};
use crate::formats::{
    crs::{Crs, US_FOOT},
    geodesy::GeoBounds,
    guard::guarded,
    length,
    limits::{CROP_RASTER, MAX_ELEVATION_SIDE, MAX_RASTER_CHUNK},
    unpack::DAMAGED,
};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const MOST_OVERVIEWS: usize = 32;

/// An open GeoTIFF, whose pixels have yet to be read.
pub(crate) struct GeoTiff<'a> {
    decoder: Decoder<PatchedTiff<'a>>,
    pub(crate) placement: Georeference,
    pub(crate) colour: ColorType,
    /// Empty unless the pixels are indices into it.
    pub(crate) palette: Vec<[u8; 3]>,
    pub(crate) void: Option<f32>,
    /// Whether the last band is opacity.
    pub(crate) has_alpha: bool,
    is_grey: bool,
    encoding: Encoding,
}

pub(crate) fn is_tiff(head: &[u8]) -> bool {
    matches!(head, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

pub(crate) fn read_heights(file: &mut dyn RasterFile, prj: Option<&str>, window: GeoBounds) -> Result<Elevation> {
    let mut tiff = GeoTiff::open(file, prj, window, MAX_ELEVATION_SIDE)?;
    let bands = usize::from(tiff.colour.num_samples());
    ensure!(
        tiff.is_grey,
        "this is a colour picture, not heights; to lay it on the ground, name it as the scene's `drape`"
    );
    let mut heights = Vec::new();
    Elevation::gather(&tiff.placement, window, tiff.encoding, |crop, visit| {
        pixels::read(&mut tiff.decoder, crop, &mut |start, values| {
            heights.clear();
            let height = |pixel: &[f32]| if tiff.has_alpha && pixel.last() == Some(&0.0) { f32::NAN } else { pixel[0] };
            heights.extend(values.chunks(bands).map(height));
            visit(start, &heights);
        })
    })
}

impl<'a> GeoTiff<'a> {
    /// Opens the smallest of the file's overviews that still gives `longest_side` pixels across the window.
    pub(crate) fn open(
        file: &'a mut dyn RasterFile,
        prj: Option<&str>,
        window: GeoBounds,
        longest_side: u32,
    ) -> Result<Self> {
        guarded(|| {
            let mut limits = Limits::default();
            limits.decoding_buffer_size = MAX_RASTER_CHUNK as usize;
            limits.intermediate_buffer_size = MAX_RASTER_CHUNK as usize;
            let mut decoder = Decoder::new(PatchedTiff::new(file)).map_err(explain)?.with_limits(limits);
            let keys = GeoKeys {
                directory: tag(&mut decoder, Tag::GeoKeyDirectoryTag, Value::into_u16_vec)?,
                doubles: tag(&mut decoder, Tag::GeoDoubleParamsTag, Value::into_f64_vec)?,
                // Citations come in any encoding, and are seldom needed.
                text: tag(&mut decoder, Tag::GeoAsciiParamsTag, Value::into_string).unwrap_or_default(),
            };
            let from_pixel = from_pixel(&mut decoder, keys.pixel_is_point())?;
            let crs = keys.system().or_else(|error| prj.map_or(Err(error), Crs::from_text)).map_err(|error| {
                anyhow!(
                    "{error}; convert it with `gdalwarp -t_srs EPSG:4326 FILE campus.tif`, adding `-s_srs` if need be"
                )
            })?;
            let void = tag(&mut decoder, Tag::GdalNodata, Value::into_string)?.trim().parse::<f64>().ok();
            let void = void.map(|void| void as f32);
            let metadata = tag(&mut decoder, GDAL_METADATA, Value::into_string).unwrap_or_default();
            let stretch = if keys.has_vertical_system() { stretch(&mut decoder)? } else { None };
            let encoding = Encoding { void, ..encoding(&metadata, stretch, &crs) };
            let has_alpha = matches!(tag(&mut decoder, Tag::ExtraSamples, Value::into_u16_vec)?[..], [.., 1 | 2]);
            let colours = tag(&mut decoder, Tag::ColorMap, Value::into_u16_vec)?;

            let mut placement = Georeference::new(crs, from_pixel, decoder.dimensions().map_err(explain)?.into())?;
            let stride = placement.crop(window, longest_side).map_or(1, |crop| crop.stride);
            let image = overview(&mut decoder, placement.size.x / stride);
            let kind = patched::open(&mut decoder, image).map_err(explain)?;
            let is_grey =
                matches!(kind, Some(PhotometricInterpretation::BlackIsZero | PhotometricInterpretation::WhiteIsZero));
            // All the reds come first, then the greens, then the blues.
            let count = if kind == Some(PhotometricInterpretation::RGBPalette) { colours.len() / 3 } else { 0 };
            let palette =
                (0..count).map(|index| [0, 1, 2].map(|band| (colours[band * count + index] >> 8) as u8)).collect();
            placement.resize(UVec2::from(decoder.dimensions().map_err(explain)?));
            let colour = decoder.colortype().map_err(explain)?;
            Ok(Self { decoder, placement, colour, palette, void, has_alpha, is_grey, encoding })
        })
    }

    pub(crate) fn read(&mut self, crop: &Crop, visit: PixelVisitor) -> Result<()> {
        pixels::read(&mut self.decoder, crop, visit)
    }
}

/// Empty where the file lacks it.
fn tag<T: Default>(
    decoder: &mut Decoder<PatchedTiff>,
    tag: Tag,
    convert: fn(Value) -> Result<T, TiffError>,
) -> Result<T> {
    decoder.find_tag(tag).and_then(|value| value.map_or(Ok(T::default()), convert)).map_err(explain)
}

fn from_pixel(decoder: &mut Decoder<PatchedTiff>, pixel_is_point: bool) -> Result<DAffine2> {
    let [matrix, ties, scale] = [Tag::ModelTransformationTag, Tag::ModelTiepointTag, Tag::ModelPixelScaleTag]
        .map(|name| tag(decoder, name, Value::into_f64_vec));
    let transform = match (&matrix?[..], &ties?[..], &scale?[..]) {
        (_, &[column, row, _, x, y, ..], &[across, down, ..]) => {
            DAffine2::from_cols_array(&[across, 0.0, 0.0, -down, x - column * across, y + row * down])
        }
        (&[a, b, _, x, c, d, _, y, ..], ..) => DAffine2::from_cols_array(&[a, c, b, d, x, y]),
        (_, [_, ..], _) => {
            bail!("the TIFF is placed only by control points; apply them with `gdalwarp FILE campus.tif`")
        }
        _ => bail!(
            "the TIFF does not say where on the Earth it lies; export it as a GeoTIFF, or if it has a .tfw file, \
             join them with `gdal_translate -a_srs EPSG:ITS_CODE FILE campus.tif`"
        ),
    };
    Ok(transform * DAffine2::from_translation(DVec2::splat(if pixel_is_point { -0.5 } else { 0.0 })))
}

/// The scale and offset of heights, as the third dimension of the model's own.
fn stretch(decoder: &mut Decoder<PatchedTiff>) -> Result<Option<[f32; 2]>> {
    let [ties, scale] =
        [Tag::ModelTiepointTag, Tag::ModelPixelScaleTag].map(|name| tag(decoder, name, Value::into_f64_vec));
    Ok(match (&ties?[..], &scale?[..]) {
        (&[_, _, value, _, _, height, ..], &[_, _, scale]) if scale != 0.0 => {
            Some([scale as f32, (height - value * scale) as f32])
        }
        _ => None,
    })
}

/// GDAL keeps the first band's unit, scale and offset as `<Item ... sample="0" role="scale">0.1</Item>`.
fn encoding(metadata: &str, stretch: Option<[f32; 2]>, crs: &Crs) -> Encoding {
    let item = |role: &str| {
        let (_, rest) = metadata.split_once(&format!("sample=\"0\" role=\"{role}\">"))?;
        Some(rest.split('<').next()?.trim().to_lowercase())
    };
    let unit = item("unittype").and_then(|unit| {
        let is_foot = ["foot", "feet", "ft"].iter().any(|word| unit.contains(word));
        length::metres_in(&unit).or(is_foot.then_some(US_FOOT))
    });
    let [scale, offset] = ["scale", "offset"].map(|role| item(role)?.parse::<f32>().ok());
    let [usual_scale, usual_offset] = stretch.unwrap_or([1.0, 0.0]);
    let [scale, offset] = [scale.unwrap_or(usual_scale), offset.unwrap_or(usual_offset)];
    let unit = unit.map(|unit| unit.copysign(crs.vertical_unit.unwrap_or(1.0)));
    let plain = Encoding::in_unit(unit.or(crs.vertical_unit), crs.unit());
    Encoding { scale: plain.scale * scale, offset: plain.scale * offset, ..plain }
}

/// The index of the narrowest image in the file that is at least `width` wide.
fn overview(decoder: &mut Decoder<PatchedTiff>, width: u32) -> usize {
    const REDUCED: u32 = 1;
    let mut best = (decoder.dimensions().map_or(0, |(full, _)| full), 0);
    for index in 1..MOST_OVERVIEWS {
        if best.0 <= width || !decoder.more_images() || decoder.next_image().is_err() {
            break;
        }
        if let (Ok(REDUCED), Ok((own, _))) = (decoder.get_tag_u32(Tag::NewSubfileType), decoder.dimensions())
            && own >= width
        {
            best = best.min((own, index));
        }
    }
    best.1
}

fn explain(error: TiffError) -> anyhow::Error {
    match error {
        TiffError::UnsupportedError(what) => anyhow!(
            "this kind of TIFF is not supported ({what}); rewrite it with `gdal_translate -co COMPRESS=DEFLATE FILE campus.tif`"
        ),
        TiffError::LimitsExceeded => {
            anyhow!("a strip or tile of the TIFF is past the limit of {} MiB; {CROP_RASTER}", MAX_RASTER_CHUNK >> 20)
        }
        other => anyhow!("{DAMAGED} ({other})"),
    }
}

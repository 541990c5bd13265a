//! What a survey's file holds, and where it lies.

use std::io::Read;

use anyhow::{Result, bail};
use glam::DVec2;

use crate::formats::{crs::Crs, geodesy::LatLon};

/// Bytes at the start of a file that tell its kind.
pub(crate) const HEAD: u64 = 1 << 16;

/// What a survey's file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SurveyKind {
    PointCloud,
    CityModel,
}

impl SurveyKind {
    /// By the file's first bytes. A raster is neither, since only its user knows whether it holds roofs or ground.
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        if head.starts_with(b"LASF") {
            return Some(Self::PointCloud);
        }
        let mut text = Vec::new();
        if head.starts_with(b"\x1f\x8b") {
            // The stream is cut short here, so it ends in an error after giving what it can.
            _ = flate2::bufread::GzDecoder::new(head).take(HEAD).read_to_end(&mut text);
        } else {
            text.extend(head);
        }
        // Without its spaces, and the zeros of UTF-16, a key and its value read the same in any file.
        text.retain(|byte| byte.is_ascii_graphic());
        let holds = |words: &str| memchr::memmem::find(&text, words.as_bytes()).is_some();
        let marks = [r#""type":"CityJSON"#, r#""CityObjects":{"#];
        (text.starts_with(b"{") && marks.into_iter().any(holds)).then_some(Self::CityModel)
    }
}

/// What decides the coordinate system of a file that names none.
#[derive(Clone, Debug, Default)]
pub struct Unnamed {
    /// The user's choice.
    pub given: Option<Crs>,
    /// Failing that, the file is taken to be in the usual grid that puts it here.
    pub near: Option<LatLon>,
}

impl Unnamed {
    /// The system of a file whose points lie between two corners, with a warning if that is assumed.
    pub(super) fn system(&self, named: Option<Result<Crs>>, [min, max]: [DVec2; 2]) -> Result<(Crs, Option<String>)> {
        const CURE: &str = "give its system with `--survey-crs EPSG:CODE`, or in a .prj file of the same name";
        match (named, &self.given) {
            (Some(Ok(crs)), _) => Ok((crs, None)),
            (_, Some(crs)) => Ok((crs.clone(), None)),
            (Some(Err(error)), None) => bail!("{error:#}; {CURE}"),
            (None, None) => match self.near.and_then(|centre| Crs::guess(centre, min, max)) {
                Some((code, crs)) => {
                    let assumed = format!("it names no coordinate system, and EPSG:{code} puts it by the map");
                    Ok((crs, Some(format!("{assumed}; if that is wrong, {CURE}"))))
                }
                None => bail!("the file names no coordinate system; {CURE}"),
            },
        }
    }
}

/// Metres in a unit of height. A survey that is laid out in feet gives its heights in feet, unless it says otherwise.
pub(super) fn height_unit(crs: &Crs) -> f64 {
    crs.vertical_unit.or(crs.unit()).unwrap_or(1.0)
}

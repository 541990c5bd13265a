//! A camera's calibration, as OpenCV, ROS and Kalibr save it.

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::DVec2;
use yaml_rust2::{Event, Yaml, YamlLoader, parser::Parser};

use super::text;

pub(crate) const MAX_BYTES: u64 = 16 << 20;

/// A camera's intrinsics. In pixels, whose centres are at whole numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// The size of the frames that it was made from, where the file says.
    pub size: Option<[u32; 2]>,
    pub focal: DVec2,
    pub(crate) centre: DVec2,
    pub distortion: Distortion,
}

/// The coefficients of a lens's distortion, in OpenCV's models.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Distortion {
    /// Whether `radial` is a polynomial in the angle from the axis, not in its tangent.
    pub(crate) fisheye: bool,
    /// k1 to k3 over k4 to k6; for a fisheye, k1 to k4.
    pub radial: [f64; 6],
    /// p1 and p2.
    pub(crate) tangential: [f64; 2],
    /// s1 to s4.
    pub(crate) prism: [f64; 4],
}

// Keys are compared in lower case, without `_`, `-` or spaces.
const MATRIX: &[&str] = &["cameramatrix", "k", "mtx", "intrinsics", "intrinsicmatrix", "intrinsic", "m1", "k1"];
const COEFFICIENTS: &[&str] =
    &["distortioncoefficients", "d", "dist", "distcoeffs", "distcoeff", "distortioncoeffs", "distortion", "d1"];

pub fn read(bytes: &[u8]) -> Result<Calibration> {
    let text = text::decode(bytes)?;
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', "  ").replace('\u{a0}', " ");
    ensure!(!text.trim_start().starts_with('<'), "this is XML; have OpenCV save it again under a name ending in .yml");
    // OpenCV's `%YAML:1.0` is not YAML.
    let text = text.replacen("%YAML", "#", 1);
    check_shape(&text)?;
    let documents = YamlLoader::load_from_str(&text)?;
    let camera = documents
        .iter()
        .find_map(camera)
        .context("there is no camera matrix; OpenCV and ROS save it as `camera_matrix` or `K`, with nine numbers")?;
    let (name, matrix) = numbers(camera, MATRIX)?.unwrap_or_default();
    let (focal, centre) = match matrix[..] {
        [fx, skew, cx, 0.0, fy, cy, 0.0, 0.0, 1.0] => {
            ensure!(skew.abs() <= 1e-3 * fx.abs(), "`{name}` has a skew of {skew}; calibrate again with none");
            (DVec2::new(fx, fy), DVec2::new(cx, cy))
        }
        [fx, fy, cx, cy] => (DVec2::new(fx, fy), DVec2::new(cx, cy)),
        _ if matrix.len() != 9 => bail!("`{name}` has {} numbers, where nine are needed", matrix.len()),
        _ if matrix == [0.0; 9] => bail!("`{name}` is all zeros: this camera has not been calibrated"),
        _ => bail!("`{name}` must read fx, 0, cx, 0, fy, cy, 0, 0, 1"),
    };
    ensure!(focal.min_element() >= 1.0, "`{name}` must give focal lengths in pixels, not {} and {}", focal.x, focal.y);
    Ok(Calibration { size: size(camera)?, focal, centre, distortion: distortion(camera)? })
}

/// The loader recurses, and copies whatever an alias names.
fn check_shape(text: &str) -> Result<()> {
    let (mut parser, mut depth, mut aliases) = (Parser::new_from_str(text), 0, 0);
    loop {
        match parser.next_token().map_err(|error| anyhow!("this is not YAML: {error}"))?.0 {
            Event::StreamEnd => return Ok(()),
            Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            Event::Alias(_) => aliases += 1,
            _ => {}
        }
        ensure!(depth <= 32 && aliases <= 8, "this is nested too deeply to be a calibration");
    }
}

/// The first table that holds a camera matrix.
fn camera(table: &Yaml) -> Option<&Yaml> {
    let holds_matrix = entry(table, MATRIX).is_some_and(|(_, value)| value.is_array() || value["data"].is_array());
    if holds_matrix { Some(table) } else { table.as_hash()?.values().find_map(camera) }
}

fn plain(key: &str) -> String {
    key.to_lowercase().replace(['_', '-', ' '], "")
}

fn entry<'a>(table: &'a Yaml, names: &[&str]) -> Option<(&'a str, &'a Yaml)> {
    let entries = || table.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)));
    names.iter().find_map(|name| entries().find(|(key, _)| plain(key) == *name))
}

fn numbers<'a>(table: &'a Yaml, names: &[&str]) -> Result<Option<(&'a str, Vec<f64>)>> {
    fn gather(value: &Yaml, all: &mut Vec<f64>) -> Result<()> {
        match value {
            Yaml::Hash(_) => gather(&value["data"], all)?,
            Yaml::Array(items) => items.iter().try_for_each(|item| gather(item, all))?,
            Yaml::Integer(number) => all.push(*number as f64),
            Yaml::Real(text) | Yaml::String(text) => {
                let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e12);
                all.push(number.with_context(|| format!("`{text}` is not a usable number"))?);
            }
            _ => bail!("a number is missing"),
        }
        Ok(())
    }
    let Some((name, value)) = entry(table, names) else { return Ok(None) };
    let mut all = Vec::new();
    gather(value, &mut all).with_context(|| format!("in `{name}`"))?;
    if let (Some(rows), Some(columns)) = (value["rows"].as_i64(), value["cols"].as_i64()) {
        let count = all.len();
        ensure!(
            rows.checked_mul(columns) == Some(count as i64),
            "`{name}` is {rows}x{columns} but has {count} numbers"
        );
    }
    Ok(Some((name, all)))
}

fn size(camera: &Yaml) -> Result<Option<[u32; 2]>> {
    let keys: [&[&str]; 3] =
        [&["imagewidth", "width"], &["imageheight", "height"], &["imagesize", "resolution", "cameraresolution"]];
    let mut sides = Vec::new();
    for names in keys {
        sides.extend(numbers(camera, names)?.into_iter().flat_map(|(_, numbers)| numbers));
    }
    match sides[..] {
        [] | [0.0, 0.0] => Ok(None),
        [width, height, ..] if width >= 1.0 && height >= 1.0 => Ok(Some([width as u32, height as u32])),
        _ => bail!("the frame size needs both `image_width` and `image_height`, in pixels"),
    }
}

fn distortion(camera: &Yaml) -> Result<Distortion> {
    let Some((name, mut d)) = numbers(camera, COEFFICIENTS)? else {
        let mut keys = camera.as_hash().into_iter().flatten().filter_map(|(key, _)| key.as_str());
        return match keys.find(|key| plain(key).starts_with("dist") && plain(key) != "distortionmodel") {
            Some(key) => bail!("if `{key}` holds the lens distortion, name it `distortion_coefficients`"),
            None => Ok(Distortion::default()),
        };
    };
    let model = entry(camera, &["distortionmodel"]).and_then(|(_, model)| model.as_str()).unwrap_or_default();
    let flagged = numbers(camera, &["fisheyemodel"])?.is_some_and(|(_, flag)| flag != [0.0]);
    let count = d.len();
    d.resize(14, 0.0);
    match plain(model).as_str() {
        known if flagged || matches!(known, "equidistant" | "equi" | "fisheye") => {
            ensure!(d[4..] == [0.0; 10], "`{name}` has {count} numbers, where a fisheye lens has four");
            Ok(Distortion { fisheye: true, radial: [d[0], d[1], d[2], d[3], 0.0, 0.0], ..Distortion::default() })
        }
        "" | "none" | "plumbbob" | "rationalpolynomial" | "radtan" | "brownconrady" => {
            ensure!([0, 4, 5, 8, 12, 14].contains(&count), "`{name}` has {count} numbers, not 4, 5, 8, 12 or 14");
            ensure!(d[12..] == [0.0; 2], "`{name}` describes a tilted sensor; calibrate again without that model");
            let (radial, prism) = ([d[0], d[1], d[4], d[5], d[6], d[7]], [d[8], d[9], d[10], d[11]]);
            Ok(Distortion { fisheye: false, radial, tangential: [d[2], d[3]], prism })
        }
        _ => bail!("the distortion model `{model}` is not plumb_bob, rational_polynomial or equidistant"),
    }
}

//! MTL files.

use anyhow::{Result, bail};
use glam::{Affine2, DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::lines::{Lines, number};
use crate::formats::{
    model::{
        FileResolver, Material, Model, Opacity,
        texture_requests::{ImageSource, TextureRequest, TextureRequests, Wrap},
    },
    text::unmarked,
};

#[derive(Clone, Default)]
struct MtlEntry {
    material: Material,
    /// `d`, and 1 minus `Tr`.
    opacities: [Option<f32>; 2],
    request: TextureRequest,
    glow: Option<ImageSource>,
    has_glow_colour: bool,
    is_matt: bool,
}

/// The materials of the MTL files read so far.
#[derive(Default)]
pub(crate) struct MaterialLibrary {
    entries: FxHashMap<String, MtlEntry>,
    read: Vec<String>,
}

impl MaterialLibrary {
    /// Reads what follows `mtllib`: one name with spaces in it, or several names. Tells whether any was found.
    pub(crate) fn add(&mut self, from: &str, names: &str, files: &FileResolver, model: &mut Model) -> bool {
        let found: Vec<String> = match files.find(from, names) {
            Some(name) => vec![name],
            None => names.split_whitespace().filter_map(|name| files.find(from, name)).collect(),
        };
        for name in &found {
            if !self.read.contains(name) {
                self.read.push(name.clone());
                match files.read(name) {
                    Ok(bytes) => self.parse(Lines::new(name, &unmarked(&bytes)), model),
                    Err(error) => model.warn(format!("{error:#}")),
                }
            }
        }
        !found.is_empty()
    }

    fn parse(&mut self, mut lines: Lines, model: &mut Model) {
        let (mut name, mut has_failed) = (String::new(), false);
        while let Some(keyword) = lines.keyword() {
            let keyword = keyword.to_ascii_lowercase();
            if keyword == b"newmtl" {
                name = lines.rest();
                self.entries.insert(name.clone(), MtlEntry::default());
            } else if let Some(entry) = self.entries.get_mut(&name) {
                // Finding a mistake's line takes a pass over the file, so only the first is reported.
                let mut quiet = lines;
                if entry.set(&keyword, &mut quiet).is_err() && !std::mem::replace(&mut has_failed, true) {
                    model.warn(lines.mistake("this statement's numbers cannot be read, so it is ignored").to_string());
                }
            }
        }
    }

    /// Gives the model the materials with these names, and their textures. The one with no name is the default.
    pub(crate) fn furnish(self, names: &[Option<String>], files: &FileResolver, model: &mut Model) {
        // Some exporters write opacity the wrong way round, which shows when nothing at all could be seen.
        let is_trusted = [0, 1].map(|i| self.entries.values().any(|entry| entry.opacities[i].is_some_and(|d| d > 0.0)));
        let mut by_lower_case =
            Vec::from_iter(self.entries.iter().map(|(name, entry)| (name, name.to_lowercase(), entry)));
        by_lower_case.sort_unstable_by(|a, b| (&a.1, a.0).cmp(&(&b.1, b.0)));
        let (mut requests, mut is_replaced) = (TextureRequests::default(), Vec::new());
        for name in names {
            let entry = name.as_ref().and_then(|name| {
                let lower = name.to_lowercase();
                let alike = by_lower_case.get(by_lower_case.partition_point(|(_, other, _)| *other < lower));
                self.entries.get(name).or(alike.filter(|alike| alike.1 == lower).map(|alike| alike.2))
            });
            if let Some(name) = name.as_ref().filter(|_| entry.is_none() && !self.read.is_empty()) {
                model.warn(format!("the material {name:?} is not in {}, so it is grey", self.read.join(" or ")));
            }
            let MtlEntry { mut material, opacities, request, glow, has_glow_colour, is_matt } =
                entry.cloned().unwrap_or_default();
            material.name.clone_from(name);
            material.colour.w = (0..2).find_map(|i| opacities[i].filter(|_| is_trusted[i])).unwrap_or(1.0);
            if material.colour.w < 1.0 {
                material.opacity = Opacity::Blended;
            }
            if is_matt {
                material.specular = Vec3::ZERO;
            }
            if glow.is_some() && !has_glow_colour {
                material.emissive = Vec3::ONE;
            }
            material.emissive_texture =
                glow.map(|glow| requests.add(TextureRequest { colour: Some(glow), mask: None, wrap: request.wrap }));
            is_replaced.push(request.colour.is_some());
            material.texture = (request.colour.is_some() || request.mask.is_some()).then(|| requests.add(request));
            model.materials.push(material);
        }
        // Exporters write the picture's average or black as `Kd`, and mean the picture to replace it.
        requests.resolve(
            model,
            files,
            |_| bail!("OBJ embeds no pictures"),
            |index, material, opacity| {
                material.show_texture(f32::from(is_replaced[index]), opacity);
            },
        );
    }
}

impl MtlEntry {
    fn set(&mut self, keyword: &[u8], lines: &mut Lines) -> Result<(), ()> {
        let material = &mut self.material;
        match keyword {
            b"kd" => material.colour = colour(lines)?.extend(1.0),
            b"ks" => material.specular = colour(lines)?,
            b"ke" => (material.emissive, self.has_glow_colour) = (colour(lines)?, true),
            b"d" => self.opacities[0] = Some(colour(lines)?.x),
            b"tr" => self.opacities[1] = Some(1.0 - colour(lines)?.x),
            b"ns" => {
                let exponent = triple(lines, None)?.x;
                material.roughness = 1.0 - (exponent / 128.0).clamp(0.0, 1.0);
                self.is_matt |= exponent < 1.0;
            }
            b"illum" => self.is_matt |= triple(lines, None)?.x < 2.0,
            b"map_kd" => {
                let (source, transform, wrap) = map(lines);
                (self.request.colour, material.uv_transform, self.request.wrap) = (source, transform, [wrap; 2]);
            }
            b"map_d" => self.request.mask = map(lines).0,
            b"map_ke" => self.glow = map(lines).0,
            _ => {}
        }
        Ok(())
    }
}

fn colour(lines: &mut Lines) -> Result<Vec3, ()> {
    Ok(triple(lines, None)?.clamp(Vec3::ZERO, Vec3::ONE))
}

/// One to three numbers. Those not given are `others`, or else the same as the first.
fn triple(lines: &mut Lines, others: Option<f64>) -> Result<Vec3, ()> {
    let mut next = || {
        let mut ahead = *lines;
        let value = ahead.word().and_then(number).filter(|value| value.abs() < 1e9)?;
        *lines = ahead;
        Some(value)
    };
    let first = next().ok_or(())?;
    let [second, third] = [next(), next()].map(|value| value.or(others).unwrap_or(first));
    Ok(DVec3::new(first, second, third).as_vec3())
}

/// A picture's options, and then its name.
fn map(lines: &mut Lines) -> (Option<ImageSource>, Affine2, Wrap) {
    let (mut scale, mut offset, mut wrap) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat);
    loop {
        let before = *lines;
        match lines.word().unwrap_or_default() {
            b"-s" => scale = triple(lines, Some(1.0)).map_or(scale, Vec3::truncate),
            b"-o" => offset = triple(lines, Some(0.0)).map_or(offset, Vec3::truncate),
            b"-t" | b"-mm" | b"-bm" | b"-boost" | b"-texres" => _ = triple(lines, None),
            b"-clamp" => wrap = if lines.word() == Some(b"on") { Wrap::Clamp } else { Wrap::Repeat },
            b"-blendu" | b"-blendv" | b"-cc" | b"-imfchan" | b"-type" | b"-colorspace" => _ = lines.word(),
            _ => {
                *lines = before;
                break;
            }
        }
    }
    let reference = Some(lines.rest()).filter(|reference| !reference.is_empty());
    let source = reference.map(|reference| ImageSource::File { from: lines.name.to_owned(), reference });
    (source, Material::from_the_top(Affine2::from_scale_angle_translation(scale, 0.0, offset)), wrap)
}

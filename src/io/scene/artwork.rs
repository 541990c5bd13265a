//! The files that a scene's brand and languages name.

use anyhow::{Result, anyhow};
use image::RgbaImage;

use super::source::SceneSource;
use crate::{
    formats::{
        language::{self, Languages},
        photo, text,
        typeface::{Font, Typeface},
    },
    geometry::brand,
    io::fonts,
};

/// Pixels. A logo is shown small, and is part of each page.
const LOGO_ROOM: [u32; 2] = [720, 200];

/// A scene's brand, read and ready to show. A site's viewer has only what the campus wears, since its page shows the rest.
#[derive(Clone, Default)]
pub struct Artwork {
    /// On a ground that it can be seen against.
    pub(crate) logo: Option<RgbaImage>,
    pub(crate) font: Option<Font>,
    pub(crate) stylesheet: String,
    pub(crate) banner: Option<RgbaImage>,
    /// The files of a site that have the letters for its signs.
    pub(crate) sign_fonts: Vec<String>,
}

impl std::fmt::Debug for Artwork {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Artwork").finish_non_exhaustive()
    }
}

impl Artwork {
    /// It has no banner yet, since that bears a name which may come from the map.
    pub(super) fn read(source: &SceneSource) -> Result<Self> {
        let (brand, storage) = (&source.file.brand, &source.storage);
        let logo = brand.logo.as_ref().map(|name| {
            let help = "give a PNG, JPEG or WebP picture; export an SVG as a PNG about 400 pixels high";
            let refusal = |_| source.mistake(&[&"brand", &"logo"], "this logo cannot be read", help);
            let (picture, _) = photo::upright(&storage.read(name)?).map_err(refusal)?;
            anyhow::Ok(brand::plated(&photo::shrunk(picture, LOGO_ROOM), brand.colours().brand))
        });
        let font = brand.font.as_ref().map(|name| {
            let help = "give a TrueType or OpenType file (.ttf or .otf); WOFF is only for browsers";
            let refusal = || source.mistake(&[&"brand", &"font"], "this font cannot be read", help);
            Font::read(storage.read(name)?.into_owned()).ok_or_else(refusal)
        });
        let stylesheet = brand.stylesheet.as_ref().map(|name| {
            let bytes = storage.read(name)?;
            text::decode(&bytes).map(String::from).map_err(|error| anyhow!("{}: {error}", storage.label(name)))
        });
        let stylesheet = stylesheet.transpose()?.unwrap_or_default();
        Ok(Self { logo: logo.transpose()?, font: font.transpose()?, stylesheet, ..Self::default() })
    }

    pub(super) fn with_banner(self, source: &SceneSource, name: &str) -> Self {
        let brand = &source.file.brand;
        let paint = || brand::banner(brand.colours(), self.logo.as_ref(), name, &self.typeface_for(name));
        Self { banner: brand.has_banners().then(paint), ..self }
    }

    /// The brand's font, then the built-in one, then whichever system fonts `text` still needs.
    pub(crate) fn typeface_for(&self, text: &str) -> Typeface {
        let own = Typeface::from_iter([]).with(Vec::from_iter(self.font.clone())).then(&Typeface::default());
        let more = fonts::covering(&own.lacking(text));
        own.with(more)
    }
}

pub(super) fn languages(source: &SceneSource, warnings: &mut Vec<String>) -> Result<Languages> {
    let (settings, storage) = (&source.file.languages, &source.storage);
    let mut languages = Languages { offered: settings.offered.clone(), ..Languages::default() };
    for (code, name) in &settings.files {
        let (text, doubts) = language::read(&storage.label(name), &storage.read(name)?)?;
        languages.own.insert(code.clone(), text);
        warnings.extend(doubts);
    }
    Ok(languages)
}

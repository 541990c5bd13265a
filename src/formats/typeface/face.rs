//! One face of a font file.

use std::{fmt, sync::Arc};

use harfrust::{Shaper, ShaperData};

use skrifa::{FontRef, MetadataProvider, charmap::MappingIndex};

/// A font file, and which of its faces is meant.
#[derive(Clone)]
pub struct Font {
    /// The face's PostScript name.
    pub(crate) name: String,
    pub bytes: Vec<u8>,
    /// Which face of a collection, such as a `.ttc` file.
    pub(crate) index: u32,
}

impl Font {
    /// The one that every script falls back from.
    pub(crate) fn built_in() -> Self {
        Self { name: "Ubuntu-Light".to_owned(), bytes: epaint_default_fonts::UBUNTU_LIGHT.to_vec(), index: 0 }
    }

    /// The first face of a TrueType or OpenType file; none if it is not one, or has no letters.
    pub(crate) fn read(bytes: Vec<u8>) -> Option<Self> {
        ab_glyph::FontRef::try_from_slice(&bytes).ok()?;
        let has_letters = FontRef::from_index(&bytes, 0).ok()?.charmap().has_map();
        has_letters.then(|| Self { name: "brand".to_owned(), bytes, index: 0 })
    }
}

/// A face that is ready to shape text.
pub struct Face {
    file: Arc<dyn AsRef<[u8]> + Send + Sync>,
    index: u32,
    letters: MappingIndex,
    shaping: ShaperData,
}

impl Face {
    /// None if the file is not a font.
    pub(crate) fn new(file: Arc<dyn AsRef<[u8]> + Send + Sync>, index: u32) -> Option<Self> {
        let font = FontRef::from_index((*file).as_ref(), index).ok()?;
        let (letters, shaping) = (MappingIndex::new(&font), ShaperData::new(&font));
        Some(Self { file, index, letters, shaping })
    }

    /// For the shapes of its glyphs.
    pub(crate) fn outlines(&self) -> Option<ab_glyph::FontRef<'_>> {
        ab_glyph::FontRef::try_from_slice_and_index((*self.file).as_ref(), self.index).ok()
    }

    pub(super) fn has(&self, letter: char) -> bool {
        self.font().and_then(|font| self.letters.charmap(&font).map(letter)).is_some()
    }

    pub(super) fn shaper(&self) -> Option<Shaper<'_>> {
        Some(self.shaping.shaper(&self.font()?).build())
    }

    fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.file).as_ref(), self.index).ok()
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Face").field("index", &self.index).finish_non_exhaustive()
    }
}

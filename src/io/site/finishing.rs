//! What a page gains from being part of a site: the brand's font as a file, and a picture for a shared link.

use super::SiteFile;
use crate::io::{
    page::{Escaped, brand},
    scene::Scene,
};

/// Adds to the head of each of a site's pages.
pub(super) struct PageFinisher<'a> {
    pub(super) scene: &'a Scene,
    pub(super) font: Option<&'a SiteFile>,
    pub(super) cover: &'a SiteFile,
    /// Pixels.
    pub(super) cover_size: (u32, u32),
}

impl PageFinisher<'_> {
    /// A file that is not a page stays as it is.
    pub(super) fn finish(&self, SiteFile { name, bytes }: SiteFile) -> SiteFile {
        if !name.ends_with(".html") {
            return SiteFile { name, bytes };
        }
        let font = self.font.map(|font| format!("<style>{}</style>\n", brand::font_rule(&font.name)));
        let more = font.unwrap_or_default() + &self.preview(&name).unwrap_or_default();
        let html = String::from_utf8_lossy(&bytes).replacen("</title>\n", &format!("</title>\n{more}"), 1);
        SiteFile { name, bytes: html.into() }
    }

    fn preview(&self, page: &str) -> Option<String> {
        let (brand, (width, height)) = (&self.scene.file.brand, self.cover_size);
        let (page, picture) =
            (brand.address_of(page.trim_end_matches("index.html"))?, brand.address_of(&self.cover.name)?);
        let (page, picture) = (Escaped(&page), Escaped(&picture));
        Some(format!(
            r#"<meta property="og:url" content="{page}">
<meta property="og:image" content="{picture}">
<meta property="og:image:width" content="{width}">
<meta property="og:image:height" content="{height}">
<meta name="twitter:card" content="summary_large_image">
"#
        ))
    }
}

//! The frame of a page, and how text and pictures get into it.

use std::fmt;

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD};
use image::{
    RgbImage, Rgba, RgbaImage,
    buffer::ConvertBuffer,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
    imageops,
};

use crate::{campus::Campus, io::fonts::Font};

const STYLE: &str = include_str!("../../../assets/page/page.css");
/// Whatever a page holds, the browser fetches nothing for it.
const POLICY: &str =
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Text that stays text, between tags or in a quoted attribute.
pub struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&quick_xml::escape::escape(self.0))
    }
}

/// `title` and `lead` are plain text; the rest is used as it is.
pub struct Page<'a> {
    pub campus: &'a Campus,
    pub title: &'a str,
    pub lead: &'a str,
    pub style: &'a str,
    pub script: &'a str,
    pub main: &'a str,
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { style, script, main, .. } = self;
        let (campus, title, lead) = (Text(&self.campus.name), Text(self.title), Text(self.lead));
        let credits: String =
            self.campus.report.credits.iter().map(|credit| format!("<p>{}</p>", Text(credit))).collect();
        write!(
            f,
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="{lead}">
<link rel="icon" href="data:,">
<title>{campus}: {title}</title>
<style>{STYLE}{style}</style>
</head>
<body>
<header><p class="kicker" dir="auto">{campus}</p><h1 dir="auto">{title}</h1><p class="lead">{lead}</p></header>
<main>
{main}
</main>
<footer>{credits}<p>Made with Campus Roam.</p></footer>
<script>{script}</script>
</body>
</html>
"#
        )
    }
}

/// The page with fonts of its own, which its style knows as `--letters`.
pub fn with_fonts(html: &str, fonts: &[Font]) -> String {
    let (mut style, mut families) = (String::new(), String::new());
    for (i, font) in fonts.iter().enumerate() {
        let bytes = STANDARD.encode(&font.bytes);
        style += &format!("@font-face {{ font-family: letters-{i}; src: url(data:font/otf;base64,{bytes}); }}\n");
        families += &format!("letters-{i}, ");
    }
    // Last, so that a large font does not keep the rest of the page waiting.
    html.replacen("</body>", &format!("<style>{style}:root {{ --letters: {families}sans-serif; }}</style>\n</body>"), 1)
}

/// A `data:` address.
pub fn jpeg(picture: &RgbaImage, quality: u8) -> Result<String> {
    Ok(format!("data:image/jpeg;base64,{}", STANDARD.encode(jpeg_bytes(picture, quality)?)))
}

/// Encoding afresh also leaves behind a photo's EXIF data, such as where it was taken.
pub fn jpeg_bytes(picture: &RgbaImage, quality: u8) -> Result<Vec<u8>> {
    let mut on_white = RgbaImage::from_pixel(picture.width(), picture.height(), Rgba([255; 4]));
    imageops::overlay(&mut on_white, picture, 0, 0);
    let (opaque, mut bytes): (RgbImage, _) = (on_white.convert(), Vec::new());
    opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality))?;
    Ok(bytes)
}

/// A `data:` address.
pub fn png(picture: &RgbaImage) -> Result<String> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut bytes))?;
    Ok(format!("data:image/png;base64,{}", STANDARD.encode(bytes)))
}

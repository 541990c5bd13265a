//! How a page begins, and how text and pictures get into it.

use std::fmt;

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD};
use image::{RgbaImage, codecs::png::PngEncoder};

use crate::{
    formats::{
        language::{Language, without_isolation},
        photo,
    },
    io::fonts::Font,
};

/// Text that stays text, between tags or in a quoted attribute.
pub(crate) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&quick_xml::escape::escape(self.0))
    }
}

/// How every page begins, with `<head>` left open. `title` and `description` are plain text.
pub(crate) fn head(language: &Language, policy: &str, title: &str, description: &str) -> String {
    let [title, description] = [title, description].map(without_isolation);
    let (title, description) = (Escaped(&title), Escaped(&description));
    let (code, direction) = (Escaped(language.code()), language.direction());
    format!(
        r#"<!doctype html>
<html lang="{code}" dir="{direction}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="{description}">
<meta property="og:type" content="website">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{description}">
<title>{title}</title>
"#
    )
}

/// The page with fonts of its own, which its style knows as `--letters`.
pub(crate) fn with_fonts(html: &str, fonts: &[Font]) -> String {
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
pub(crate) fn jpeg(picture: &RgbaImage, quality: u8) -> Result<String> {
    Ok(format!("data:image/jpeg;base64,{}", STANDARD.encode(photo::jpeg(picture, quality)?)))
}

/// A `data:` address.
pub(crate) fn png(picture: &RgbaImage) -> Result<String> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut bytes))?;
    Ok(format!("data:image/png;base64,{}", STANDARD.encode(bytes)))
}

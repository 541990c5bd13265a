//! How a page begins, and how text and pictures get into it.

use std::fmt;

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD};
use image::{RgbaImage, codecs::png::PngEncoder};

use crate::formats::{
    language::{Language, without_isolation},
    photo,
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

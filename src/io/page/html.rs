//! The frame of a page, and how text and pictures get into it.

use std::fmt;

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD};
use image::{RgbaImage, codecs::png::PngEncoder};

use crate::{campus::Campus, formats::photo, io::fonts::Font};

const STYLE: &str = include_str!("../../../assets/page/page.css");
/// Whatever a page holds, the browser fetches nothing for it.
const POLICY: &str =
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Text that stays text, between tags or in a quoted attribute.
pub(crate) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&quick_xml::escape::escape(self.0))
    }
}

/// How every page begins, with `<head>` left open. `title` and `description` are plain text.
pub(crate) fn head(policy: &str, title: &str, description: &str) -> String {
    let (title, description) = (Escaped(title), Escaped(description));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="{description}">
<meta property="og:title" content="{title}">
<link rel="icon" href="data:,">
<title>{title}</title>
"#
    )
}

/// The parts of a self-contained web page. `title` and `lead` are plain text; the rest is used as it is.
pub(crate) struct Page<'a> {
    pub(crate) campus: &'a Campus,
    pub(crate) title: &'a str,
    pub(crate) lead: &'a str,
    pub(crate) style: &'a str,
    pub(crate) script: &'a str,
    pub(crate) main: &'a str,
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { style, script, main, .. } = self;
        let (campus, title, lead) = (Escaped(&self.campus.name), Escaped(self.title), Escaped(self.lead));
        let head = head(POLICY, &format!("{}: {}", self.campus.name, self.title), self.lead);
        let credits: String =
            self.campus.report.credits.iter().map(|credit| format!("<p>{}</p>", Escaped(credit))).collect();
        write!(
            f,
            r#"{head}<style>{STYLE}{style}</style>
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

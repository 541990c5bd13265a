//! A scene's brand as parts of a page.

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{DynamicImage, Rgba, RgbaImage, imageops};

use super::html::{self, Escaped};
use crate::{
    formats::{language::Language, photo, style::BrandColours},
    io::scene::Scene,
};

/// Pixels, at twice the size that it is shown.
const LOGO_ROOM: [u32; 2] = [400, 96];
const ICON_SIDE: u32 = 48;

/// The icon and the styles: the page's own `style`, the brand's colours, and last the scene's stylesheet.
pub(crate) fn head(scene: &Scene, style: &str) -> String {
    let BrandColours { brand, on_brand, accent, on_accent, accent_line, text, night_text } = scene.file.brand.colours();
    let font = if scene.artwork.font.is_some() {
        " --font: brand, system-ui, sans-serif; --heading-font: var(--font);"
    } else {
        ""
    };
    let icon = scene.artwork.logo.as_ref().and_then(|logo| html::png(&icon(logo)).ok());
    let icon = icon.as_deref().unwrap_or("data:,");
    // In CSS this is the same text, but it cannot end the element.
    let own = scene.artwork.stylesheet.replace("</", r"<\/");
    format!(
        r#"<meta name="theme-color" content="{brand}">
<link rel="icon" href="{icon}">
<style>{style}
:root {{ --brand: {brand}; --on-brand: {on_brand}; --accent: {accent}; --on-accent: {on_accent}; --accent-line: {accent_line}; --brand-by-day: {text}; --brand-by-night: {night_text};{font} }}
</style>
<style>{own}</style>
"#
    )
}

/// The logo in a square of the colour of its corner.
fn icon(logo: &RgbaImage) -> RgbaImage {
    let small = DynamicImage::from(logo.clone()).resize(ICON_SIDE, ICON_SIDE, imageops::FilterType::Triangle);
    let mut square =
        RgbaImage::from_pixel(ICON_SIDE, ICON_SIDE, *logo.get_pixel_checked(0, 0).unwrap_or(&Rgba([0; 4])));
    let [left, top] = [small.width(), small.height()].map(|side| i64::from(ICON_SIDE - side) / 2);
    imageops::overlay(&mut square, &small, left, top);
    square
}

/// An `<img>` that needs no words of its own, since the name stands beside it; nothing without a logo.
fn logo(scene: &Scene) -> String {
    let Some(logo) = scene.artwork.logo.clone().map(|logo| photo::shrunk(logo, LOGO_ROOM)) else {
        return String::new();
    };
    let (address, (width, height)) = (html::png(&logo).unwrap_or_default(), logo.dimensions());
    format!(r#"<img class="logo" src="{address}" width="{width}" height="{height}" alt="">"#)
}

/// The logo and the name, which lead home, and the call to action.
pub(super) fn masthead(scene: &Scene, language: &Language) -> String {
    let name = format!("<bdi>{}</bdi>", Escaped(scene.campus.name_in(language)));
    format!(r#"<div class="masthead">{}{}</div>"#, home(scene, &name), action(scene, language))
}

/// The logo and then `name`, which is HTML.
pub(crate) fn home(scene: &Scene, name: &str) -> String {
    let inside = logo(scene) + name;
    match scene.file.brand.home_link() {
        Some(link) => format!(r#"<a class="home" href="{}" target="_top">{inside}</a>"#, Escaped(link.address())),
        None => format!(r#"<div class="home">{inside}</div>"#),
    }
}

pub(crate) fn action(scene: &Scene, language: &Language) -> String {
    let Some((text, link)) = scene.file.brand.action_in(language) else { return String::new() };
    format!(r#"<a class="action" href="{}" target="_top">{}</a>"#, Escaped(link.address()), Escaped(text))
}

/// The page with the brand's font in it, for one that stands alone. It comes last, so that the rest does not wait.
pub(crate) fn with_font_inside(html: &str, scene: &Scene) -> String {
    let Some(font) = &scene.artwork.font else { return html.to_owned() };
    let rule = font_rule(&format!("data:font/otf;base64,{}", STANDARD.encode(&font.bytes)));
    let (before, after) = html.split_at(html.rfind("</body>").unwrap_or(html.len()));
    format!("{before}<style>{rule}</style>\n{after}")
}

/// Text shows in the system's font until this one has come.
pub(crate) fn font_rule(address: &str) -> String {
    format!("@font-face {{ font-family: brand; src: url({address}); font-display: swap; }}")
}

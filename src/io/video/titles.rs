//! The cards in a scene's brand that fill the picture at the start and at the end of a video.

use glam::Vec2;
use image::{DynamicImage, Rgba, RgbaImage, imageops::FilterType};

use super::{
    cards::CardRenderer,
    paint::{self, size_of},
};
use crate::{
    campus::{Rect, tours::Itinerary},
    formats::{place::WebLink, style::BrandColours},
    io::scene::Scene,
};

/// One thing in the column down the middle of a card.
enum Part<'a> {
    Logo,
    Rule,
    /// With its size.
    Text(&'a str, f32),
    Button(&'a str),
}

/// The title card and the end card.
pub(super) fn draw(scene: &Scene, itinerary: &Itinerary, size: Vec2, printer: &CardRenderer) -> [RgbaImage; 2] {
    let (brand, name) = (&scene.file.brand, scene.campus.name_in(&itinerary.language));
    let title = [Part::Logo, Part::Text(name, 58.0), Part::Rule, Part::Text(&itinerary.name, 32.0)];
    let (action, link) = brand.action_in(&itinerary.language).unzip();
    let address = link.or(brand.home_link()).map(|link| to_type(&link)).unwrap_or_default();
    let end = [Part::Logo, Part::Text(name, 46.0), action.map_or(Part::Rule, Part::Button), Part::Text(&address, 26.0)];
    [title, end].map(|parts| card(scene, &parts, size, printer))
}

/// All the text that the cards have beside the tour's own title.
pub(super) fn text(scene: &Scene, itinerary: &Itinerary) -> String {
    scene.file.brand.action_in(&itinerary.language).map(|(text, _)| text.to_owned()).unwrap_or_default()
}

/// A viewer cannot click on it, so it is as short as will still lead there.
fn to_type(link: &WebLink) -> String {
    let address = link.address();
    match address.split_once("://") {
        Some((_, rest)) => {
            let rest = percent_encoding::percent_decode_str(rest).decode_utf8_lossy();
            rest.trim_start_matches("www.").trim_end_matches('/').to_owned()
        }
        None => address.split([':', '?']).nth(1).unwrap_or(address).to_owned(),
    }
}

fn card(scene: &Scene, parts: &[Part], size: Vec2, printer: &CardRenderer) -> RgbaImage {
    let (BrandColours { brand, on_brand, accent, on_accent, .. }, unit) = (scene.file.brand.colours(), printer.unit);
    // An accent that is the brand's own colour would not show.
    let [trim, on_trim] = if accent == brand { [on_brand, brand] } else { [accent, on_accent] };
    let ground = |size: Vec2| {
        let ([red, green, blue], size) = (brand.0, size.ceil().max(Vec2::ONE).as_uvec2());
        RgbaImage::from_pixel(size.x, size.y, Rgba([red, green, blue, 255]))
    };
    let pill = |size: Vec2| {
        let (mut piece, radius) = (ground(size), (size.y / 2.0).min(28.0 * unit));
        paint::fill(&mut piece, Rect { min: Vec2::ZERO, max: size }.grown(-radius), radius - 0.5, trim);
        piece
    };
    let piece = |part: &Part| match *part {
        Part::Logo => {
            let room = (Vec2::new(560.0, 180.0) * unit).max(Vec2::ONE).as_uvec2();
            Some(DynamicImage::from(scene.artwork.logo.clone()?).resize(room.x, room.y, FilterType::Triangle).into())
        }
        Part::Rule => Some(pill(Vec2::new(96.0, 5.0) * unit)),
        Part::Text(text, size) => printer.centred(text, size, on_brand, ground),
        Part::Button(text) => printer.centred(text, 32.0, on_trim, |size| pill(size + Vec2::new(64.0, 22.0) * unit)),
    };
    let (pieces, gap): (Vec<RgbaImage>, _) = (parts.iter().filter_map(piece).collect(), 22.0 * unit);
    let mut card = ground(size);
    let mut top = (size.y + gap - pieces.iter().map(|piece| size_of(piece).y + gap).sum::<f32>()) / 2.0;
    for piece in &pieces {
        paint::lay(&mut card, piece, Vec2::new((size.x - size_of(piece).x) / 2.0, top), 1.0);
        top += size_of(piece).y + gap;
    }
    card
}

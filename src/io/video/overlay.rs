//! What a video shows over the campus: captions, photos, a map, progress and the data's credit.

use anyhow::Result;
use glam::{Vec2, Vec3Swizzles};
use image::RgbaImage;

use super::{
    Timeline,
    cards::CardRenderer,
    paint::{self, PAPER, ROUTE, size_of},
    timeline::LINGER,
    titles,
};
use crate::{
    campus::{Campus, Pose, Rect, direction_of, plane::smoothstep, routes::Polyline, tours::Itinerary},
    formats::style::Colour,
    geometry::map_picture,
    io::scene::Scene,
};

/// Seconds that a card takes to come or go.
const FADE: f32 = 0.35;

/// Draws the cards, the map and the progress bar on each frame.
pub(crate) struct Overlay<'a> {
    timeline: &'a Timeline<'a>,
    unit: f32,
    accent: Colour,
    /// The title card and the end card.
    titles: Option<[RgbaImage; 2]>,
    cues: Vec<Cue>,
    credit: Option<RgbaImage>,
    map: RgbaImage,
    /// The ground that the map shows.
    mapped: Rect,
    before_cut: RgbaImage,
}

/// A card, and when and where it shows.
struct Cue {
    card: RgbaImage,
    seconds: [f32; 2],
    /// (0, 0) is the top left corner and (1, 1) the bottom right.
    corner: Vec2,
}

impl<'a> Overlay<'a> {
    pub(crate) fn new(scene: &Scene, timeline: &'a Timeline<'a>, [width, height]: [u32; 2]) -> Result<Self> {
        let (campus, itinerary, size) = (&scene.campus, timeline.itinerary, Vec2::new(width as f32, height as f32));
        let (title, credit) = (itinerary.title(campus), campus.report.credit_line());
        let (language, count, accent) = (&itinerary.language, itinerary.visits.len(), scene.file.brand.colours().text);
        let next = |title: &str| language.format("video-next", &[("title", title.into())]);
        let heading = |number: usize| {
            let arguments = [("number", number.into()), ("count", count.into()), ("title", title.as_str().into())];
            // The mark keeps the count in order beside a title that runs the other way.
            let mark = if language.is_right_to_left() { '\u{200f}' } else { '\u{200e}' };
            format!("{mark}{}", language.format("video-heading", &arguments))
        };
        let texts = itinerary.visits.iter().map(|visit| next(&visit.title) + &visit.text);
        let texts: String = texts.chain([heading(1), credit.clone(), titles::text(scene, itinerary)]).collect();
        let unit = size.min_element() / 720.0;
        let printer = CardRenderer {
            typeface: scene.artwork.typeface_for(&texts),
            accent,
            unit,
            width: (size.x - 90.0 * unit).min(680.0 * unit),
        };

        let mut cues = Vec::new();
        let mut left = None;
        for (i, (visit, &[arrive, leave])) in itinerary.visits.iter().zip(&timeline.stays).enumerate() {
            let halfway = timeline.stays.get(i + 1).map_or(f32::MAX, |next| leave.midpoint(next[0]));
            let (from, to) = ((arrive - LINGER).max(left.unwrap_or(f32::MIN)), (leave + LINGER).min(halfway));
            if let Some(left) = left.replace(to).filter(|left| from - left > 2.0) {
                let card = printer.notice(&next(&visit.title));
                cues.push(Cue { card, seconds: [left, from], corner: Vec2::Y });
            }
            let cards = printer.caption(&heading(i + 1), &visit.title, &visit.text);
            let each = (to - from) / cards.len() as f32;
            cues.extend(cards.into_iter().enumerate().map(|(page, card)| Cue {
                card,
                seconds: [page, page + 1].map(|page| from + page as f32 * each),
                corner: Vec2::Y,
            }));
            if let Some(photo) = &visit.photo {
                let card = printer.mounted(scene.picture(photo)?, Vec2::new(340.0, 250.0) * unit);
                cues.push(Cue { card, seconds: [from, to], corner: Vec2::ZERO });
            }
        }
        let mapped = itinerary.ground().fitted(1.0);
        let map = route_map(campus, itinerary, mapped, (160.0 * unit).round());
        Ok(Self {
            timeline,
            unit,
            accent,
            titles: timeline.has_titles.then(|| titles::draw(scene, itinerary, size, &printer)),
            cues,
            credit: printer.credit(&credit),
            map,
            mapped,
            before_cut: RgbaImage::default(),
        })
    }

    pub(crate) fn draw(&mut self, frame: &mut RgbaImage, seconds: f32, pose: Pose) {
        match self.timeline.afterimage(seconds) {
            0.0 => self.before_cut.clone_from(frame),
            share => paint::lay(frame, &self.before_cut, Vec2::ZERO, share),
        }
        let (size, unit) = (size_of(frame), self.unit);
        let bar = (6.0 * unit).round().max(2.0);
        let mut floor = size.y - bar;
        if let Some(credit) = &self.credit {
            let corner = Vec2::new(size.x, floor) - size_of(credit) - 5.0 * unit;
            paint::lay(frame, credit, corner, 0.85);
            floor = corner.y + 12.0 * unit;
        }
        let place = |card: &RgbaImage, corner: Vec2| {
            (22.0 * unit + (Vec2::new(size.x, floor) - 44.0 * unit - size_of(card)) * corner).round()
        };
        for Cue { card, seconds: [from, to], corner } in &self.cues {
            let opacity = smoothstep(0.0, FADE, (seconds - from).min(to - seconds));
            if opacity > 0.0 {
                paint::lay(frame, card, place(card, *corner), opacity * 0.95);
            }
        }

        let mut map = self.map.clone();
        let here = self.mapped.share(pose.eye.xz()) * size_of(&map);
        let nose = here + direction_of(pose.heading) * 6.0 * unit;
        for (at, radius, colour) in
            [(here, 6.5, PAPER), (nose, 3.6, PAPER), (here, 4.6, self.accent), (nose, 2.0, self.accent)]
        {
            paint::fill(&mut map, Rect::around(at, 0.0), radius * unit, colour);
        }
        paint::lay(frame, &map, place(&map, Vec2::X), 0.95);

        let x = |seconds: f32| size.x * seconds / self.timeline.duration().max(1e-3);
        let mut stretch = |from: f32, to: f32, colour| {
            let core = Rect { min: Vec2::new(from, size.y - bar + 0.5), max: Vec2::new(to, size.y) };
            paint::fill(frame, core, 0.5, colour);
        };
        stretch(0.0, size.x, PAPER);
        stretch(0.0, x(seconds), ROUTE);
        for &[arrive, _] in &self.timeline.stays[1..] {
            stretch(x(arrive) - unit, x(arrive) + unit, self.accent);
        }
        for (card, opacity) in self.titles.iter().flatten().zip(self.timeline.titles_shown(seconds)) {
            if opacity > 0.0 {
                paint::lay(frame, card, Vec2::ZERO, opacity);
            }
        }
    }
}

/// A square of `side` pixels.
fn route_map(campus: &Campus, itinerary: &Itinerary, ground: Rect, side: f32) -> RgbaImage {
    let mut map = paint::paper(Vec2::splat(side), side / 16.0);
    paint::lay(&mut map, &map_picture::draw(campus, ground, [side as u32; 2]), Vec2::ZERO, 1.0);
    let mut dot =
        |at: Vec2, radius: f32| paint::fill(&mut map, Rect::around(ground.share(at) * side, 0.0), radius, ROUTE);
    for point in Polyline::new(itinerary.line().collect()).resampled(ground.size().x / side) {
        dot(point.xz(), side / 180.0);
    }
    for visit in &itinerary.visits {
        dot(visit.pose.eye.xz(), side / 56.0);
    }
    map
}

//! Stadiums and grandstands: rows of seats that rise away from a field, and no roof over it.

use geo::{Area, BooleanOps, ConvexHull, Distance, Euclidean, LineString, MultiPolygon, Polygon, Simplify};
use glam::Vec2;

use super::footprints::Footprint;
use crate::{
    campus::{
        Bounded, BuildingPart, Layer, Rect, Roof, heading_of,
        import::shapes::{enclosed, holds, offset, without_slivers},
        plane::{OrientedRect, coord, edges, outward},
        seed,
    },
    formats::{
        map::{Feature, Tags},
        style::{BuildingForm, Colour, FacadeStyle, RoofMaterial, RoofShape},
    },
};

/// Square metres of the smallest field that a stadium stands round. A hall may well have a smaller one indoors.
const SMALLEST_FIELD: f64 = 2500.0;
/// Metres: from a pitch to the first row, from a lone stand to the pitch that it faces, and through the deepest such stand.
const RUN_OFF: f64 = 3.0;
const FURTHEST: f64 = 40.0;
const DEEPEST: f32 = 45.0;
/// Metres up to the first row, and to the last where the map gives no height.
const FRONT: f32 = 2.4;
const HIGHEST: f32 = 26.0;
/// Rise over run.
const RAKE: f32 = 0.48;
const CONCRETE: Colour = Colour::hex(0xc9c4b8);
const SEATS: [u32; 4] = [0x4a6491, 0x9c4a46, 0x5d5288, 0x4c7a68];

/// Square metres of the smallest building that is taken for a stand just because of where it is.
const SMALLEST_STAND: f32 = 500.0;

/// An open-air pitch or track.
pub(super) struct Field {
    hull: Polygon,
    /// The grounds of the stadium that it lies in.
    stadium: Option<MultiPolygon>,
}

impl Bounded for Field {
    fn rect(&self) -> Rect {
        Rect::of_shape(&self.hull)
    }
}

pub(super) fn fields(features: &[Feature]) -> Layer<Field> {
    let is_field = |tags: &Tags| {
        matches!(tags.get("leisure"), Some("pitch" | "track"))
            && !["indoor", "covered", "building"].iter().any(|key| tags.has(key))
    };
    let stadiums = features.iter().filter(|own| own.tags.is("leisure", "stadium") && !own.tags.has("building"));
    let stadiums: Vec<MultiPolygon> = stadiums.filter_map(|own| enclosed(&own.shape)).collect();
    let field = |feature: &Feature| {
        let hull = enclosed(&feature.shape)?.convex_hull();
        let centre = Rect::of_shape(&hull).centre();
        Some(Field { stadium: stadiums.iter().find(|own| holds(*own, centre)).cloned(), hull })
    };
    Layer::new(features.iter().filter(|feature| is_field(&feature.tags)).filter_map(field).collect())
}

/// The stands that take the place of a building's `usual` parts, if it is a stadium or a grandstand whose field is known.
/// `height` is that of those parts, unless it was guessed.
pub(super) fn raked(
    footprint: &Footprint,
    fields: &Layer<Field>,
    usual: &BuildingPart,
    height: Option<f32>,
) -> Option<Vec<BuildingPart>> {
    let (tags, tagged) = (&footprint.feature.tags, &footprint.tagged);
    let is_stand = matches!(tags.get("building"), Some("stadium" | "grandstand"));
    // A mapper who has modelled it in parts, or given it a roof, knows better.
    let is_plain = footprint.parts.iter().all(|part| part.feature.tags.is("building:part", "grandstand"));
    let implied = implied_field(footprint, fields);
    if !(is_stand || tags.is("leisure", "stadium") || implied.is_some())
        || !is_plain
        || tagged.roof_shape.is_some()
        || tagged.canopy
        || tagged.exported
    {
        return None;
    }
    let blocks = match implied.or_else(|| enclosed_field(footprint, fields)) {
        Some(field) => round(&footprint.outline, &field),
        None if is_stand && footprint.depth < DEEPEST => beside(footprint, fields)?,
        None => return None,
    };
    let deepest = blocks.iter().map(SeatBlock::depth).reduce(f32::max)?;
    let rake = match height.filter(|&height| height > FRONT + 1.0) {
        Some(height) => (height - FRONT) / deepest,
        None => RAKE.min((HIGHEST - FRONT) / deepest),
    };
    let seats = Colour::hex(seed::pick(seed::of_id(&footprint.feature.id), 50, &SEATS));
    let part = |block: SeatBlock| BuildingPart {
        roof_faces: None,
        bottom: 0.0,
        eaves: FRONT,
        floors: 1,
        form: BuildingForm::Grandstand,
        style: FacadeStyle::Blank,
        colour: tagged.colour.unwrap_or(CONCRETE),
        roof: Some(Roof {
            shape: RoofShape::Skillion,
            height: block.depth() * rake,
            direction: Some(heading_of(block.facing)),
            across: false,
            material: RoofMaterial::Membrane,
            colour: tagged.roof_colour.unwrap_or(seats),
        }),
        outline: block.outline,
        ..usual.clone()
    };
    Some(blocks.into_iter().map(part).collect())
}

/// Seats that all face one way.
struct SeatBlock {
    outline: Polygon,
    facing: Vec2,
}

impl SeatBlock {
    fn depth(&self) -> f32 {
        Rect::of_points(edges(&self.outline).map(|[corner, _]| Vec2::splat(corner.dot(self.facing)))).size().x
    }
}

/// Maps often have a stadium's grounds, and say nothing of the large building that lines its field.
fn implied_field(footprint: &Footprint, fields: &Layer<Field>) -> Option<Polygon> {
    const GAP: f32 = 12.0;
    let tags = &footprint.feature.tags;
    if footprint.area < SMALLEST_STAND || !tags.is("building", "yes") || tags.has("name") {
        return None;
    }
    let is_lined = |field: &&Field| {
        field.stadium.as_ref().is_some_and(|grounds| holds(grounds, footprint.centre))
            && Euclidean.distance(&footprint.outline, &field.hull) < f64::from(GAP)
    };
    fields.within(footprint.rect.grown(GAP)).find(is_lined).map(|field| field.hull.clone())
}

/// The building's courtyard, or else the pitches that it stands round or is drawn over.
fn enclosed_field(footprint: &Footprint, fields: &Layer<Field>) -> Option<Polygon> {
    let is_large = |field: &Polygon| field.unsigned_area() > SMALLEST_FIELD;
    let holes = footprint.outline.iter().flat_map(Polygon::interiors).map(ConvexHull::convex_hull);
    holes.max_by_key(|hole| hole.unsigned_area() as u64).filter(is_large).or_else(|| {
        let whole = footprint.outline.convex_hull();
        let inside = fields.within(footprint.rect).filter(|field| holds(&whole, field.rect().centre()));
        let field =
            Some(MultiPolygon::from_iter(inside.map(|field| field.hull.clone())).convex_hull()).filter(is_large)?;
        Some(offset(&field, RUN_OFF).convex_hull())
    })
}

/// A block behind each side of the field. They meet along the bisectors of its corners, where their rows are level.
fn round(outline: &MultiPolygon, field: &Polygon) -> Vec<SeatBlock> {
    const FAR: f32 = 500.0;
    let sides: Vec<[Vec2; 2]> = edges(&field.simplify(2.0)).filter(|[a, b]| a != b).collect();
    let normal = |i: usize| outward(sides[i % sides.len()]);
    let blocks = sides.iter().zip(sides.len()..).flat_map(|(&[a, b], i)| {
        let [before, after] = [i - 1, i + 1].map(|other| (normal(other) + normal(i)).normalize_or(normal(i)) * FAR);
        let sector = Polygon::new(LineString::from_iter([a, a + before, b + after, b].map(coord)), Vec::new());
        let pieces = without_slivers(&outline.intersection(&sector)).into_iter();
        pieces.map(move |outline| SeatBlock { outline, facing: -normal(i) })
    });
    blocks.filter(|block| block.depth() > 1.0).collect()
}

/// A lone stand faces the nearest field from its longer side.
fn beside(footprint: &Footprint, fields: &Layer<Field>) -> Option<Vec<SeatBlock>> {
    let gap = |field: &&Field| Euclidean.distance(&footprint.outline, &field.hull);
    let near = fields.within(footprint.rect.grown(FURTHEST as f32)).filter(|field| gap(field) < FURTHEST);
    let field = near.min_by(|a, b| gap(a).total_cmp(&gap(b)))?.rect().centre();
    let block = |outline: &Polygon| {
        let plot = OrientedRect::of(outline).filter(|plot| plot.size.y > 1.0)?;
        let across = plot.along.perp();
        Some(SeatBlock { outline: outline.clone(), facing: across * across.dot(field - plot.centre).signum() })
    };
    footprint.outline.iter().map(block).collect()
}

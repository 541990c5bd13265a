//! Puts prisms, which wear our facades, under a city model's roofs. The model's own faces are kept above them.

use geo::{Area, BooleanOps, Distance, Euclidean, Intersects, MultiPolygon, Point, Polygon};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    massing::{LOWEST_WALL, rings_of, rounded},
    partition::clipped,
    shell::{self, Shell},
};
use crate::{
    campus::{
        import::shapes::{offset, straightened, without_slivers},
        plane::{coord, edges, vec2},
    },
    formats::{
        style::RoofShape,
        survey::{RoofFaces, SurveyedPart},
    },
};

/// Metres of blank wall that may lie between a prism and the lowest point of a roof.
const BLANK: f32 = 1.2;
/// Square metres of the smallest roof that has a prism of its own beside another.
const SMALLEST: f64 = 10.0;
/// Metres from a wall within which a prism's own wall stands for it.
const FLUSH: f32 = 0.12;

/// Roofs that share their eaves.
struct Level {
    area: MultiPolygon,
    eaves: f32,
    top: f32,
}

/// A prism, with the faces that it carries.
struct Section {
    outline: Polygon,
    eaves: f32,
    faces: RoofFaces,
}

/// The parts, measured from the elevation `base`.
pub(super) fn parts(shell: &Shell, base: f32) -> Vec<SurveyedPart> {
    let (mut sections, mut free) = (Vec::new(), shell.outline.clone());
    // Where roofs overlap the lowest has the ground, so that no prism breaks through one.
    for level in levels(shell) {
        let own = without_slivers(&shell::closed(&level.area).intersection(&free));
        free = free.difference(&own);
        let eaves = level.eaves.max(base + LOWEST_WALL);
        sections.extend(own.iter().map(|own| Section { outline: straightened(own), eaves, faces: Default::default() }));
    }
    for &triangle in shell.roofs.iter().flatten() {
        if let Some(section) = nearest(&mut sections, triangle) {
            section.faces.roofs.push(triangle);
        }
    }
    for triangle in Vec::from_iter(shell.walls.iter().flat_map(|&wall| uncovered(wall, &sections))) {
        if let Some(section) = nearest(&mut sections, triangle) {
            section.faces.walls.push(triangle);
        }
    }
    sections.into_iter().map(|section| part(section, base)).collect()
}

/// From the lowest up.
fn levels(shell: &Shell) -> Vec<Level> {
    let over_walls = shell.roofs.iter().filter_map(|face| {
        let area = shell::plan(face).intersection(&shell.outline);
        // Eaves that overhang come lower than the top of the wall.
        let [a, b, c] = *face.iter().max_by_key(|[a, b, c]| (b - a).cross(c - a).length().to_bits())?;
        let normal = (b - a).cross(c - a);
        let heights = area.iter().flat_map(edges).map(|[at, _]| a.y - normal.xz().dot(at - a.xz()) / normal.y);
        let range = |heights: &mut dyn Iterator<Item = f32>| {
            heights.fold([f32::MAX, f32::MIN], |[low, high], y| [low.min(y), high.max(y)])
        };
        let [foot, top] = range(&mut face.iter().flatten().map(|corner| corner.y));
        let eaves = range(&mut { heights })[0].clamp(foot, top);
        (area.unsigned_area() > 0.05).then_some(Level { area, eaves, top })
    });
    let (mut faces, mut levels) = (Vec::from_iter(over_walls), Vec::<Level>::new());
    faces.sort_by(|a, b| a.eaves.total_cmp(&b.eaves));
    for face in faces {
        let (reach, area) = (offset(&face.area, 0.1), face.area.unsigned_area());
        let takes = |level: &&mut Level| {
            // A dormer, a chimney or the top of a mansard belongs to the roof that it rises from.
            let is_on_it = area < SMALLEST && area < level.area.unsigned_area() || face.eaves < level.top + 0.3;
            face.eaves < level.eaves + BLANK
                || is_on_it && area < 1.5 * level.area.unsigned_area() && level.area.intersects(&reach)
        };
        match levels.iter_mut().rev().find(takes) {
            Some(level) => {
                level.area = level.area.union(&face.area);
                level.top = if area < SMALLEST { level.top } else { level.top.max(face.top) };
            }
            None => levels.push(face),
        }
    }
    levels
}

fn nearest(sections: &mut [Section], [a, b, c]: [Vec3; 3]) -> Option<&mut Section> {
    let middle = Point(coord((a + b + c).xz() / 3.0));
    sections.iter_mut().min_by_key(|section| Euclidean.distance(&middle, &section.outline).to_bits())
}

/// What is left of a wall's triangle above the prisms that stand along it.
fn uncovered(triangle: [Vec3; 3], sections: &[Section]) -> Vec<[Vec3; 3]> {
    let [a, b, c] = triangle;
    let Some(along) = (b - a).cross(c - a).xz().perp().try_normalize() else { return vec![triangle] };
    let distance = |point: Vec2| (point - a.xz()).dot(along);
    let ends = triangle.map(|corner| distance(corner.xz()));
    let (from, to) = (ends.into_iter().fold(f32::MAX, f32::min), ends.into_iter().fold(f32::MIN, f32::max));
    let corners = sections.iter().flat_map(|section| section.outline.exterior().coords()).map(|&at| vec2(at));
    let on_wall = corners.filter(|&at| along.perp_dot(at - a.xz()).abs() < FLUSH).map(distance);
    let mut cuts = Vec::from_iter(on_wall.filter(|cut| (from + FLUSH..to - FLUSH).contains(cut)).chain([from, to]));
    cuts.sort_by(f32::total_cmp);
    let mut kept = Vec::new();
    for &[from, to] in cuts.array_windows() {
        let middle = Point(coord(a.xz() + along * from.midpoint(to)));
        let beside = sections.iter().filter(|own| Euclidean.distance(&middle, &own.outline) < f64::from(FLUSH));
        let covered = beside.map(|section| section.eaves).fold(-1e4, f32::max);
        let piece = clipped(&triangle, |corner| corner.y - covered);
        let piece = clipped(&piece, |corner| distance(corner.xz()) - from);
        let piece = clipped(&piece, |corner| to - distance(corner.xz()));
        kept.extend((2..piece.len()).map(|i| [piece[0], piece[i - 1], piece[i]]));
    }
    kept.retain(|[a, b, c]| (b - a).cross(c - a).length() > 0.002);
    kept
}

fn part(Section { outline, eaves, mut faces }: Section, base: f32) -> SurveyedPart {
    let triangles = faces.roofs.iter_mut().chain(&mut faces.walls);
    triangles.flatten().for_each(|corner| *corner = (*corner - Vec3::Y * eaves).map(rounded));
    let areas = faces.roofs.iter().map(|[a, b, c]| (b - a).cross(c - a));
    let sloping: f32 =
        areas.map(|own| if own.y < RoofFaces::LEVEL * own.length() { own.y } else { -0.3 * own.y }).sum();
    SurveyedPart {
        rings: rings_of(&outline),
        eaves: rounded(eaves - base),
        // This stands in for the faces from far away, and chooses their covering.
        roof: if sloping > 0.0 { RoofShape::Hipped } else { RoofShape::Flat },
        rise: faces.corners().map(|corner| corner.y).fold(0.0, f32::max),
        direction: None,
        faces: Some(faces),
    }
}

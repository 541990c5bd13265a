//! A building from nothing but its corners.

use geo::{Centroid, LineString, MultiPolygon, Orient, Polygon, RemoveRepeatedPoints, orient::Direction};

use crate::campus::{doors::DoorPlacer, seat};
use crate::{
    campus::{Building, BuildingPart, Campus, Door, HeightSource, Names, Outline, Roof, palette, plane::vec2, seed},
    formats::{
        plan::{BuildingEdit, BuildingUse},
        scene::Look,
        style::{BuildingForm, FacadeStyle, RoofMaterial},
    },
};

const FLOORS: u16 = 3;
const PARAPET: f32 = 0.6;
/// That of a small named building, so that a new one does not take over the start view or a tour that is made.
pub(crate) const PROMINENCE: f32 = 8.0;

/// Where `edit` draws it. Unless the edit places its door, that faces the nearest path on `campus`.
pub(crate) fn building(campus: &Campus, id: &str, edit: &BuildingEdit) -> Building {
    let ring: LineString = edit.outline.iter().map(|at| campus.frame.project((at.lon, at.lat).into())).collect();
    let outline = Polygon::new(ring, Vec::new()).remove_repeated_points().orient(Direction::Default);
    let (seed, material) = (seed::of_id(id), RoofMaterial::Membrane);
    let usage = edit.usage.unwrap_or(BuildingUse::Teaching);
    let (style, form) = match usage {
        BuildingUse::Residence => (FacadeStyle::Residence, BuildingForm::Flats),
        BuildingUse::Parking => (FacadeStyle::CarPark, BuildingForm::Block),
        BuildingUse::Sport => (FacadeStyle::default(), BuildingForm::Hall),
        _ => Default::default(),
    };
    let parts = vec![BuildingPart {
        outline: outline.clone(),
        bottom: 0.0,
        eaves: f32::from(FLOORS) * usage.storey(),
        floors: FLOORS,
        canopy: false,
        roof_faces: None,
        form,
        style,
        colour: palette::wall(style, &Look::default(), seed),
        roof: Some(Roof { height: PARAPET, material, colour: palette::roof(material, seed), ..Roof::default() }),
    }];
    let mut building = Building {
        id: id.to_owned(),
        names: Names { kinds: vec!["planned building".to_owned()], ..Names::default() },
        centre: outline.centroid().map(|centre| vec2(centre.0)).unwrap_or_default(),
        outline: Outline(MultiPolygon(vec![outline])),

        height: BuildingPart::top_of(&parts),
        height_source: HeightSource::Floors,
        floors: FLOORS,
        parts,
        prominence: PROMINENCE,
        ..Building::default()
    };
    seat::settle(&mut building, &campus.terrain);
    let around = DoorPlacer::of(campus);
    let placed = edit.door.and_then(|at| around.mapped_door(&building, campus.frame.local(at)));
    building.doors.extend(placed.map(|door| Door { main: true, ..door }).or_else(|| around.invented_door(&building)));
    building
}

//! From an outline and its tags to a prism under a roof.

use geo::{Area, CoordsIter, Polygon};

use super::{
    defaults::{BuildingDefaults, DEEPEST_TRADITIONAL},
    forms,
    tagged::BuildingTags,
};

use crate::{
    campus::{
        BuildingPart, Roof,
        import::shapes::straightened,
        palette,
        plane::{OrientedRect, depth},
        seed,
    },
    formats::{
        scene::Look,
        style::{
            BuildingForm, FacadeStyle, RoofMaterial,
            RoofShape::{self, Flat, Hipped},
            roof::{Outlines, Section},
        },
    },
};

/// Metres of wall in a part that is all roof.
const THINNEST_WALL: f32 = 0.05;

/// `backing` is the metres of building that lie behind its walls, where that is more than its own depth.
pub(crate) fn part(
    outline: &Polygon,
    backing: f32,
    tagged: &BuildingTags,
    defaults: &BuildingDefaults,
    look: &Look,
) -> BuildingPart {
    let outline = straightened(outline);
    let (area, depth) = (outline.unsigned_area() as f32, depth(&outline));
    let shape = tagged.roof_shape.unwrap_or_else(|| likely_shape(&outline, depth, tagged, defaults));
    let Levels { bottom, eaves, rise, floors } = levels(tagged, defaults, shape, area, depth);

    let form = form(tagged, defaults, area, eaves - bottom, shape);
    let has_room_for_windows = !tagged.windowless && area > 5.0 && depth.max(backing) > 1.2 && eaves - bottom > 2.0;
    let is_stack = form == BuildingForm::Chimney && bottom == 0.0 && eaves > 12.0;
    let facade = tagged.facade.unwrap_or(if is_stack && area < 60.0 { FacadeStyle::Brick } else { defaults.facade });
    // However high a hall is, it is one room with a foyer and a gallery.
    let floors = if form == BuildingForm::Hall && tagged.floors.is_none() { floors.min(3) } else { floors };
    let usual = if shape == Flat && tagged.canopy { Some(RoofMaterial::Metal) } else { shape.spec().material };
    let material = tagged.roof_material.or(usual).unwrap_or(defaults.covering);
    let roof = Roof {
        shape,
        height: rise,
        direction: tagged.roof_direction,
        across: tagged.roof_across,
        material,
        colour: (tagged.roof_colour.or(defaults.roof_colour))
            .unwrap_or_else(|| palette::local_roof(material, defaults.region.roof_colours(material), defaults.seed)),
    };
    BuildingPart {
        outline,
        bottom,
        eaves,
        floors,
        canopy: tagged.canopy,
        form,
        style: if has_room_for_windows || is_stack || tagged.exported { facade } else { FacadeStyle::Blank },
        colour: tagged
            .colour
            .unwrap_or_else(|| palette::local_wall(facade, defaults.region.wall_colours(facade), look, defaults.seed)),
        roof: Some(roof),
        roof_faces: None,
    }
}

fn form(tagged: &BuildingTags, defaults: &BuildingDefaults, area: f32, height: f32, roof: RoofShape) -> BuildingForm {
    match tagged.form {
        Some(form) if form.is_tower() || tagged.exported => form,
        None if tagged.exported => BuildingForm::Block,
        _ if forms::is_shaft(area, height) && defaults.kind.form == BuildingForm::Chapel => BuildingForm::BellTower,
        _ if forms::is_shaft(area, height) && roof == Flat && area < 25.0 => BuildingForm::Chimney,
        form => form.unwrap_or(defaults.kind.form),
    }
}

fn likely_shape(outline: &Polygon, depth: f32, tagged: &BuildingTags, defaults: &BuildingDefaults) -> RoofShape {
    let rise = tagged.roof_height.or(tagged.roof_floors).or(tagged.roof_angle);
    let is_pitched = rise.map(|rise| rise > 0.0).or(tagged.roof_material.and_then(|material| match material {
        RoofMaterial::Tiles | RoofMaterial::Slate => Some(true),
        RoofMaterial::Membrane | RoofMaterial::Grass => Some(false),
        RoofMaterial::Metal | RoofMaterial::Glass => None,
    }));
    let too_low = tagged.height.is_some_and(|height| height < 3.5);
    let is_roofed = !defaults.region.coverings.is_empty() || defaults.kind.roofs[1] == [RoofShape::Gabled];
    let is_stack = tagged.form.is_none()
        && tagged.height.is_some_and(|height| forms::is_shaft(outline.unsigned_area() as f32, height))
        && defaults.kind.roofs[0] != [RoofShape::Pyramidal];
    let suits =
        is_roofed && !is_stack && !too_low && !tagged.canopy && (2.0..DEEPEST_TRADITIONAL * 1.5).contains(&depth);
    let shape = match is_pitched {
        Some(true) => Hipped,
        None if suits => seed::pick(defaults.seed, 10, defaults.kind.roofs[usize::from(!defaults.traditional)]),
        _ => Flat,
    };
    let is_boxy = || OrientedRect::of(outline).is_some_and(|plot| plot.filled_by(outline) > 0.85);
    match shape.spec().suits {
        Outlines::Rectangular if !is_boxy() => Flat,
        Outlines::FewCorners if outline.coords_count() > 40 => Hipped,
        Outlines::Any | Outlines::Rectangular | Outlines::FewCorners => shape,
    }
}

struct Levels {
    bottom: f32,
    eaves: f32,
    rise: f32,
    floors: u16,
}

fn levels(tagged: &BuildingTags, defaults: &BuildingDefaults, shape: RoofShape, area: f32, depth: f32) -> Levels {
    let spec = shape.spec();
    let given_rise = tagged
        .roof_height
        .or(tagged
            .roof_angle
            .map(|angle| angle.tan() * depth * if spec.section == Section::OneSlope { 1.0 } else { 0.5 }))
        .or(tagged.roof_floors.filter(|&floors| floors > 0.0 && shape != Flat).map(|floors| floors * 2.6 + 0.8))
        .filter(|&rise| rise > 0.0 || shape == Flat)
        .map(|rise| if shape == Flat { rise.min(1.5) } else { rise.min(200.0) });
    let natural = spec.natural_rise(area, depth, tagged.canopy);
    let is_vault = spec.is_vault();
    let mut storey = defaults.kind.storey;
    let bottom_at = |storey: f32| tagged.min_height.or(tagged.min_floor.map(|floor| floor * storey)).unwrap_or(0.0);

    let (bottom, eaves, rise) = if let Some(height) = tagged.height {
        let floor = tagged.min_height.unwrap_or(0.0).min(height * 0.99);
        let for_floors = (tagged.floors.unwrap_or(0.0) * 2.6).min(height * 0.9);
        let most = if is_vault { (height - floor) * 0.8 } else { ((height - floor) * 0.33).min(height - for_floors) };
        // What is only a roof has no walls, so it rises all the way from its underside.
        let underside = Some(bottom_at(storey)).filter(|&bottom| tagged.roof_only && shape != Flat && bottom > 0.0);
        let usual = underside.filter(|&bottom| bottom < height).map_or(natural.min(most), |bottom| height - bottom);
        let rise = given_rise.unwrap_or(usual).min(height - floor - THINNEST_WALL).max(0.0);
        let eaves = height - rise;
        storey = tagged.floors.filter(|&floors| floors >= 1.0).map_or(storey, |floors| eaves / floors);
        (bottom_at(storey).min(eaves - THINNEST_WALL).max(0.0), eaves, rise)
    } else {
        // A storey of a church is far taller than the floors that mappers count in one.
        storey = if tagged.floors.is_some_and(|floors| floors > 1.0) { storey.min(4.2) } else { storey };
        let bottom = bottom_at(storey);
        let guessed = if tagged.canopy { 1.0 } else { f32::from(defaults.floors) };
        let eaves = tagged.floors.unwrap_or(guessed) * storey;
        let eaves = if eaves > bottom + 0.3 {
            eaves
        } else if bottom == 0.0 && (tagged.canopy || shape == Flat) || tagged.floors.is_none() && !tagged.canopy {
            bottom + storey
        } else {
            bottom + 0.5
        };
        let most = (eaves * if tagged.floors.is_some() { 0.36 } else { 0.55 }).max(1.8);
        (bottom, eaves, given_rise.unwrap_or(if is_vault { natural } else { natural.min(most) }))
    };

    let walls = eaves - bottom;
    // Windows would be squashed or stretched by a count of floors that does not fit the walls.
    let fitting = |floors: &f32| (2.2..9.0).contains(&(walls / floors));
    let floors = Some((walls / storey).round()).filter(fitting).unwrap_or((walls / 3.4).round());
    Levels { bottom, eaves, rise, floors: floors.max(1.0) as u16 }
}

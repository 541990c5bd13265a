//! Whole buildings: walls, roofs, doors and signs.

mod arches;
mod context;
pub mod distant;
mod doors;
mod facade;
mod fittings;
mod frame;
mod layout;
mod mouldings;
mod photos;
mod relief;
mod schemes;
mod stands;
mod supports;
mod towers;
mod walls;

pub(crate) use doors::signs;
use geo::{Polygon, Simplify};
pub(crate) use photos::{FacadePhoto, wall_near, with_photos};

use self::{context::WallContext, facade::Facade, frame::upright};
use super::{Detail, MeshData, Skin, roofs};
use crate::{
    campus::{
        Building, Campus,
        plane::{edges, rings, vec2},
        seed,
    },
    formats::style::{BuildingForm, Colour, RoofShape},
};

const SOFFIT: Colour = Colour::hex(0xddd4c0);
/// Metres through the edge of a canopy.
const CANOPY_THICKNESS: f32 = 0.3;
/// Metres by which an outline may stray when it is far away.
const FAR_OUTLINE_ERROR: f64 = 0.4;
/// Metres across the narrowest outline that is simplified.
const NARROWEST_SIMPLIFIED: f32 = 6.0;
/// Points in a closed ring of four corners, which cannot be made simpler.
const QUADRILATERAL: usize = 5;

pub fn add(mesh: &mut MeshData, campus: &Campus, building: &Building, detail: Detail) {
    add_in(mesh, campus, &WallContext::new(campus, building, detail));
}

fn add_in(mesh: &mut MeshData, campus: &Campus, context: &WallContext) {
    let WallContext { building, detail, .. } = *context;
    for (i, part) in building.built_parts().iter().enumerate() {
        if let Some(roof) =
            part.roof.as_ref().filter(|roof| part.form == BuildingForm::Grandstand && roof.shape == RoofShape::Skillion)
        {
            stands::add(mesh, building, part, roof, detail);
            continue;
        }
        let outline = simplified(&part.outline, detail);
        let eaves = building.base + part.eaves;
        if part.canopy {
            for edge in edges(&outline) {
                upright(mesh, edge, [eaves - CANOPY_THICKNESS, eaves], Skin::Plain.paint(part.colour));
            }
        } else if let Some(facade) = Facade::of(context, part) {
            add_facade(mesh, &facade, &outline);
        }
        if part.underside() > 0.0 {
            let underside = if part.canopy { eaves - CANOPY_THICKNESS } else { building.base + part.bottom };
            mesh.cap(&outline, underside, false, Skin::Plain.paint(SOFFIT));
            if detail > Detail::Far {
                supports::add(mesh, campus, building, part);
            }
        }
        let wall = Skin::Wall(part.style).paint(part.colour);
        roofs::add_part(mesh, part, &outline, building.base, wall, seed::mix(context.seed, i as u32), detail);
    }
    if detail > Detail::Far {
        doors::add(mesh, context);
    }
}

fn add_facade(mesh: &mut MeshData, facade: &Facade, outline: &Polygon) {
    let has_relief = facade.is_glazed && facade.context.detail > Detail::Far;
    for wall in facade.walls(outline) {
        walls::add(mesh, facade, &wall);
        if has_relief {
            relief::add(mesh, facade, &wall);
        }
    }
    for ring in rings(outline).filter(|_| has_relief) {
        mouldings::add(mesh, facade, &Vec::from_iter(ring.0.iter().copied().map(vec2)));
    }
    if facade.part.form.is_tower() {
        towers::add(mesh, facade);
    } else if facade.part.form == BuildingForm::Arcade {
        arches::add(mesh, facade);
    }
}

/// Sills, awnings and the like, to draw over the building at its finest from a few steps away.
pub fn fittings(campus: &Campus, building: &Building) -> MeshData {
    let (mut mesh, context) = (MeshData::default(), WallContext::new(campus, building, Detail::Near));
    let walled = building.built_parts().iter().filter(|part| !part.canopy);
    for facade in walled.filter_map(|part| Facade::of(&context, part)).filter(|facade| facade.is_glazed) {
        facade.walls(&facade.part.outline).iter().for_each(|wall| fittings::add(&mut mesh, &facade, wall));
    }
    mesh
}

fn simplified(outline: &Polygon, detail: Detail) -> std::borrow::Cow<'_, Polygon> {
    // Small round things, such as columns and drums, would lose their shape.
    let large = crate::campus::Rect::of_shape(outline).size().min_element() > NARROWEST_SIMPLIFIED;
    if detail == Detail::Far && large && outline.exterior().0.len() > QUADRILATERAL {
        std::borrow::Cow::Owned(outline.simplify(FAR_OUTLINE_ERROR))
    } else {
        std::borrow::Cow::Borrowed(outline)
    }
}

//! Street furniture, steps, bridges and barriers.

use std::sync::LazyLock;

use bevy::prelude::*;

use crate::{
    geometry::{Detail, MeshData, props, structures},
    plugins::{
        shared::ActiveScene,
        tiles::{RegionsEdited, TileLayout, TileRequest, Tiles},
    },
    render::{
        DrawItem, Material, MaterialDescriptor, RegisterMaterial, RenderFrame, RenderSystems, SortLayer, solid::SOLID,
        vertices,
    },
};

const SMALLEST_TILE: f32 = 24.0;
const LARGEST_TILE: f32 = 768.0;
/// The sides in metres from which a tile has middling detail, little detail, and no props. In the last, a post is much
/// thinner than a pixel.
const MIDDLE_TILE: f32 = 48.0;
const FAR_TILE: f32 = 192.0;
const PROPLESS_TILE: f32 = 384.0;
/// Metres past the campus's extent that a structure may reach.
const OVERHANG: f32 = 20.0;

/// The glow round a lamp.
static HALO: LazyLock<Material> = LazyLock::new(|| {
    Material::new(MaterialDescriptor {
        layer: SortLayer::TRANSPARENT,
        primitive: default(),
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        depth_write: false,
        ..MaterialDescriptor::new(include_str!("../../assets/shaders/halo.wgsl"), vertices::LAYOUT)
    })
});

/// Draws street furniture and structures in tiles, with the halos of lamps at night.
pub struct PropsPlugin;

impl Plugin for PropsPlugin {
    fn build(&self, app: &mut App) {
        app.register_material(&HALO)
            .add_message::<RegionsEdited>()
            .add_systems(Update, queue_props.in_set(RenderSystems::Queue));
    }
}

struct PropTile {
    solids: Option<DrawItem>,
    halos: Option<DrawItem>,
}

fn queue_props(scene: Res<ActiveScene>, frame: Res<RenderFrame>, mut tiles: Tiles<PropTile>) {
    let within = scene.campus.extent.grown(OVERHANG);
    let layout = TileLayout { smallest: SMALLEST_TILE, largest: LARGEST_TILE, within, casts_shadows: true };
    tiles.invalidate(&layout, |edited| &edited.scenery, 0.0);
    tiles.update(&layout, build_tile);
    tiles.queue_with(|tile, items| {
        items.extend(tile.solids.iter().chain(tile.halos.iter().filter(|_| frame.night() > 0.0)).cloned());
    });
}

fn build_tile(request: &TileRequest) -> PropTile {
    let TileRequest { campus, context, tile, optimisations, .. } = request;
    let detail = match request.lod_side() {
        ..MIDDLE_TILE => Detail::Near,
        ..FAR_TILE => Detail::Middle,
        _ => Detail::Far,
    };
    let (mut solids, mut halos) = (MeshData::default(), MeshData::default());
    structures::add(&mut solids, campus, *tile, detail);
    for prop in campus.props.within(*tile).filter(|prop| tile.holds(prop.at)) {
        if request.lod_side() < PROPLESS_TILE {
            props::add(&mut solids, prop, &campus.terrain, detail, optimisations.shared_meshes);
        }
        props::add_halo(&mut halos, prop, &campus.terrain);
    }
    for vehicle in campus.vehicles.within(*tile).filter(|own| tile.holds(own.at) && request.lod_side() < PROPLESS_TILE)
    {
        let (model, place) = props::vehicles::model(vehicle, &campus.terrain, detail);
        solids.append_placed(model, place);
    }
    PropTile { solids: context.upload(&solids, &SOLID), halos: context.upload(&halos, &HALO) }
}

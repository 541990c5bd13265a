//! The ground's meshes and the generated textures.

use campus_roam::{
    campus::{Rect, Terrain},
    formats::style::{FacadeStyle, Walling},
    geometry::{
        Bay, Skin, Trim,
        ground::relief,
        textures::{mip_chain, skins},
    },
};
use glam::{IVec2, Vec2, Vec3Swizzles};
use image::RgbaImage;

#[test]
fn the_finest_tile_is_the_ground_that_one_walks_on() {
    let heights = (0..400).map(|i| (i as f32 * 1.7).sin() * f32::from(i % 20 > 9)).collect();
    let terrain = Terrain { cell: 2.0, first: IVec2::ZERO, size: IVec2::splat(20), heights };
    let (vertices, triangles) = relief(&terrain, Rect { min: Vec2::ZERO, max: Vec2::splat(32.0) });
    let mut covered = 0.0;
    for [a, b, c] in triangles.iter().map(|triangle| triangle.map(|i| vertices[i as usize].position)) {
        let (middle, area) = ((a + b + c) / 3.0, (b - a).cross(c - a).y / 2.0);
        assert!(area == 0.0 || (middle.y - terrain.height(middle.xz())).abs() < 0.1);
        covered += area;
    }
    assert_eq!(covered, 32.0 * 32.0);
}

#[test]
fn flat_ground_takes_few_triangles() {
    let (_, triangles) = relief(&Terrain::flat(), Rect { min: Vec2::ZERO, max: Vec2::splat(256.0) });
    assert_eq!(triangles.len(), 64);
}

#[test]
fn a_mip_is_the_mean_of_each_channel() {
    let image = RgbaImage::from_fn(2, 2, |x, y| image::Rgba([255 * x as u8, 100 * y as u8, 7, 255]));
    assert_eq!(mip_chain(image)[1].as_raw(), &[128, 50, 7, 255]);
}

#[test]
fn windows_have_glass_and_walls_have_none() {
    let skins = skins();
    let glazed = |skin: Skin| skins[usize::from(skin.layer())].pixels().any(|texel| texel[2] == 255);
    let open = [Bay::Lattice, Bay::Deck, Bay::Glasshouse, Bay::Belfry];
    for bay in Bay::ALL {
        assert_eq!(glazed(Skin::Bay(bay, Walling::Brick, Trim::Stone)), !open.contains(&bay), "{bay:?}");
    }
    assert!(FacadeStyle::ALL.into_iter().all(|style| !glazed(Skin::Wall(style))));
}

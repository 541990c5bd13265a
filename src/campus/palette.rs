//! The colours of walls and roofs.

use glam::Vec3;

use crate::{
    campus::seed,
    formats::{
        scene::Look,
        style::{Colour, FacadeStyle, RoofMaterial},
    },
};

fn walls(style: FacadeStyle) -> &'static [u32] {
    match style {
        FacadeStyle::Brick | FacadeStyle::ModernBrick => {
            &[0xb0705a, 0xa86750, 0xb97f63, 0x9e6350, 0xc49372, 0xb4775a, 0xcfae86]
        }
        FacadeStyle::Stone | FacadeStyle::Gothic => &[0xd9c7a3, 0xd2bd97, 0xcfc2a6, 0xdcc59a, 0xc9b08e],
        FacadeStyle::Romanesque => &[0xc4a283, 0xb89377, 0xc9b394, 0xb5a58f],
        FacadeStyle::Shuttered => &[0xefe3c8, 0xe9cf9c, 0xe4bb94, 0xf0ebdd, 0xe0b19a, 0xe8d6a8],
        FacadeStyle::Ashlar => &[0xe6d2a2, 0xe0c893, 0xebdcb4, 0xdcc69c],
        FacadeStyle::Modernist => &[0xeeebe2, 0xe6e1d3, 0xe2dfd8, 0xe9dfc6],
        FacadeStyle::Brutalist => &[0xb9b3a7, 0xb0aca4, 0xc2baa9],
        FacadeStyle::Tiled => &[0xe4e1d9, 0xd0cec8, 0xdccdb8, 0xb98370, 0xbdbcb8],
        FacadeStyle::Gallery | FacadeStyle::Screened => &[0xede6d4, 0xe8d9b4, 0xe2ddd0, 0xe3c9a4, 0xd8d2c4],
        FacadeStyle::Cladding => &[0xdedbd3, 0x8d9092, 0xb9805f, 0xc9c0ae, 0xa9aeae, 0xe6e4de],
        FacadeStyle::Boarded => &[0x9a4f3f, 0xd9b872, 0xb89468, 0x6d6258, 0xe6e0d0],
        FacadeStyle::Glasshouse => &[0xcfe0d6],
        FacadeStyle::Rendered => &[0xece2cd, 0xe8d7b2, 0xe3c9a0, 0xe2c4ac, 0xdedacb, 0xefe9dc],
        FacadeStyle::Concrete => &[0xcfc8ba, 0xc4beb2, 0xd8d1c1, 0xc9bda8],
        FacadeStyle::CurtainWall => &[0xc9d2d2, 0xd5d8d4, 0xbcc7c9, 0xd3cec2],
        FacadeStyle::Residence => &[0xc08a6c, 0xdcc5a0, 0xe6dbc4, 0xb27860, 0xd5b48f, 0xcfc6b6],
        FacadeStyle::House => &[0xeee6d4, 0xe6d6b4, 0xd9c2a0, 0xbfc4b0, 0xb4bfc4, 0xb98268, 0xe9dfcc, 0xd6cdbf],
        FacadeStyle::Shed => &[0xb9b4a6, 0xa9ada0, 0xc7bda8, 0xa58f78],
        FacadeStyle::Classical => &[0xe6dbc1, 0xe0d1b0, 0xe9e1cf, 0xe3cfa6],
        FacadeStyle::CarPark | FacadeStyle::Blank => &[0xc8c2b5, 0xbfb9ad],
    }
}

fn roofs(material: RoofMaterial) -> &'static [u32] {
    match material {
        RoofMaterial::Membrane => &[0xaaa59b, 0x9b9891, 0xb9b3a6, 0x908d88],
        RoofMaterial::Tiles => &[0xa9654b, 0x9c5d48, 0xb27455, 0x8c5f4e],
        RoofMaterial::Slate => &[0x6c7178, 0x75777a, 0x676a70, 0x7c7873, 0x6d7672],
        RoofMaterial::Metal => &[0x969b9b, 0x7fa394, 0x858b8e, 0xa6a8a3],
        RoofMaterial::Glass => &[0xa9c3cc],
        RoofMaterial::Grass => &[0x7f935a],
    }
}

pub(crate) fn wall(style: FacadeStyle, look: &Look, seed: u32) -> Colour {
    local_wall(style, None, look, seed)
}

/// From the scene's palette, or else the `local` colours, or else the style's own.
pub(crate) fn local_wall(style: FacadeStyle, local: Option<&[u32]>, look: &Look, seed: u32) -> Colour {
    let given = |style| look.palette.get(&style).filter(|colours| !colours.is_empty());
    match given(style).or_else(|| given(style.kin())) {
        Some(colours) => seed::pick(seed, 20, colours),
        None => varied(local.unwrap_or(walls(style)), seed),
    }
}

pub(crate) fn roof(material: RoofMaterial, seed: u32) -> Colour {
    local_roof(material, None, seed)
}

pub(crate) fn local_roof(material: RoofMaterial, local: Option<&[u32]>, seed: u32) -> Colour {
    varied(local.unwrap_or(roofs(material)), seed::mix(seed, 21))
}

fn varied(colours: &[u32], seed: u32) -> Colour {
    Colour::hex(seed::pick(seed, 22, colours)).scaled(0.96 + 0.07 * seed::unit(seed, 23))
}

/// The colour of the wall in a photo of a facade. Windows and shadows are darker than the wall, and trim is lighter.
pub(crate) fn wall_in(photo: &image::RgbaImage) -> Colour {
    let mut pixels: Vec<[u8; 4]> = photo.pixels().step_by(7).map(|pixel| pixel.0).collect();
    pixels.sort_unstable_by_key(|&[red, green, blue, _]| u32::from(red) + u32::from(green) + u32::from(blue));
    let wall = &pixels[pixels.len() / 2..(pixels.len() * 3).div_ceil(4)];
    let mean = |i: usize| wall.iter().map(|pixel| usize::from(pixel[i])).sum::<usize>() / wall.len().max(1);
    toned_wall(Colour([0, 1, 2].map(|i| mean(i) as u8)))
}

pub(crate) fn toned_wall(colour: Colour) -> Colour {
    toned(colour, 0.34)
}

/// Gilding and glazed tiles are brighter than any wall.
pub(crate) fn toned_roof(colour: Colour) -> Colour {
    toned(colour, 0.42)
}

/// Mappers write `red` for brick and `black` for slate. Chroma past `knee` is squeezed, and the extremes are greyed.
fn toned(colour: Colour, knee: f32) -> Colour {
    const WARMTH: Vec3 = Vec3::new(1.0, 0.975, 0.92);
    let rgb = Vec3::from(colour.0.map(f32::from)) / 255.0;
    let luma = rgb.dot(Vec3::new(0.3, 0.59, 0.11));
    let chroma = rgb.max_element() - rgb.min_element();
    let kept = if chroma > knee { (knee + (chroma - knee) * 0.08) / chroma } else { 1.0 };
    let toned_luma = (luma + (0.55 - luma) * (1.0 - kept) * 0.5).clamp(0.24, 0.94);
    let warmth = Vec3::ONE.lerp(WARMTH, (1.0 - kept + (luma - toned_luma).abs() * 10.0).min(1.0));
    let toned = ((rgb - luma) * kept + toned_luma) * warmth;
    Colour((toned * 255.0).round().to_array().map(|channel| channel as u8))
}

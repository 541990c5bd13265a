//! How each part of the world builds. To add a region, add a row to [`REGIONS`].

use crate::formats::{
    climate::Climate,
    geodesy::LatLon,
    style::{
        FacadeStyle::{self, *},
        RoofMaterial::{self, Membrane, Metal, Slate, Tiles},
    },
};

/// Styles to choose from for a building from before 1945, one from before 1990, and a later one. Repeats weight the
/// choice.
pub(crate) type StylesByEra = [&'static [FacadeStyle]; 3];

/// The building customs of a part of the world.
pub(crate) struct Region {
    /// Degrees west, south, east and north of each box that it lies in; none for anywhere.
    boxes: &'static [[f64; 4]],
    /// How the Köppen codes that it has begin; none for any.
    climates: &'static [&'static str],
    /// Multiplies each type's share of buildings from before 1945.
    pub(crate) age: f32,
    /// For teaching, offices and halls.
    pub(crate) blocks: StylesByEra,
    pub(crate) flats: StylesByEra,
    pub(crate) houses: &'static [FacadeStyle],
    /// Floors more than is usual elsewhere, in a block of flats.
    pub(crate) extra_floors: u16,
    /// What pitched roofs are covered with; none where even houses have flat roofs.
    pub(crate) coverings: &'static [RoofMaterial],
    /// Whether street lamps are in an old style.
    pub(crate) has_lanterns: bool,
    /// Colours in place of those styles' and coverings' own.
    walls: &'static [(&'static [FacadeStyle], &'static [u32])],
    roofs: &'static [(RoofMaterial, &'static [u32])],
}

const BRICKS: &[FacadeStyle] = &[Brick, ModernBrick, Residence];
const RENDERS: &[FacadeStyle] = &[Rendered, Shuttered, Modernist, Gallery, Screened];
const TERRACOTTA: (RoofMaterial, &[u32]) = (Tiles, &[0xbd7550, 0xc4845c, 0xb26a4a, 0xc98f68]);
const PALE_DECKS: (RoofMaterial, &[u32]) = (Membrane, &[0xd6ccb8, 0xc9bfab, 0xdcd6c8, 0xbfb29c]);

/// Temperate lands with no row of their own, and what other rows leave unsaid.
const ELSEWHERE: Region = Region {
    boxes: &[],
    climates: &[],
    age: 0.25,
    blocks: [
        &[Rendered, Rendered, Brick, Classical],
        &[Concrete, Concrete, Modernist, ModernBrick, Brutalist],
        &[Cladding, Cladding, CurtainWall, Modernist],
    ],
    flats: [&[Rendered, Rendered, Brick], &[Modernist, Modernist, Concrete, Residence], &[Modernist, Cladding]],
    houses: &[Rendered, Rendered, Rendered, Brick],
    extra_floors: 0,
    coverings: &[Tiles, Tiles, Slate],
    has_lanterns: false,
    walls: &[],
    roofs: &[],
};

const MEDITERRANEAN: Region = Region {
    blocks: [
        &[Shuttered, Shuttered, Ashlar, Classical],
        &[Screened, Modernist, Concrete],
        &[Screened, Cladding, Modernist],
    ],
    flats: [&[Shuttered], &[Shuttered, Modernist], &[Modernist]],
    houses: &[Shuttered],
    coverings: &[Tiles],
    walls: &[(&[Modernist, Screened], &[0xf0ebde, 0xeadcbb, 0xe6cfa6, 0xe9e4d8])],
    roofs: &[TERRACOTTA, PALE_DECKS],
    ..ELSEWHERE
};

const NORTH_AMERICA: Region = Region {
    boxes: &[[-170.0, 25.0, -50.0, 72.0]],
    age: 0.75,
    blocks: [
        &[Brick, Brick, Brick, Stone, Stone],
        &[ModernBrick, ModernBrick, ModernBrick, Brutalist, Concrete],
        &[ModernBrick, Cladding, CurtainWall],
    ],
    flats: [&[Brick, Brick, Rendered], &[Residence, Residence, Concrete], &[Cladding, Residence]],
    houses: &[House],
    coverings: &[Slate],
    has_lanterns: true,
    walls: &[(BRICKS, &[0xa9745f, 0xa06b58, 0xb3816a, 0xba8f74, 0xac7a62, 0xc4a384])],
    ..ELSEWHERE
};

const DESERT: Region = Region {
    climates: &["BW", "BSh"],
    age: 0.15,
    blocks: [&[Ashlar, Rendered], &[Screened, Screened, Modernist, Gallery], &[Screened, Cladding]],
    flats: [&[Rendered], &[Modernist], &[Modernist]],
    houses: &[Modernist],
    coverings: &[],
    walls: &[(RENDERS, &[0xe6d3ae, 0xdcc39a, 0xede3cc, 0xd4b48c, 0xe9dcc0])],
    roofs: &[PALE_DECKS],
    ..ELSEWHERE
};

const TROPICS: Region = Region {
    climates: &["A"],
    age: 0.3,
    blocks: [&[Shuttered, Gallery], &[Gallery, Gallery, Screened], &[Screened, Gallery, Cladding]],
    flats: [&[Shuttered, Gallery], &[Gallery, Modernist], &[Modernist, Screened]],
    houses: &[Modernist, Shuttered],
    coverings: &[Tiles, Metal],
    walls: &[(RENDERS, &[0xf0ebdc, 0xeddcaa, 0xe6bfa0, 0xeee6d0, 0xd3dcc6, 0xe9d2b8])],
    roofs: &[TERRACOTTA, (Metal, &[0xa8604c, 0x9aa0a0, 0x6f8f86])],
    ..ELSEWHERE
};

/// The first row that fits a place is its region.
static REGIONS: &[Region] = &[
    // Malta, and the southern and eastern shores of the Mediterranean: limestone under flat roofs.
    Region {
        boxes: &[[9.0, 30.0, 37.0, 36.3]],
        climates: &["Cs", "BS"],
        age: 0.6,
        blocks: [&[Ashlar], &[Screened, Screened, Ashlar], &[Screened, Modernist]],
        flats: [&[Ashlar], &[Ashlar, Ashlar, Modernist], &[Ashlar, Modernist]],
        houses: &[Ashlar],
        coverings: &[],
        walls: &[(&[Modernist, Screened, Stone, Classical, Concrete], &[0xe8d6aa, 0xe2cc9a, 0xede2c4, 0xe0c9a0])],
        ..MEDITERRANEAN
    },
    // The Nordic and Baltic countries: dark brick, painted timber and sheet metal.
    Region {
        boxes: &[[4.0, 57.5, 32.0, 72.0], [8.0, 54.8, 28.0, 57.5], [-25.0, 63.0, -13.0, 67.0]],
        age: 0.3,
        blocks: [
            &[Rendered, Rendered, Brick],
            &[ModernBrick, ModernBrick, ModernBrick, ModernBrick, Modernist],
            &[ModernBrick, ModernBrick, Boarded, CurtainWall],
        ],
        flats: [&[Rendered, Rendered, Brick], &[Residence, Residence, Modernist], &[Residence, Boarded, Modernist]],
        houses: &[Boarded],
        coverings: &[Metal],
        walls: &[
            (BRICKS, &[0x9c6d5b, 0x946657, 0xa47762, 0x8e6557]),
            (&[Rendered], &[0xe6cb8c, 0xe9dcbc, 0xdcb594, 0xd8d4c4]),
        ],
        roofs: &[(Metal, &[0x55595c, 0x4c5052, 0x8a4c40, 0x6f9485]), (Membrane, &[0x6f6e6b, 0x7d7b76, 0x62625f])],
        ..ELSEWHERE
    },
    // Britain, Ireland and the Low Countries.
    Region {
        boxes: &[[-11.0, 50.0, 6.0, 61.0]],
        age: 0.65,
        blocks: [
            &[Stone, Stone, Brick, Brick, Brick, Brick, Classical],
            &[ModernBrick, ModernBrick, Concrete, Brutalist],
            &[ModernBrick, Cladding, CurtainWall],
        ],
        flats: [&[Brick, Brick, Rendered], &[Residence], &[Residence, Cladding]],
        houses: &[Brick, Brick, Rendered],
        coverings: &[Tiles, Slate],
        has_lanterns: true,
        ..ELSEWHERE
    },
    // The American Southwest and Florida build in the Spanish manner.
    Region {
        boxes: &[[-123.0, 24.0, -103.0, 39.0], [-88.0, 24.0, -79.0, 30.5]],
        climates: &["Cs", "B", "A"],
        ..MEDITERRANEAN
    },
    NORTH_AMERICA,
    // Latin America: painted concrete under flat roofs.
    Region {
        boxes: &[[-118.0, -30.0, -34.0, 25.0]],
        climates: &["B", "C", "E"],
        blocks: [&[Rendered], &[Gallery, Gallery, Screened, Screened, Modernist], &[Screened, Modernist, CurtainWall]],
        houses: &[Modernist, Modernist, Modernist, ModernBrick],
        walls: &[(RENDERS, &[0xece4d0, 0xe0cca0, 0xcfae98, 0xdcd8cc, 0xb2c2c6, 0xe6dabe, 0xb68f80, 0xe4e0d6])],
        roofs: &[(Membrane, &[0xb9ab96, 0xaaa090, 0xc4b8a4, 0xa59682])],
        ..DESERT
    },
    // China, Korea and Japan: facing tiles and concrete, and grey brick under grey tiles.
    Region {
        boxes: &[[100.0, 21.5, 146.0, 46.0]],
        age: 0.35,
        blocks: [&[Brick], &[Tiled, Tiled, Tiled, ModernBrick, Concrete], &[Tiled, Tiled, Cladding, CurtainWall]],
        flats: [&[Brick], &[Tiled, Tiled, Residence], &[Tiled]],
        houses: &[Brick, Brick, Tiled],
        extra_floors: 2,
        coverings: &[Tiles],
        walls: &[(BRICKS, &[0x9a9994, 0x8f8f8c, 0xa6a49d, 0xa8705c, 0x9f6856])],
        roofs: &[(Tiles, &[0x66696c, 0x727476, 0x5d6164, 0x6b6f6c])],
        ..ELSEWHERE
    },
    DESERT,
    TROPICS,
    // South Asia builds for the monsoon even where its winters are cool.
    Region { boxes: &[[68.0, 6.0, 100.0, 30.0]], climates: &[], ..TROPICS },
    Region { climates: &["Cs"], ..MEDITERRANEAN },
    Region { boxes: &[[-10.0, 35.0, 29.0, 44.0]], ..MEDITERRANEAN },
    // Australia and New Zealand.
    Region {
        boxes: &[[112.0, -48.0, 179.0, -20.0]],
        coverings: &[Metal, Tiles],
        houses: &[House, Brick],
        ..NORTH_AMERICA
    },
];

impl Region {
    pub(crate) fn of(at: LatLon, climate: Climate) -> &'static Self {
        let holds =
            |&[west, south, east, north]: &[f64; 4]| (west..east).contains(&at.lon) && (south..north).contains(&at.lat);
        let fits = |region: &&Self| {
            (region.boxes.is_empty() || region.boxes.iter().any(holds))
                && (region.climates.is_empty() || region.climates.iter().any(|start| climate.code().starts_with(start)))
        };
        REGIONS.iter().find(fits).unwrap_or(&ELSEWHERE)
    }

    pub(crate) fn wall_colours(&self, style: FacadeStyle) -> Option<&'static [u32]> {
        self.walls.iter().find(|(styles, _)| styles.contains(&style)).map(|(_, colours)| *colours)
    }

    pub(crate) fn roof_colours(&self, material: RoofMaterial) -> Option<&'static [u32]> {
        self.roofs.iter().find(|(own, _)| *own == material).map(|(_, colours)| *colours)
    }
}

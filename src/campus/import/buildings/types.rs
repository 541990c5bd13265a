//! What a building is for, and what buildings like it look like.

use crate::formats::{
    map::Tags,
    style::{BuildingForm, BuildingForm as B, FacadeStyle, FacadeStyle as F, RoofShape, RoofShape::*},
};

/// The usual storeys, facades and roofs of one kind of building.
pub(crate) struct BuildingType {
    /// The values of `building`, `amenity`, `leisure` or `man_made` that name it.
    values: &'static [&'static str],
    /// For footprints under 100, 400 and 1,500 m², and larger.
    floors: [u16; 4],
    /// Metres from floor to floor.
    pub(crate) storey: f32,
    pub(crate) form: BuildingForm,
    /// To choose from for a traditional building, then for a modern one. Repeats weight the choice.
    pub(crate) facades: [&'static [FacadeStyle]; 2],
    pub(crate) roofs: [&'static [RoofShape]; 2],
    /// The share of those with no date and shallow wings that are traditional.
    pub(crate) traditional: f32,
    /// Whether it tends to be as tall as the buildings round it.
    pub(crate) follows_neighbours: bool,
}

impl BuildingType {
    pub(crate) fn floors(&self, area: f32) -> u16 {
        self.floors[[100.0, 400.0, 1500.0].partition_point(|&limit| limit <= area)]
    }
}

const fn row(
    values: &'static [&'static str],
    form: BuildingForm,
    floors: [u16; 4],
    storey: f32,
    traditional: f32,
    facades: [&'static [FacadeStyle]; 2],
    roofs: [&'static [RoofShape]; 2],
) -> BuildingType {
    BuildingType { values, form, floors, storey, facades, roofs, traditional, follows_neighbours: floors[2] >= 3 }
}

pub(crate) const TOWER_BLOCK: &[FacadeStyle] = &[F::CurtainWall, F::Concrete, F::Modernist];
/// The region's own styles.
const LOCAL: [&[FacadeStyle]; 2] = [&[], &[]];

#[rustfmt::skip]
static TYPES: [BuildingType; 18] = [
    row(&["university", "college", "research_institute", "library", "museum", "civic", "public", "government", "townhall", "courthouse"],
        B::Block, [1, 2, 3, 4], 3.7, 0.6, LOCAL, [&[Gabled, Hipped, Hipped], &[Flat]]),
    row(&["house", "detached", "semidetached_house", "terrace", "farm", "villa", "presbytery", "gatehouse"],
        B::House, [2, 2, 2, 2], 2.8, 1.0, LOCAL, [&[Gabled, Gabled, Gabled, Hipped, Hipped, HalfHipped], &[Gabled, Hipped, Flat]]),
    row(&["bungalow", "cabin", "static_caravan", "houseboat", "floating_home", "kindergarten", "pavilion"],
        B::House, [1, 1, 1, 2], 3.0, 1.0, LOCAL, [&[Gabled, Hipped], &[Flat]]),
    row(&["apartments", "residential", "hotel"],
        B::Flats, [2, 3, 4, 5], 3.0, 0.7, LOCAL, [&[Hipped, Hipped, Gabled], &[Flat]]),
    row(&["dormitory"],
        B::Flats, [2, 3, 4, 5], 3.0, 0.7, LOCAL, [&[Hipped, Gabled], &[Flat]]),
    row(&["office", "commercial", "hospital", "clinic", "laboratory"],
        B::Block, [1, 2, 4, 5], 3.6, 0.25, LOCAL, [&[Hipped, Mansard], &[Flat]]),
    row(&["school", "community_centre", "fire_station", "train_station", "transportation"],
        B::Block, [1, 2, 3, 3], 3.7, 0.5, LOCAL, [&[Hipped, Gabled], &[Flat]]),
    row(&["retail", "supermarket", "kiosk", "restaurant", "cafe", "fast_food", "toilets"],
        B::Block, [1, 1, 2, 2], 3.8, 0.35, LOCAL, [&[Hipped], &[Flat]]),
    row(&["church", "chapel", "cathedral", "mosque", "synagogue", "temple", "monastery", "place_of_worship", "castle"],
        B::Chapel, [1, 1, 2, 2], 7.0, 1.0, [&[F::Stone, F::Gothic, F::Romanesque, F::Classical], &[F::ModernBrick, F::Concrete]], [&[Gabled], &[Gabled]]),
    row(&["sports_hall", "sports_centre", "stadium", "theatre", "cinema", "marketplace", "riding_hall", "grandstand"],
        B::Hall, [1, 1, 2, 3], 4.8, 0.3, LOCAL, [&[Hipped, Gabled], &[Flat]]),
    row(&["industrial", "warehouse", "hangar", "barn", "farm_auxiliary", "stable", "cowshed", "boathouse", "manufacture", "works"],
        B::Block, [1, 1, 1, 2], 4.8, 0.9, [&[F::Shed, F::Shed, F::Brick], &[F::Shed]], [&[Gabled], &[Flat]]),
    row(&["shed", "garage", "garages", "hut", "service", "container", "transformer_tower", "shelter"],
        B::House, [1, 1, 1, 1], 2.7, 0.9, [&[F::Shed], &[F::Shed]], [&[Gabled, Gabled, Skillion], &[Flat]]),
    row(&["greenhouse", "conservatory", "glasshouse"],
        B::Block, [1, 1, 1, 1], 3.0, 1.0, [&[F::Glasshouse], &[F::Glasshouse]], [&[Gabled], &[Gabled]]),
    row(&["parking"],
        B::Block, [1, 1, 2, 4], 3.0, 0.0, [&[F::CarPark], &[F::CarPark]], [&[Flat], &[Flat]]),
    row(&["tower", "bell_tower", "clock_tower", "windmill"],
        B::Block, [4, 5, 6, 6], 4.5, 1.0, [&[F::Stone], &[F::Concrete]], [&[Pyramidal], &[Flat]]),
    row(&["water_tower", "chimney", "cooling_tower", "communications_tower", "lighthouse", "obelisk"],
        B::Block, [5, 6, 8, 10], 4.5, 0.0, [&[F::Blank], &[F::Blank]], [&[Flat], &[Flat]]),
    row(&["storage_tank", "silo", "gasometer", "bunker", "ruins", "wall", "digester"],
        B::Block, [1, 2, 2, 2], 4.0, 0.0, [&[F::Blank], &[F::Blank]], [&[Flat], &[Flat]]),
    row(&["roof", "canopy", "carport"],
        B::Block, [1, 1, 1, 1], 3.2, 0.0, [&[F::Shed], &[F::Shed]], [&[Flat], &[Flat]]),
];

pub(crate) fn named(value: &str) -> Option<&'static BuildingType> {
    TYPES.iter().find(|row| row.values.contains(&value))
}

/// Where a building stands, which says what it is when its tags do not.
pub(crate) struct Neighbourhood {
    pub(crate) area: f32,
    pub(crate) on_campus: bool,
    /// The share of the ground round it that is built on.
    pub(crate) crowding: f32,
}

/// Past this share of built ground, buildings are those of a town centre.
pub(crate) const CROWDED: f32 = 0.36;

pub(crate) fn of(tags: &Tags, neighbourhood: &Neighbourhood) -> &'static BuildingType {
    let tagged = |key| tags.get(key).and_then(named);
    let building = match tags.get("building") {
        Some("residential") if neighbourhood.area < 220.0 && neighbourhood.crowding < CROWDED => named("house"),
        Some("house" | "detached") if neighbourhood.area < 60.0 => named("bungalow"),
        _ => tagged("building"),
    };
    let wall = tags.is("barrier", "city_wall").then(|| named("wall")).flatten();
    let car_park = tags.is("parking", "multi-storey").then(|| named("parking")).flatten();
    // In a town centre a cafe or a cinema is only the ground floor of a taller block.
    let stands_alone =
        neighbourhood.crowding < CROWDED || tags.is("amenity", "place_of_worship") || !tags.has("building");
    let purpose = || ["man_made", "amenity", "leisure"].into_iter().find_map(tagged).filter(|_| stands_alone);
    // `building=university` says whose it is, and leaves open that it is a chapel.
    let worship = tagged("amenity").filter(|kind| kind.form == B::Chapel && tags.is("building", "university"));
    car_park
        .or(wall)
        .or(worship)
        .or(building)
        .or_else(purpose)
        .or_else(|| named(likely(tags, neighbourhood)))
        .unwrap_or(&TYPES[0])
}

fn likely(tags: &Tags, &Neighbourhood { area, on_campus, crowding }: &Neighbourhood) -> &'static str {
    match area {
        ..45.0 => "shed",
        _ if on_campus && area > 250.0 => "university",
        ..2500.0 if crowding > CROWDED => "apartments",
        _ if crowding > CROWDED => "commercial",
        _ if tags.has("shop") => "retail",
        ..75.0 => "bungalow",
        ..320.0 => "house",
        _ if tags.has("name") => "civic",
        ..1200.0 => "apartments",
        _ => "school",
    }
}

//! The surface that a feature's tags call for.

use crate::{
    campus::{Surface, Surface::*, import::ways::layer},
    formats::map::Tags,
};

/// How a feature covers the ground.
#[derive(Clone, Copy)]
pub(crate) struct LandCover {
    pub(crate) surface: Surface,
    pub(crate) flowing: bool,
    /// Metres across when it is drawn as a line, if it can be.
    pub(crate) width: Option<f32>,
    /// Whether a closed way is still a line unless it says `area=yes`.
    pub(crate) is_line: bool,
    pub(crate) is_background: bool,
    /// How built up a background must be, as a share of a town centre's density.
    pub(crate) least_built: f32,
}

impl LandCover {
    pub(crate) fn of(surface: Surface) -> Self {
        Self { surface, flowing: false, width: None, is_line: false, is_background: false, least_built: 0.0 }
    }

    pub(crate) fn background(surface: Surface, least_built: f32) -> Self {
        Self { is_background: true, least_built, ..Self::of(surface) }
    }

    fn watercourse(width: f32) -> Self {
        Self { flowing: true, width: Some(width), is_line: true, ..Self::of(Water) }
    }
}

/// Gardens round houses need nothing, since ground with no area is lawn.
pub(crate) fn of(tags: &Tags) -> Option<LandCover> {
    let is_hidden = tags.has("building")
        || tags.has("tunnel")
        || tags.has("indoor")
        || matches!(tags.get("location"), Some("underground" | "indoor" | "roof" | "rooftop"))
        || matches!(tags.get("parking"), Some("underground" | "rooftop" | "multi-storey"));
    if is_hidden {
        return None;
    }
    const KEYS: [&str; 12] = [
        "natural",
        "waterway",
        "leisure",
        "amenity",
        "highway",
        "area:highway",
        "place",
        "man_made",
        "railway",
        "golf",
        "landcover",
        "landuse",
    ];
    KEYS.iter().find_map(|&key| cover(key, tags.get(key)?, tags))
}

fn cover(key: &str, value: &str, tags: &Tags) -> Option<LandCover> {
    let made_of = |usual| material(tags).unwrap_or(usual);
    let is_aloft = || tags.has("bridge") || tags.get("layer").is_some_and(|layer| layer.starts_with('-'));
    let surface = match (key, value) {
        ("natural", "water") | ("waterway", "riverbank") => {
            let flowing = key == "waterway" || matches!(tags.get("water"), Some("river" | "stream" | "ditch"));
            return Some(LandCover { flowing, ..LandCover::of(Water) });
        }
        ("waterway", _) if tags.has("intermittent") || tags.has("covered") || tags.has("bridge") => return None,
        ("waterway", "river") => return Some(LandCover::watercourse(9.0)),
        ("waterway", "canal") => return Some(LandCover::watercourse(6.0)),
        ("waterway", "stream") => return Some(LandCover::watercourse(1.8)),
        ("leisure", "swimming_pool") if tags.has("covered") => return None,
        ("leisure", "swimming_pool") | ("amenity", "fountain" | "swimming_pool") | ("waterway", "dock") => Water,
        ("landuse", "reservoir" | "pond") => Water,
        ("landuse", "basin") if !tags.has("intermittent") => Water,

        ("leisure", "track") => {
            let is_for_running =
                tags.get("sport").is_none_or(|sport| sport.contains("running") || sport.contains("ath"));
            let surface = if is_for_running || tags.is("sport", "multi") { Track } else { made_of(Gravel) };
            return Some(LandCover { width: Some(5.0), ..LandCover::of(surface) });
        }
        ("leisure", "pitch") => pitch(tags),
        ("leisure", "playground") => made_of(Sand),
        ("leisure", "garden") if matches!(tags.get("garden:type"), Some("flowerbed" | "rose_garden")) => Bed,
        ("leisure", "outdoor_seating") => made_of(Paving),

        ("amenity", "parking" | "motorcycle_parking" | "bus_station" | "fuel") => made_of(Asphalt),
        ("amenity", "marketplace" | "bicycle_parking") | ("place", "square") | ("man_made", "courtyard") => {
            made_of(Paving)
        }
        ("highway" | "area:highway", _) if is_aloft() => return None,
        ("highway", "pedestrian" | "footway" | "path" | "platform") => {
            return Some(LandCover { is_line: true, ..LandCover::of(made_of(Paving)) });
        }
        ("highway", "service") => return Some(LandCover { is_line: true, ..LandCover::of(made_of(Asphalt)) }),
        ("area:highway", "pedestrian" | "footway" | "path") => made_of(Paving),
        ("railway", "rail" | "light_rail" | "narrow_gauge" | "subway" | "preserved" | "funicular") if !is_aloft() => {
            return Some(LandCover { width: Some(4.6), is_line: true, ..LandCover::of(Gravel) });
        }
        ("railway", "platform") if !is_aloft() && layer(tags) == 0 => {
            return Some(LandCover { width: Some(3.0), ..LandCover::of(Paving) });
        }
        ("man_made", "pier" | "breakwater" | "quay") => Paving,

        ("natural", "wood") | ("landuse", "forest") | ("landcover", "trees") => Wood,
        ("natural", "scrub" | "heath" | "grassland" | "wetland" | "fell") => Meadow,
        ("landuse", "meadow" | "farmland" | "orchard" | "vineyard" | "greenfield" | "brownfield") => Meadow,
        ("landuse", "grass" | "village_green" | "recreation_ground") | ("landcover", "grass") => Lawn,
        ("leisure", "garden" | "park" | "common") | ("landuse", "cemetery") | ("golf", "green" | "tee") => Lawn,
        ("landuse", "flowerbed" | "allotments" | "plant_nursery") | ("natural", "shrubbery") => Bed,
        ("natural", "sand" | "beach") | ("golf", "bunker") => Sand,
        ("natural", "bare_rock" | "scree" | "shingle") => Gravel,

        ("landuse", "railway" | "quarry" | "construction") => return Some(LandCover::background(Gravel, 0.0)),
        ("landuse", "commercial" | "retail" | "industrial" | "garages") => {
            return Some(LandCover::background(Paving, 0.5));
        }
        ("landuse", "residential") => return Some(LandCover::background(Paving, 1.1)),
        _ => return None,
    };
    Some(LandCover::of(surface))
}

fn material(tags: &Tags) -> Option<Surface> {
    Some(match tags.get("surface")? {
        "asphalt" | "tarmac" => Asphalt,
        "concrete" | "concrete:plates" | "paving_stones" | "sett" | "cobblestone" | "stone" | "wood" => Paving,
        "brick" | "bricks" => Brick,
        "gravel" | "fine_gravel" | "compacted" | "pebblestone" | "unpaved" | "dirt" | "ground" | "earth" => Gravel,
        "sand" | "woodchips" => Sand,
        "grass" | "grass_paver" => Lawn,
        _ => return None,
    })
}

fn pitch(tags: &Tags) -> Surface {
    let sport = tags.get("sport").and_then(|sports| sports.split(';').next());
    match (tags.get("surface"), sport) {
        (Some("grass" | "artificial_turf"), _) => Pitch,
        (Some("sand"), _) | (_, Some("beachvolleyball" | "equestrian")) => Sand,
        (Some("clay"), _) | (_, Some("athletics" | "running")) => Track,
        (_, Some("boules")) => Gravel,
        (_, Some("skateboard" | "table_tennis" | "chess")) => Paving,
        (Some("asphalt" | "concrete" | "tartan" | "paved" | "acrylic"), _) => Court,
        (_, Some("tennis" | "basketball" | "volleyball" | "netball" | "badminton" | "handball" | "padel")) => Court,
        _ => Pitch,
    }
}

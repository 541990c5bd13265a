//! Telling halls, chapels, towers and chimneys from blocks of rooms.

use crate::formats::{
    map::Tags,
    style::BuildingForm::{self, *},
};

/// Words in a name that tell of one great room.
const HALL_WORDS: [&str; 18] = [
    "theatre",
    "theater",
    "auditorium",
    "auditorio",
    "concert",
    "arena",
    "gymnasium",
    "gimnasio",
    "coliseo",
    "sporthalle",
    "turnhalle",
    "hörsaal",
    "halli",
    "体育馆",
    "游泳馆",
    "礼堂",
    "音乐厅",
    "体育館",
];
/// No floor of rooms is as small as this many square metres, and this many times as high above the ground as it is wide.
const SHAFT_AREA: f32 = 60.0;
const SHAFT_SLENDERNESS: f32 = 4.0;

/// What the tags of a building or a part say outright.
pub(crate) fn tagged(tags: &Tags) -> Option<BuildingForm> {
    if let Some(exported) = tags.get("campus:form") {
        return exported.parse().ok();
    }
    let keys = ["tower:type", "man_made", "building:part", "building", "amenity"];
    let said = keys.into_iter().find_map(|key| match tags.get(key)? {
        "bell_tower" | "belfry" | "campanile" | "steeple" | "minaret" => Some(BellTower),
        "clock_tower" | "clock" => Some(ClockTower),
        "water_tower" => Some(WaterTower),
        "chimney" | "cooling_tower" => Some(Chimney),
        "tower" if tags.is("amenity", "clock") => Some(ClockTower),
        "tower" | "lighthouse" if !tags.has("building:levels") => Some(Tower),
        _ => None,
    });
    let is_hall = || {
        let name = tags.get("name").unwrap_or_default().to_lowercase();
        matches!(tags.get("amenity"), Some("theatre" | "concert_hall" | "auditorium" | "events_venue"))
            || matches!(tags.get("leisure"), Some("sports_hall" | "ice_rink"))
            || HALL_WORDS.iter().any(|word| name.contains(word))
    };
    said.or_else(|| is_hall().then_some(Hall))
}

/// Whether something of this size is too slender to have floors.
pub(crate) fn is_shaft(area: f32, height: f32) -> bool {
    area < SHAFT_AREA && height > 12.0 && height > SHAFT_SLENDERNESS * area.sqrt()
}

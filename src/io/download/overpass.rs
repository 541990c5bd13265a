//! Getting the map.

use std::time::Duration;

use anyhow::{Result, bail};

use super::client::{Client, Service};
use crate::formats::{geodesy::GeoBounds, limits, map};

const SERVICE: Service = Service {
    name: "Overpass",
    option: "--overpass-url",
    public_servers: &[
        super::OVERPASS,
        "https://overpass.private.coffee/api/interpreter",
        "https://maps.mail.ru/osm/tools/overpass/api/interpreter",
    ],
    // A query may first wait in a queue.
    patience: Duration::from_secs(Claim::LARGEST.seconds + 45),
    largest: limits::MAX_BYTES,
};

/// The relations to fetch whole. Others, such as bus routes and borders, would bring in ways from far away. So would
/// the names of whole landforms and seas, of which only the coastline shows, and that is made of ways.
const AREAS: &str = r#"["type"~"^(multipolygon|building)$"]
    ["place"!~"^(island|archipelago|peninsula|sea|ocean|region)$"]
    ["natural"!~"^(bay|strait|sea|coastline|peninsula|cape|isthmus|mountain_range|valley|desert)$"]"#;

/// The time and memory that a query reserves. A busy server admits small claims, and refuses large ones.
#[derive(Clone, Copy, PartialEq)]
struct Claim {
    seconds: u64,
    mebibytes: u64,
}

impl Claim {
    /// What a server assumes of a query that does not say.
    const LARGEST: Self = Self { seconds: 180, mebibytes: 512 };

    fn of(bounds: GeoBounds) -> Self {
        let square_km = bounds.size_metres().iter().product::<f64>() / 1e6;
        Self {
            seconds: Self::LARGEST.seconds.min((30.0 + 8.0 * square_km) as u64),
            mebibytes: Self::LARGEST.mebibytes.min((64.0 + 24.0 * square_km) as u64),
        }
    }
}

/// Everything in `bounds`, with whole ways and whole multipolygons, and the `place` whatever type of relation it is.
/// The answer has been checked to be a whole map.
pub(crate) fn map(client: &Client, url: &str, bounds: GeoBounds, place: Option<&str>) -> Result<Vec<u8>> {
    super::check_size(bounds)?;
    client.say(&format!("Downloading the map, {}", super::size_text(bounds)));
    let mut claim = Claim::of(bounds);
    loop {
        let json = client.post(&SERVICE, url, &[("data", &query(bounds, place, claim))])?.into_body();
        let error = match map::read(&json, &Default::default()) {
            Ok(map) if map.features.is_empty() => {
                bail!("OpenStreetMap has nothing in {bounds}; a box is west, south, east, north")
            }
            Ok(_) => return Ok(json),
            Err(error) => error,
        };
        let Some(map::OverpassRemark(remark)) = error.downcast_ref() else {
            return Err(error.context(format!("{url} did not answer with a whole map")));
        };
        if claim == Claim::LARGEST {
            let cure = SERVICE.cure(url);
            bail!("Overpass stopped part of the way through, saying {remark:?}; give a smaller --bbox, {cure}");
        }
        client.say("Overpass stopped part of the way through; asking for more of its time and memory");
        claim = Claim::LARGEST;
    }
}

fn query(bounds: GeoBounds, place: Option<&str>, Claim { seconds, mebibytes }: Claim) -> String {
    let GeoBounds { west, south, east, north } = bounds;
    let (area, bytes) = (format!("({south},{west},{north},{east})"), mebibytes << 20);
    let relation = place.and_then(|id| id.strip_prefix("relation/")?.parse::<u64>().ok());
    let own = relation.map(|number| format!("relation({number});")).unwrap_or_default();
    let areas: String = AREAS.split_whitespace().collect();
    format!(
        "[out:json][timeout:{seconds}][maxsize:{bytes}];\
         (node{area};way{area};relation{areas}{area};{own});(._;>;);out body;"
    )
}

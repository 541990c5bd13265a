//! Getting the map.

use std::time::Duration;

use anyhow::{Result, bail};

use super::client::{Client, Service};
use crate::formats::{geodesy::GeoBounds, limits, map};

/// Seconds that the server may work on the query.
const TIMEOUT: u64 = 180;

const SERVICE: Service = Service {
    name: "Overpass",
    option: "--overpass-url",
    // A query may first wait in a queue.
    patience: Duration::from_secs(TIMEOUT + 45),
    largest: limits::MAX_BYTES,
};

/// A map as Overpass sent it.
pub struct DownloadedMap {
    pub json: Vec<u8>,
    pub has_coast: bool,
}

/// Everything in `bounds`, with whole ways and whole multipolygons.
pub fn map(client: &Client, url: &str, bounds: GeoBounds) -> Result<DownloadedMap> {
    super::check_size(bounds)?;
    client.say(&format!("Downloading the map, {}", super::size_text(bounds)));
    let GeoBounds { west, south, east, north } = bounds;
    let area = format!("({south},{west},{north},{east})");
    // Other relations, such as bus routes and borders, would bring in ways from far away.
    let query = format!(
        "[out:json][timeout:{TIMEOUT}];\
         (node{area};way{area};relation[\"type\"~\"^(multipolygon|building)$\"]{area};);(._;>;);out body;"
    );
    let answer = client.post(&SERVICE, url, &[("data", &query)])?;
    match map::read(&answer, &Default::default()) {
        Ok(map) if map.features.is_empty() => {
            bail!("OpenStreetMap has nothing in {bounds}; a box is west, south, east, north")
        }
        Ok(map) => Ok(DownloadedMap {
            json: answer,
            has_coast: map.features.iter().any(|way| way.tags.is("natural", "coastline")),
        }),
        Err(error) => match error.downcast_ref() {
            Some(map::OverpassRemark(remark)) => bail!(
                "Overpass stopped part of the way through, saying \"{remark}\"; try again later, or with a smaller --bbox"
            ),
            None => Err(error.context(format!("{url} did not answer with a whole map"))),
        },
    }
}

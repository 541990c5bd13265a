//! Finding a place by name.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::client::{Client, Service};
use crate::formats::geodesy::{GeoBounds, LatLon};

const SERVICE: Service =
    Service { name: "Nominatim", option: "--nominatim-url", patience: Duration::from_secs(30), largest: 4 << 20 };

/// Metres of surroundings, so that the streets along a campus's edge are whole.
const SURROUNDINGS: f64 = 100.0;
/// Metres each way from the middle, for a place that is mapped as a point or a single building.
const LEAST_REACH: f64 = 400.0;

/// A place that matches a name.
#[derive(Clone, Debug, PartialEq)]
pub struct GeocodeResult {
    pub name: String,
    pub address: String,
    /// Such as `university` or `bus stop`.
    pub kind: String,
    /// What to download.
    pub area: GeoBounds,
    centre: LatLon,
}

#[derive(Deserialize)]
struct Place {
    name: Option<String>,
    display_name: String,
    #[serde(default, rename = "type")]
    kind: String,
    /// South, north, west, east.
    boundingbox: [String; 4],
}

/// The distinct places of that name, campuses first. Never empty.
pub fn search(client: &Client, url: &str, name: &str) -> Result<Vec<GeocodeResult>> {
    client.say(&format!("Looking for {name}"));
    // A server's own address will do as well as that of its search.
    let is_root = url.parse::<ureq::http::Uri>().is_ok_and(|uri| uri.path() == "/" && uri.query().is_none());
    let url = if is_root { format!("{}/search", url.trim_end_matches('/')) } else { url.to_owned() };
    let answer = client.get(&SERVICE, &url, &[("q", name), ("format", "jsonv2"), ("limit", "10")])?;
    let places: Vec<Place> =
        serde_json::from_slice(&answer).with_context(|| format!("{url} did not answer with a list of places"))?;
    let mut places: Vec<GeocodeResult> = places.into_iter().filter_map(GeocodeResult::of).collect();
    ensure!(
        !places.is_empty(),
        "no place called \"{name}\" was found; try its full name and town, or give --bbox W,S,E,N"
    );
    places.sort_by_key(|place| !place.is_campus());

    // A campus shares its name with its own bus stops and buildings, and those are no other choice.
    let mut distinct: Vec<GeocodeResult> = Vec::new();
    for place in places {
        let holds = |campus: &GeocodeResult| {
            campus.is_campus() && super::fits(campus.area) && campus.area.contains(place.centre)
        };
        let is_part = |campus: &GeocodeResult| holds(campus) && place.size() <= campus.size() * 1.01;
        if !distinct.iter().any(is_part) {
            distinct.push(place);
        }
    }
    Ok(distinct)
}

impl GeocodeResult {
    fn of(place: Place) -> Option<Self> {
        let [south, north, west, east] = place.boundingbox.map(|degrees| degrees.trim().parse::<f64>().ok());
        let bounds = GeoBounds { west: west?, south: south?, east: east?, north: north? };
        let centre = LatLon::try_from(<[f64; 2]>::from(bounds.centre())).ok()?;
        let middle = GeoBounds { west: centre.lon, south: centre.lat, east: centre.lon, north: centre.lat };
        let area = bounds.grown(SURROUNDINGS).union(middle.grown(LEAST_REACH));
        let area = <[f64; 4]>::from(area).map(|degrees| (degrees * 1e5).round() / 1e5).try_into().ok()?;
        // Names come from strangers and go to a terminal.
        let plain = |text: &str| text.replace(char::is_control, " ");
        let name = place.name.filter(|name| !name.is_empty());
        let name = plain(name.as_deref().or(place.display_name.split(',').next())?);
        Some(Self {
            name,
            address: plain(&place.display_name),
            kind: plain(&place.kind).replace('_', " "),
            area,
            centre,
        })
    }

    fn is_campus(&self) -> bool {
        matches!(&*self.kind, "university" | "college" | "school" | "research institute")
    }

    fn size(&self) -> f64 {
        self.area.size_metres().iter().product()
    }
}

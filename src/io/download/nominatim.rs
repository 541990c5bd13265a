//! Finding a place by name.

use std::{fmt, time::Duration};

use anyhow::{Context, Result, ensure};
use geo::MultiPolygon;
use serde::Deserialize;

use super::{
    client::{Client, Service},
    sites,
};
use crate::formats::geodesy::{GeoBounds, LatLon};

const SERVICE: Service = Service {
    name: "Nominatim",
    option: "--nominatim-url",
    public_servers: &[],
    patience: Duration::from_secs(30),
    largest: 64 << 20,
};

/// Metres of surroundings, so that the streets along a campus's edge are whole.
const SURROUNDINGS: f64 = 100.0;
/// Metres each way from the middle, for a place that is mapped as a point or a single building.
const LEAST_REACH: f64 = 400.0;
/// Metres along a side, up to which a campus in several parts is taken whole.
const COMPACT: f64 = 4000.0;
/// The most sites of one university that are offered.
const MOST_SITES: usize = 20;
/// Degrees, about 20 m, by which the server may simplify an outline.
const OUTLINE_TOLERANCE: &str = "0.0002";

/// A place that matches a name, or one site of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GeocodeResult {
    /// Such as `way/123`. None for a town or a district, which has no grounds.
    pub(crate) id: Option<String>,
    pub(crate) name: String,
    pub(crate) address: String,
    /// What to download.
    pub(crate) area: GeoBounds,
    /// Such as `university` or `bus stop`.
    kind: String,
    rank: Rank,
    /// Which of several sites it is.
    site: Option<String>,
}

/// How likely a place is to be the one that was meant, likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Campus,
    CampusBuilding,
    Other,
}

/// One entry of the server's answer.
#[derive(Deserialize)]
struct Place {
    osm_type: Option<String>,
    osm_id: Option<u64>,
    name: Option<String>,
    display_name: String,
    /// The key and the value of its main tag.
    #[serde(default, alias = "class")]
    category: String,
    #[serde(default, rename = "type")]
    kind: String,
    /// South, north, west, east.
    boundingbox: [String; 4],
    #[serde(default)]
    geojson: serde_json::Value,
}

/// The distinct places of that name, campuses first, and the sites of each largest first. Never empty.
pub(crate) fn search(client: &Client, url: &str, name: &str) -> Result<Vec<GeocodeResult>> {
    client.say(&format!("Looking for {name}"));
    // A server's own address will do as well as that of its search.
    let is_root = url.parse::<ureq::http::Uri>().is_ok_and(|uri| uri.path() == "/" && uri.query().is_none());
    let url = if is_root { format!("{}/search", url.trim_end_matches('/')) } else { url.to_owned() };
    let query = [
        ("q", name),
        ("format", "jsonv2"),
        ("limit", "10"),
        ("polygon_geojson", "1"),
        ("polygon_threshold", OUTLINE_TOLERANCE),
        ("accept-language", &languages()),
    ];
    let answer = client.get(&SERVICE, &url, &query)?;
    let places: Vec<Place> =
        serde_json::from_slice(answer.body()).with_context(|| format!("{url} did not answer with a list of places"))?;
    let mut places: Vec<GeocodeResult> = places.iter().flat_map(Place::sites).collect();
    ensure!(
        !places.is_empty(),
        "no place called \"{name}\" was found; try its full name and town, or give --bbox W,S,E,N"
    );
    places.sort_by_key(|place| place.rank);

    // A campus shares its name with its own bus stops and buildings, and those are no other choice.
    let mut distinct: Vec<GeocodeResult> = Vec::new();
    for place in places {
        if !distinct.iter().any(|campus| campus.includes(&place)) {
            distinct.push(place);
        }
    }
    Ok(distinct)
}

/// The user's languages, which the server prefers when it ranks names and when it gives them.
fn languages() -> String {
    let known: Vec<String> = sys_locale::get_locales().filter(|tag| !matches!(&**tag, "C" | "POSIX")).collect();
    if known.is_empty() { "en".to_owned() } else { known.join(",") }
}

/// What to download for a place with these bounds.
fn area_around(bounds: GeoBounds) -> Option<GeoBounds> {
    let centre = LatLon::try_from(<[f64; 2]>::from(bounds.centre())).ok()?;
    let middle = GeoBounds { west: centre.lon, south: centre.lat, east: centre.lon, north: centre.lat };
    let area = bounds.grown(SURROUNDINGS).union(middle.grown(LEAST_REACH));
    <[f64; 4]>::from(area).map(|degrees| (degrees * 1e5).round() / 1e5).try_into().ok()
}

impl Place {
    fn rank(&self) -> Rank {
        match (&*self.category, &*self.kind) {
            ("amenity", "university" | "college" | "school" | "research_institute") => Rank::Campus,
            ("landuse", "education") => Rank::Campus,
            ("building", "university" | "college" | "school") | ("office", "educational_institution" | "research") => {
                Rank::CampusBuilding
            }
            _ => Rank::Other,
        }
    }

    fn whole(&self) -> Option<GeocodeResult> {
        let [south, north, west, east] = self.boundingbox.each_ref().map(|degrees| degrees.trim().parse::<f64>().ok());
        let area = area_around(GeoBounds { west: west?, south: south?, east: east?, north: north? })?;
        // Names come from strangers and go to a terminal.
        let plain = |text: &str| text.replace(char::is_control, " ");
        let name = self.name.as_deref().filter(|name| !name.is_empty()).or(self.display_name.split(',').next())?;
        let has_grounds = !matches!(&*self.category, "boundary" | "place");
        let id = self.osm_type.as_ref().zip(self.osm_id).filter(|_| has_grounds);
        let kind = if self.category == "building" { format!("{} building", self.kind) } else { self.kind.clone() };
        Some(GeocodeResult {
            id: id.map(|(element, number)| format!("{}/{number}", plain(element))),
            name: plain(name),
            address: plain(&self.display_name),
            area,
            kind: plain(kind.trim_start_matches("yes ")).replace('_', " "),
            rank: self.rank(),
            site: None,
        })
    }

    /// The whole place, unless it is a campus whose parts lie far apart.
    fn sites(&self) -> Vec<GeocodeResult> {
        let Some(whole) = self.whole() else { return Vec::new() };
        let is_spread = whole.rank == Rank::Campus && whole.area.size_metres().iter().any(|side| *side > COMPACT);
        let outline =
            is_spread.then(|| MultiPolygon::try_from(geojson::Geometry::deserialize(&self.geojson).ok()?).ok());
        let fits = |bounds| area_around(bounds).is_some_and(super::fits);
        let clusters = outline.flatten().map_or_else(Vec::new, |outline| sites::clusters(&outline, fits));
        if clusters.len() < 2 {
            return vec![whole];
        }
        let site = |(number, cluster): (usize, &sites::Cluster)| {
            let (count, hectares, centre) = (clusters.len(), cluster.land / 1e4, cluster.bounds.centre());
            let site = format!("site {number} of {count}, {hectares:.1} ha at {:.4},{:.4}", centre.lat, centre.lon);
            Some(GeocodeResult { area: area_around(cluster.bounds)?, site: Some(site), ..whole.clone() })
        };
        (1..=MOST_SITES).zip(&clusters).filter_map(site).collect()
    }
}

impl GeocodeResult {
    pub(crate) fn is_campus(&self) -> bool {
        self.rank == Rank::Campus
    }

    fn includes(&self, other: &Self) -> bool {
        let size = |place: &Self| place.area.size_metres().iter().product::<f64>();
        let holds = self.is_campus() && super::fits(self.area) && self.area.contains(other.area.centre());
        holds && other.site.is_none() && size(other) <= size(self) * 1.01
    }
}

/// As a list of choices shows it.
impl fmt::Display for GeocodeResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let site = self.site.as_ref().map(|site| format!("{site}, ")).unwrap_or_default();
        let excess = if super::fits(self.area) { "" } else { ", past the limit for a download" };
        write!(f, "{} ({}, {site}{}{excess})", self.address, self.kind, super::size_text(self.area))
    }
}

//! GPX tracks, as tours.

mod parse;

use anyhow::{Result, ensure};
use geo::{Coord, Distance, Euclidean, Line, LineLocatePoint, LineString, Simplify};

use self::parse::GpxPoint;
use super::{
    geodesy::{LatLon, metres_per_degree},
    scene::{Stop, Tour},
    text,
};

const MAX_STOPS: usize = 1000;
/// Of the track, once thinned.
const MAX_CORNERS: usize = 20_000;
/// Metres of error in a receiver's fix. A smaller bend in the track is not a real one.
const JITTER: f64 = 4.0;
/// Metres along the track within which a waypoint serves as its start or finish.
const AT_END: f64 = 25.0;

/// Waypoints and named points become stops, in the order that the track passes them; the track's corners become `via`.
pub fn read(bytes: &[u8]) -> Result<Tour> {
    let gpx = parse::parse(&text::decode_declared(bytes)?)?;
    // Some receivers number every fix, and those names mean nothing.
    let few_named = gpx.track.iter().filter(|point| point.name.is_some()).count() * 2 <= gpx.track.len();
    let on_the_way =
        gpx.route.iter().chain(gpx.track.iter().filter(|_| few_named)).filter(|point| point.name.is_some());
    let mut places: Vec<GpxPoint> = Vec::new();
    for point in gpx.waypoints.iter().chain(on_the_way) {
        if !places.iter().any(|place| place.at == point.at && place.name == point.name) {
            places.push(point.clone());
        }
        ensure!(places.len() <= MAX_STOPS, "this has more than {MAX_STOPS} waypoints; keep just the tour's stops");
    }
    let line = if gpx.track.is_empty() { &gpx.route } else { &gpx.track };
    let stops = match Track::thinned(line) {
        Some(track) => {
            ensure!(track.corners.len() <= MAX_CORNERS, "this track is too long for a tour; cut it down to the campus");
            track.stops(places)
        }
        None => places.into_iter().map(|place| stop(place, Vec::new())).collect(),
    };
    ensure!(!stops.is_empty(), "this GPX file has no waypoints, and no track or route that goes anywhere");
    Ok(Tour { name: gpx.name.as_deref().unwrap_or("Imported tour").into(), stops, ..Tour::default() })
}

fn stop(point: GpxPoint, via: Vec<LatLon>) -> Stop {
    let [title, text] = [point.name, point.text].map(|text| text.map(Into::into));
    Stop { place: Some(point.at.to_string()), title, text, via, ..Stop::default() }
}

struct Track {
    /// Metres per degree.
    scale: [f64; 2],
    /// At least two, each with its metres from the start.
    corners: Vec<(f64, LatLon)>,
}

impl Track {
    fn thinned(points: &[GpxPoint]) -> Option<Self> {
        let mut track = Self { scale: metres_per_degree(points.first()?.at.lat), corners: vec![(0.0, points[0].at)] };
        // Piece by piece, which bounds the cost of simplifying a long track.
        const PIECE: usize = 1000;
        for first in (0..points.len()).step_by(PIECE) {
            let piece = &points[first..points.len().min(first + PIECE + 1)];
            let line: LineString = piece.iter().map(|point| track.metres(point.at)).collect();
            for at in line.simplify_idx(JITTER).into_iter().map(|i| piece[i].at) {
                let (along, last) = *track.corners.last()?;
                let length = Euclidean.distance(track.metres(last), track.metres(at));
                if length > JITTER {
                    track.corners.push((along + length, at));
                }
            }
        }
        (track.corners.len() >= 2).then_some(track)
    }

    fn metres(&self, at: LatLon) -> Coord {
        Coord { x: at.lon * self.scale[0], y: at.lat * self.scale[1] }
    }

    /// Metres from the start to where the track first passes `at` about as closely as it ever does.
    fn passes(&self, at: LatLon) -> f64 {
        let point = geo::Point(self.metres(at));
        let approaches = self.corners.array_windows().map(|[(from, a), (to, b)]| {
            let leg = Line::new(self.metres(*a), self.metres(*b));
            (Euclidean.distance(&point, &leg), from + (to - from) * leg.line_locate_point(&point).unwrap_or(0.0))
        });
        let closest = approaches.clone().map(|(distance, _)| distance).fold(f64::INFINITY, f64::min);
        approaches.clone().find(|(distance, _)| *distance <= closest + JITTER).map_or(0.0, |(_, along)| along)
    }

    fn stops(&self, places: Vec<GpxPoint>) -> Vec<Stop> {
        let mut places: Vec<(f64, GpxPoint)> = places.into_iter().map(|place| (self.passes(place.at), place)).collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let end =
            |(along, at): (f64, LatLon), name: &str| (along, GpxPoint { at, name: Some(name.to_owned()), text: None });
        let (start, finish) = (self.corners[0], self.corners[self.corners.len() - 1]);
        if places.last().is_none_or(|(along, _)| *along < finish.0 - AT_END) {
            places.push(end(finish, "Finish"));
        }
        if places.len() == 1 || places[0].0 > AT_END {
            places.insert(0, end(start, "Start"));
        }
        let mut previous = f64::INFINITY;
        let stops = places.into_iter().map(|(along, place)| {
            let leg = std::mem::replace(&mut previous, along) + JITTER..along - JITTER;
            stop(place, self.corners.iter().filter(|corner| leg.contains(&corner.0)).map(|corner| corner.1).collect())
        });
        stops.collect()
    }
}

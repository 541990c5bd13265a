//! Maps and elevation from public services. Nothing else touches the network.

mod attribution;
mod client;
mod nominatim;
mod overpass;
mod proxy;
mod sites;
mod terrarium;

use anyhow::{Result, ensure};
pub(crate) use attribution::replace_elevation_credits;
pub(crate) use client::{Client, DownloadEvent};
pub(crate) use nominatim::GeocodeResult;
pub(crate) use nominatim::search;
pub(crate) use overpass::map;
pub use proxy::macos_proxy;
pub(crate) use terrarium::elevation;

use crate::formats::geodesy::GeoBounds;

pub(crate) const NOMINATIM: &str = "https://nominatim.openstreetmap.org/search";
pub(crate) const OVERPASS: &str = "https://overpass-api.de/api/interpreter";
pub(crate) const TERRARIUM: &str = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png";

/// Metres along either side of a download. The public services are shared, and not meant for whole regions.
const MAX_SIDE: f64 = 10_000.0;

pub(crate) fn check_size(bounds: GeoBounds) -> Result<()> {
    ensure!(
        fits(bounds),
        "the area is {}, and the limit for a download is {} km a side; give a smaller box with --bbox W,S,E,N, \
         or get an extract of the region and use --map",
        size_text(bounds),
        MAX_SIDE / 1000.0
    );
    Ok(())
}

fn fits(bounds: GeoBounds) -> bool {
    bounds.size_metres().iter().all(|side| *side <= MAX_SIDE)
}

fn size_text(bounds: GeoBounds) -> String {
    let [width, height] = bounds.size_metres().map(|side| side / 1000.0);
    format!("{width:.1} by {height:.1} km")
}

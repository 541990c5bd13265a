//! The wording that the sources of the elevation tiles require.

use std::collections::BTreeSet;

const TILES: &str = "Elevation: Mapzen Terrain Tiles";
/// For tiles that do not say what they were made from.
const TILES_OF_UNKNOWN_SOURCE: &str = "Elevation: Mapzen Terrain Tiles, from USGS, NOAA and the national surveys at \
                                       github.com/tilezen/joerd/blob/master/docs/attribution.md";

/// The folders in which the tiles' makers keep each source, and its notice, which has to be given word for word.
const NOTICES: [(&[&str], &str); 11] = [
    (
        &["pgdc_5m"],
        "ArcticDEM terrain data DEM(s) were created from DigitalGlobe, Inc., imagery and funded under National Science \
         Foundation awards 1043681, 1559691, and 1542736",
    ),
    (&["geoscience_au"], "Australia terrain data © Commonwealth of Australia (Geoscience Australia) 2017"),
    (&["austria"], "Austria terrain data © offene Daten Österreichs – Digitales Geländemodell (DGM) Österreich"),
    (&["nrcan_cdem"], "Canada terrain data contains information licensed under the Open Government Licence – Canada"),
    (
        &["eudem"],
        "Europe terrain data produced using Copernicus data and information funded by the European Union - EU-DEM layers",
    ),
    (&["etopo1"], "Global ETOPO1 terrain data U.S. National Oceanic and Atmospheric Administration"),
    (&["mx_lidar"], "Mexico terrain data source: INEGI, Continental relief, 2016"),
    (
        &["nzlinz"],
        "New Zealand terrain data Copyright 2011 Crown copyright (c) Land Information New Zealand and the New Zealand \
         Government (All rights reserved)",
    ),
    (&["kartverket"], "Norway terrain data © Kartverket"),
    (
        &["uk_lidar"],
        "United Kingdom terrain data © Environment Agency copyright and/or database right 2015. All rights reserved",
    ),
    (
        &["ned", "ned13", "ned19", "ned_topobathy", "gmted", "srtm"],
        "United States 3DEP (formerly NED) and global GMTED2010 and SRTM terrain data courtesy of the U.S. Geological \
         Survey",
    ),
];

/// Each tile has a list of the files that it was made from, such as `srtm/N51W002.tif, uk_lidar/SP32.tif`.
pub(super) fn credits(lists: &[String]) -> Vec<String> {
    let files = lists.iter().flat_map(|list| list.split(','));
    let used: BTreeSet<&str> = files.filter_map(|file| file.trim().split('/').next()).collect();
    let are_known = used.iter().all(|folder| NOTICES.iter().any(|(folders, _)| folders.contains(folder)));
    let notices = NOTICES.iter().filter(|(folders, _)| folders.iter().any(|folder| used.contains(folder)));
    let first = if are_known { TILES } else { TILES_OF_UNKNOWN_SOURCE };
    [first].into_iter().chain(notices.map(|(_, notice)| *notice)).map(str::to_owned).collect()
}

/// Puts `new` in place of the credits that an earlier download wrote. The scene's own credits stay.
pub(crate) fn replace_elevation_credits(credits: &mut Vec<String>, mut new: Vec<String>) {
    let ours = || NOTICES.iter().map(|(_, notice)| *notice).chain([TILES, TILES_OF_UNKNOWN_SOURCE]);
    credits.retain(|credit| new.contains(credit) || !ours().any(|own| own == credit));
    new.retain(|credit| !credits.contains(credit));
    credits.append(&mut new);
}

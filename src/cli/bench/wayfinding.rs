//! How long searches and routes take.

use super::{MEDIAN, Measurements, WORST, percentiles, timed};
use crate::campus::{
    Campus,
    routes::{RouteNetwork, RouteOptions},
    search::{SearchIndex, Target},
    seed, tours,
};

/// How many searches and routes are timed.
const SAMPLES: u32 = 200;

/// Searches for the scene's own names, whole, half typed and misspelt, and routes between buildings chosen at random.
pub(crate) fn measure(campus: &Campus) -> Measurements {
    let (index, indexing) = timed(|| SearchIndex::new(campus));
    let (network, networking) = timed(|| RouteNetwork::new(campus));
    let starting = timed(|| tours::start(campus)).1;
    let mut figures: Measurements = [("start_view_ms", starting), ("index_ms", indexing), ("network_ms", networking)]
        .map(|(name, ms)| (name.to_owned(), ms))
        .into();
    let names: Vec<&str> = Target::all(campus).filter_map(|target| target.names(campus)?.name.as_deref()).collect();
    let search = |i: u32| {
        let mut letters: Vec<char> = seed::pick(i, 0, &names).chars().collect();
        let middle = letters.len() / 2;
        drop(letters.drain([0..0, middle + 1..letters.len(), middle..middle + 1][i as usize % 3].clone()));
        let query = String::from_iter(letters);
        timed(|| index.find(&query, 20)).1
    };
    if !names.is_empty() {
        figures.extend(spread("search", search));
    }
    let building = |i: u32, salt: u32| Target::Building(seed::mix(i, salt) as usize % campus.buildings.len());
    for (name, step_free) in
        [("route", false), ("step_free_route", true)].into_iter().filter(|_| !campus.buildings.is_empty())
    {
        figures.extend(spread(name, |i| {
            timed(|| network.between(building(i, 1), building(i, 2), RouteOptions::new(step_free))).1
        }));
    }
    figures
}

/// Each case counts its best of three runs, which leaves out other programs' turns.
fn spread(name: &str, case: impl Fn(u32) -> f64) -> Measurements {
    percentiles(name, &[MEDIAN, WORST], (0..SAMPLES).map(|i| case(i).min(case(i)).min(case(i))).collect())
}

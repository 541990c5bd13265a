//! The network, built a little at a time as a web page builds it.

use std::pin::pin;

use campus_roam::campus::{
    routes::{RouteNetwork, RouteOptions},
    search::Target,
    slices,
};

use crate::support::open;

#[test]
fn one_thread_builds_the_same_network_in_many_slices() {
    let campus = open("demo", &[]).campus;
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (count, sliced) = alone.install(|| {
        let mut work = pin!(RouteNetwork::in_slices(&campus));
        (1..10_000).find_map(|count| Some((count, slices::advance(work.as_mut())?))).unwrap()
    });
    assert!(count > 30, "{count} slices");
    let whole = RouteNetwork::new(&campus);
    for (to, step_free) in [(3, false), (7, true), (11, false)] {
        let [a, b] = [&sliced, &whole].map(|network| {
            network.between(Target::Building(0), Target::Building(to), RouteOptions::new(step_free)).unwrap().points
        });
        assert_eq!(a, b);
    }
}

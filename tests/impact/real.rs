//! Consequences on a real campus, against routes found one at a time.

use campus_roam::campus::{
    impact::{Impact, Reachability},
    routes::{RouteNetwork, RouteOptions},
    search::{SearchIndex, Target},
};

use super::planned;
use crate::support::real_campus;

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn the_places_reported_lost_are_those_whose_routes_fail() {
    let mapped = real_campus().campus;
    let hub = SearchIndex::new(&mapped).resolve(&mapped, "Husky Union Building").unwrap();
    let shifted = mapped.buildings.iter().enumerate().filter(|&(i, _)| i % 6 == 0 && Target::Building(i) != hub);
    let campus = planned(&mapped, |plan| {
        shifted.for_each(|(i, building)| plan.change(&building.id, |edit| (edit.east, edit.turn) = (35.0, i as f64)));
    });
    let networks = [&mapped, &campus].map(RouteNetwork::new);
    let impact = Impact::new(&networks[0], &networks[1]);
    assert!(impact.access.len() > 3 && impact.conflicts.len() > 100 && impact.walks.len() > 20);

    for i in (0..campus.buildings.len()).filter(|&i| campus.buildings[i].names.name.is_some()) {
        let [before, after] = networks.each_ref().map(|network| {
            let reaches = |step_free| {
                network
                    .between(hub, Target::Building(i), RouteOptions::new(step_free))
                    .is_ok_and(|route| !route.is_partial)
            };
            [(true, Reachability::StepFree), (false, Reachability::WithSteps)]
                .into_iter()
                .find(|mode| reaches(mode.0))
                .map_or(Reachability::Unreachable, |mode| mode.1)
        });
        let listed = impact.access.iter().find(|access| access.target == Target::Building(i));
        let listed = listed.map(|access| (access.before, access.after));
        assert_eq!(listed, (before != after).then_some((Some(before), after)), "{}", campus.buildings[i].id);
    }
}

//! Directions, search and captions in each language.

use campus_roam::{
    campus::{
        routes::{RouteNetwork, RouteOptions},
        search::{SearchIndex, Target},
        tours::{self, Itinerary},
    },
    formats::language::{Language, Languages},
    plugins::shared::bindings,
};

use super::scene;
use crate::support;

/// What a command prints for the small scene.
fn printed(command: &str, args: &[&str]) -> String {
    let folder = scene("", &[]);
    let output = support::command().arg(command).arg(folder.path()).args(args).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn directions_use_the_readers_words_and_the_names_that_they_can_read() {
    for (code, phrases) in [
        ("zh", ["从咖啡馆步行到老馆", "沿学堂路向东走", "到达老馆"]),
        ("de", ["Zu Fuß von Café nach Altbau", "Auf School Lane Richtung Osten gehen", "Ankunft: Altbau"]),
        ("ar", ["سيرًا من مقهى إلى Old Hall", "اتجه نحو الشرق في School Lane", "تصل إلى Old Hall"]),
    ] {
        let text = printed("route", &["cafe", "Altbau", "--language", code]);
        assert!(phrases.iter().all(|phrase| text.contains(phrase)), "{text}");
    }
    assert!(printed("route", &["cafe", "Altbau"]).contains("Head east on 学堂路"));
}

#[test]
fn a_kind_of_place_is_found_by_the_readers_word_for_it() {
    assert!(printed("find", &["咖啡", "--language", "zh"]).contains("咖啡馆 (咖啡馆)"));
    assert!(printed("find", &["Kaffee", "--language", "de"]).starts_with("node/8"));
    assert!(
        printed("find", &["Hall", "--language", "tlh"]).contains("there is no language `tlh`; the choices are en, ar")
    );
}

#[test]
fn a_made_tour_is_named_and_captioned_in_the_readers_language() {
    let campus = support::open(scene("", &[]).path(), &[]).campus;
    let tour = tours::for_visitors(&campus, &[], &Languages::default()).remove(0);
    let (network, index) = (RouteNetwork::new(&campus), SearchIndex::new(&campus));
    let words = |code| {
        let mut itinerary = Itinerary::in_language(&network, &index, &tour, &Language::of(code));
        let stop = itinerary.visits.remove(0);
        format!("{} / {} / {}", itinerary.name, stop.title, stop.text)
    };
    let chinese = "精选景点 / 老馆 / 校园建筑，3 层。1910年代建成，由Lin和Yang设计。又名Old Hall。位于学堂路旁。";
    let english = "Highlights / Old Hall / University building, 3 floors. Built in the 1910s, to a design by Lin and Yang. \
        Also known as 老馆. Beside School Lane.";
    assert_eq!([words("zh"), words("en")], [chinese, english]);
}

/// A message that is broken falls back to English, and would otherwise pass unseen.
#[test]
fn no_route_across_the_built_in_campus_has_an_english_step_in_another_language() {
    let campus = support::open("demo", &[]).campus;
    let network = RouteNetwork::new(&campus);
    let ends: Vec<Target> = (0..campus.buildings.len()).step_by(5).map(Target::Building).collect();
    let routes =
        ends.array_windows().enumerate().map(|(i, &[a, b])| network.between(a, b, RouteOptions::new(i % 2 == 0)));
    let routes: Vec<_> = routes.flatten().collect();
    assert!(routes.len() > 5);
    for language in ["zh", "es", "fr", "de", "ar"].map(Language::of) {
        for route in routes.iter().map(|route| route.clone().in_language(&campus, &language)) {
            let steps = route.directions.iter().map(|direction| direction.text.clone());
            for text in steps.chain(route.warnings.clone()).chain([route.summary()]) {
                let marks = ["{", "route-", " the ", " and follow", "Turn ", "Head ", "Arrive ", " steps"];
                assert!(!marks.iter().any(|mark| text.contains(mark)), "{language:?}: {text}");
            }
        }
    }
}

#[test]
fn every_key_has_a_description() {
    assert!(bindings().all(|binding| !binding.description(&Language::default()).starts_with("key-")));
}

use campus_roam::{
    campus::{
        Biome::{self, *},
        Campus, Landscape, LeafState, Season, Species, TreeKind,
    },
    formats::{climate::Climate, geodesy::LatLon, landscape::SeasonName, scene::Look, style::Weather},
};
use jiff::civil::date;

use super::sketch::Sketch;

#[test]
fn known_places_have_their_climates_and_landscapes_on_coasts_and_islands_too() {
    let places = [
        ("Seattle", 47.655, -122.308, "Csb", CoastalForest),
        ("Stanford", 37.43, -122.17, "Csb", Mediterranean),
        ("Milwaukee", 43.08, -87.88, "Dfa", Continental),
        ("Boston", 42.36, -71.09, "Cfa", Continental),
        ("Lima", -12.057, -77.084, "BWh", Desert),
        ("Düsseldorf", 51.19, 6.79, "Cfb", Temperate),
        ("Espoo", 60.186, 24.83, "Dfb", Boreal),
        ("Malta", 35.902, 14.484, "Csa", Mediterranean),
        ("Madrid", 40.45, -3.73, "BSk", Mediterranean),
        ("Beijing", 40.0, 116.32, "BSk", Steppe),
        ("Coimbatore", 11.08, 76.99, "Aw", Savanna),
        ("Singapore", 1.3, 103.77, "Af", Rainforest),
        ("Sydney", -33.89, 151.19, "Cfa", Subtropical),
        ("Mauritius", -20.23, 57.5, "Aw", Savanna),
        ("The last cell", -90.0, 180.0, "EF", Boreal),
    ];
    for (name, lat, lon, code, biome) in places {
        let climate = Climate::at(LatLon { lat, lon });
        assert_eq!((climate.code(), Biome::of(climate, LatLon { lat, lon })), (code, biome), "{name}");
    }
}

#[test]
fn a_scene_can_set_its_own_climate() {
    let sketch = || Sketch::new().rect([0.0, 0.0, 30.0, 12.0], "building=yes");
    assert_eq!(sketch().build().climate.code(), "Cfb");
    let mut own = sketch();
    own.scene.look.climate = Some("bwh".parse().unwrap());
    assert_eq!(own.build().biome(), Desert);
    assert!("warm".parse::<Climate>().unwrap_err().contains("Csa"));
}

fn planted(climate: &str, change: impl FnOnce(&mut Look)) -> Campus {
    let mut sketch = Sketch::new()
        .planted()
        .line(&[[-190.0, 0.0], [190.0, 0.0]], "highway=residential")
        .point([0.0, 150.0], "natural=tree, species=Betula pendula")
        .point([20.0, 150.0], "natural=tree, leaf_type=needleleaved")
        .point([40.0, 150.0], "natural=tree, leaf_type=broadleaved, leaf_cycle=deciduous")
        .point([60.0, 150.0], "natural=tree, species=Pinus pinea");
    sketch.scene.look.climate = Some(climate.parse().unwrap());
    change(&mut sketch.scene.look);
    sketch.build()
}

fn invented(campus: &Campus) -> Vec<Species> {
    campus.trees.iter().filter(|tree| tree.invented).map(|tree| tree.species).collect()
}

#[test]
fn the_climate_chooses_the_trees_unless_the_map_or_the_scene_does() {
    let [desert, north] = ["BWh", "Dfc"].map(|climate| planted(climate, |_| {}));
    let is_palm = |species: &Species| species.kind() == TreeKind::Palm;
    assert!(invented(&desert).iter().any(is_palm) && !invented(&desert).iter().any(|own| own.is_deciduous()));
    assert!(invented(&north).contains(&Species::Birch) && !invented(&north).iter().any(is_palm));

    let mapped = [0, 1, 2, 3].map(|i| desert.trees[i].species);
    assert_eq!((mapped[0], mapped[1], mapped[3]), (Species::Birch, Species::Pine, Species::StonePine));
    assert!(mapped[2].is_deciduous());

    let own = invented(&planted("BWh", |look| look.trees = vec![Species::Willow]));
    assert!(own.len() > 20 && own.iter().all(|&species| species == Species::Willow));
}

fn season(lat: f64, lon: f64, month: i8, day: i8, look: &Look) -> Season {
    let at = LatLon { lat, lon };
    Landscape::new(Climate::at(at), at, look).season(date(2027, month, day), Weather::Clear)
}

#[test]
fn the_date_brings_blossom_autumn_and_bare_branches_in_both_hemispheres() {
    // Düsseldorf, then Christchurch.
    for (lat, lon, months) in [(51.19, 6.79, [1, 4, 7, 10]), (-43.5, 172.6, [7, 10, 1, 4])] {
        for seed in 0..20 {
            let states =
                months.map(|month| season(lat, lon, month, 20, &Look::default()).leaves(Species::Cherry, seed));
            use LeafState::*;
            assert!(matches!(states, [Bare, Blossom, Green(_), Turning(_)]), "{states:?} at {lat}");
        }
    }
    let singapore = season(1.3, 103.77, 1, 20, &Look::default());
    assert_eq!(singapore.leaves(Species::Oak, 1), LeafState::Green(0.0));
}

#[test]
fn snow_lies_and_grass_dries_only_where_and_when_they_do() {
    let usual = Look::default();
    let [espoo, malta] =
        [(60.19, 24.83), (35.9, 14.48)].map(|(lat, lon)| [1, 7].map(|month| season(lat, lon, month, 20, &usual)));
    assert_eq!([espoo, malta].map(|both| both.map(|season| season.snow())), [[1.0, 0.0], [0.0, 0.0]]);
    assert_eq!([espoo[1], malta[0], malta[1]].map(|season| season.dryness()[1]), [0.0, 0.0, 1.0]);

    let mut always_summer = usual;
    always_summer.season = Some(SeasonName::Summer);
    assert_eq!(season(60.19, 24.83, 1, 20, &always_summer).snow(), 0.0);
}

#[test]
fn each_season_has_a_date_in_both_hemispheres_but_not_in_the_tropics() {
    let landscape = |at| Landscape::new(Climate::at(at), at, &Look::default());
    for own in [LatLon { lat: 51.19, lon: 6.79 }, LatLon { lat: -43.5, lon: 172.6 }].map(landscape) {
        let date = date(2027, 1, 1).with().day_of_year(own.day_of(SeasonName::Autumn).unwrap()).build().unwrap();
        assert_eq!(own.season(date, Weather::default()), own.named_season(SeasonName::Autumn));
    }
    assert_eq!(landscape(LatLon { lat: 1.3, lon: 103.77 }).day_of(SeasonName::Winter), None);
}

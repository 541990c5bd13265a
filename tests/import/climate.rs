use campus_roam::{
    campus::Biome::{self, *},
    formats::{climate::Climate, geodesy::LatLon},
};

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

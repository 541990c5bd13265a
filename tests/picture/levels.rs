//! What each quality level adds, and that all show the same place.

use wgpu::DeviceType;

use super::{ground::POND, *};

const LEVELS: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];
/// The sun is due south and 45° high.
const NOON: &str = "2027-03-20T12:07Z";
const NIGHT: &str = "2027-03-20T23:00Z";

/// The tower's scene, with plain boxes of one colour. Each has a centre from the foot of the tower, and a size.
fn with_boxes(colour: &str, boxes: &[[Vec3; 2]], more: &str) -> TempDir {
    let folder = tower_scene(more);
    let shapes = boxes.iter().map(|[at, size]| {
        let look = format!("appearance Appearance {{ material Material {{ {colour} }} }}");
        let shape = format!("Shape {{ {look} geometry Box {{ size {} {} {} }} }}", size.x, size.y, size.z);
        format!("Transform {{ translation {} {} {} children {shape} }}\n", at.x, at.y, at.z)
    });
    std::fs::write(folder.path().join("boxes.wrl"), format!("#VRML V2.0 utf8\n{}", String::from_iter(shapes))).unwrap();
    folder
}

/// Opens a scene of [`with_boxes`], and stands the boxes in it.
fn opened(folder: &TempDir, time: &str, quality: Quality) -> Offscreen {
    with_model(open(folder.path(), time, quality), &folder.path().join("boxes.wrl"))
}

/// The mean of a channel over a square of pixels.
fn patch(picture: &RgbaImage, [x, y]: [u32; 2], reach: u32, channel: usize) -> f32 {
    let pixels = (x - reach..=x + reach).flat_map(|x| (y - reach..=y + reach).map(move |y| (x, y)));
    pixels.map(|(x, y)| f32::from(picture.get_pixel(x, y)[channel])).sum::<f32>() / (2 * reach + 1).pow(2) as f32
}

#[test]
fn an_adapter_gets_the_level_that_its_kind_can_afford() {
    assert_eq!(Quality::suited_to(DeviceType::Cpu, "llvmpipe"), Quality::Low);
    assert_eq!(Quality::suited_to(DeviceType::IntegratedGpu, "Intel(R) Iris(R) Xe Graphics"), Quality::Medium);
    assert_eq!(Quality::suited_to(DeviceType::IntegratedGpu, "Apple M2"), Quality::High);
    assert_eq!(Quality::suited_to(DeviceType::DiscreteGpu, "AMD Radeon RX 7600"), Quality::High);
}

#[test]
fn the_three_levels_show_the_same_place() {
    let folder = tower_scene("");
    for time in [NOON, NIGHT] {
        let [low, medium, high] = LEVELS.map(|quality| {
            let picture = look(&mut open(folder.path(), time, quality), Vec3::new(18.0, 6.0, 30.0), -30.0, 10.0);
            image::imageops::thumbnail(&picture, 8, 8).into_raw()
        });
        for other in [medium, high] {
            let apart = low.iter().zip(&other).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / (8.0 * 8.0 * 3.0);
            assert!(apart < 8.0, "the colours are {apart} apart at {time}");
        }
    }
}

#[test]
fn a_slanting_edge_is_smooth_from_medium_up() {
    let sky = "sky.colours = [{ angle = 0, colour = \"black\" }, { angle = 80, colour = \"black\" }]\n";
    let folder =
        with_boxes("diffuseColor 0 0 0 emissiveColor 1 1 1", &[[Vec3::new(60.0, 100.0, 0.0), Vec3::splat(10.0)]], sky);
    let [low, medium, high] = LEVELS.map(|quality| {
        let picture = look(&mut opened(&folder, NOON, quality), Vec3::new(70.0, 80.0, 20.0), -20.0, 50.0);
        picture.pixels().filter(|pixel| (50..200).contains(&pixel[1])).count()
    });
    assert!(low == 0 && medium > 100 && high > 100, "{low}, {medium} and {high} pixels lie between box and sky");
}

/// A white floor north of the tower, which the tower's shadow crosses.
const FLOOR: [Vec3; 2] = [Vec3::new(0.0, 0.0, -30.0), Vec3::new(40.0, 1.0, 48.0)];

/// Metres over which the east edge of the tower's shadow goes from shade to sun, so far north of its centre.
fn penumbra(offscreen: &mut Offscreen, north: f32) -> f32 {
    let picture = look(offscreen, Vec3::new(5.0, 2.5, -north), 0.0, -90.0);
    let row = Vec::from_iter((0..SIDE).map(|x| f32::from(picture.get_pixel(x, SIDE / 2)[0])));
    let (shade, sun) = (row[40], row[SIDE as usize - 40]);
    assert!(shade < 0.85 * sun, "{shade} in the shade and {sun} in the sun");
    row.iter().filter(|own| (0.15..0.85).contains(&((*own - shade) / (sun - shade)))).count() as f32 * 4.0 / SIDE as f32
}

#[test]
fn shadows_are_softer_at_medium_and_at_high_they_soften_as_they_lengthen() {
    let folder = with_boxes("diffuseColor 0.7 0.7 0.7", &[FLOOR], "");
    let [mut low, mut medium, mut high] = LEVELS.map(|quality| opened(&folder, NOON, quality));
    let [hard, soft] = [&mut low, &mut medium].map(|offscreen| penumbra(offscreen, 30.0));
    assert!(soft > 1.4 * hard, "{hard} m at low and {soft} m at medium");
    let post = [Vec3::new(3.0, 1.0, -49.0), Vec3::new(4.0, 2.0, 0.2)];
    let folder = with_boxes("diffuseColor 0.7 0.7 0.7", &[FLOOR, post], "");
    let (long, short) = (penumbra(&mut high, 30.0), penumbra(&mut opened(&folder, NOON, Quality::High), 50.0));
    assert!(long > 1.5 * short, "{long} m from the tower and {short} m from a low wall");
}

#[test]
fn a_corner_is_darker_at_high() {
    let walls = [
        [Vec3::new(60.0, 20.0, -5.5), Vec3::new(12.0, 40.0, 1.0)],
        [Vec3::new(65.5, 20.0, 0.0), Vec3::new(1.0, 40.0, 12.0)],
    ];
    let folder = with_boxes("diffuseColor 0.7 0.7 0.7", &walls, "sky.weather = \"overcast\"\n");
    let [medium, high] = [Quality::Medium, Quality::High].map(|quality| {
        let picture = look(&mut opened(&folder, NOON, quality), Vec3::new(59.0, 20.0, 1.0), 45.0, 0.0);
        patch(&picture, [SIDE / 2 - 5, SIDE / 2], 2, 1) / patch(&picture, [SIDE / 2 - 130, SIDE / 2], 2, 1)
    });
    assert!(
        medium > 0.98 && high < 0.88,
        "the corner has {medium} of the open wall's light at medium and {high} at high"
    );
}

#[test]
fn a_lake_shows_the_building_beside_it_at_high() {
    let folder = with_boxes("diffuseColor 1 0 0", &[[Vec3::new(50.0, 10.0, 16.0), Vec3::new(16.0, 20.0, 8.0)]], "");
    std::fs::write(folder.path().join("map.osm"), MAP.replace("</osm>", POND)).unwrap();
    let [medium, high] = [Quality::Medium, Quality::High].map(|quality| {
        let picture = look(&mut opened(&folder, "2027-06-21T12:00Z", quality), Vec3::new(50.0, 2.0, 76.0), 0.0, 0.0);
        let redness = |x| patch(&picture, [x, SIDE / 2 + 40], 4, 0) - patch(&picture, [x, SIDE / 2 + 40], 4, 2);
        [SIDE / 2, SIDE / 2 + 70].map(redness)
    });
    assert!(high[0] > 40.0 && high[1] < 0.0 && medium[0] < 0.0, "below the wall and aside: {medium:?} and {high:?}");
}

#[test]
fn a_light_glows_past_its_edge_only_at_high_and_at_night() {
    let folder = with_boxes(
        "emissiveColor 1 0.8 0.5",
        &[[Vec3::new(60.0, 100.0, 0.0), Vec3::splat(4.0)]],
        "sky.weather = \"overcast\"\n",
    );
    let glow = |time, quality| {
        let picture = look(&mut opened(&folder, time, quality), Vec3::new(60.0, 100.0, 22.0), 0.0, 0.0);
        patch(&picture, [SIDE / 2 + 26, SIDE / 2 - 10], 2, 0) - patch(&picture, [SIDE / 2 + 120, SIDE / 2 - 10], 2, 0)
    };
    let glows = [glow(NIGHT, Quality::High), glow(NIGHT, Quality::Medium), glow(NOON, Quality::High)];
    assert!(glows[0] > 15.0 && glows[1].abs() < 5.0 && glows[2].abs() < 5.0, "{glows:?}");
}

#[test]
fn sunlit_whites_keep_their_differences_at_high() {
    let seen = |grey: f32, quality| {
        let folder = with_boxes(&format!("diffuseColor {grey} {grey} {grey}"), &[FLOOR], "");
        middle(&look(&mut opened(&folder, "2027-06-21T12:00Z", quality), Vec3::new(14.0, 3.0, -40.0), 0.0, -90.0))[0]
    };
    assert_eq!([0.93, 1.0].map(|grey| seen(grey, Quality::Medium)), [255; 2]);
    let [pale, white] = [0.93, 1.0].map(|grey| seen(grey, Quality::High));
    assert!(pale > 230 && pale < white && white < 255, "{pale} and {white}");
}

#[test]
fn the_ground_is_darker_under_a_canopy_even_at_low() {
    let folder = tower_scene("sky.weather = \"overcast\"\n");
    let [open_ground, sheltered] = ["", r#"<tag k="building" v="roof"/><tag k="height" v="5"/>"#].map(|tags| {
        let canopy = POND.replace(r#"<tag k="natural" v="water"/>"#, tags);
        std::fs::write(folder.path().join("map.osm"), MAP.replace("</osm>", &canopy)).unwrap();
        mean_brightness(&look(&mut open(folder.path(), NOON, Quality::Low), Vec3::new(50.0, 2.0, 50.0), 0.0, -90.0))
    });
    assert!(sheltered < 0.9 * open_ground, "{sheltered} under it and {open_ground} in the open");
}

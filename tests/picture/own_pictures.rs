//! A scene's own sky and facade photos.

use super::*;

const NOON: &str = "2027-06-21T12:00Z";

fn fill(folder: &TempDir, name: &str, colour: [u8; 3]) {
    image::RgbImage::from_pixel(64, 64, image::Rgb(colour)).save(folder.path().join(name)).unwrap();
}

#[track_caller]
fn assert_near(seen: [u8; 3], wanted: [u8; 3]) {
    assert!(seen.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) < 14), "{seen:?} is not {wanted:?}");
}

#[test]
fn six_sky_images_face_the_ways_that_they_are_named() {
    let faces = [
        ("north", "png", [200, 40, 40], 0.0, 30.0),
        ("east", "jpg", [40, 200, 40], 90.0, 30.0),
        ("south", "bmp", [40, 40, 200], 180.0, 30.0),
        ("west", "png", [200, 200, 40], 270.0, 30.0),
        ("up", "png", [40, 200, 200], 0.0, 90.0),
    ];
    let keys: String = faces.iter().map(|(way, format, ..)| format!("{way} = \"{way}.{format}\"\n")).collect();
    let folder = tower_scene(&format!("[sky.images]\ndown = \"up.png\"\n{keys}"));
    faces.iter().for_each(|(way, format, colour, ..)| fill(&folder, &format!("{way}.{format}"), *colour));
    let mut offscreen = open(folder.path(), NOON, Quality::Low);
    for (_, _, colour, heading, pitch) in faces {
        assert_near(middle(&look(&mut offscreen, Vec3::Y * 60.0, heading, pitch)), colour);
    }
}

#[test]
fn sky_colours_stand_at_their_angles() {
    let folder =
        tower_scene("sky.colours = [{ angle = 20, colour = \"#c83232\" }, { angle = 70, colour = \"#3232c8\" }]\n");
    let mut offscreen = open(folder.path(), NOON, Quality::Low);
    assert_near(middle(&look(&mut offscreen, Vec3::Y * 60.0, 0.0, 20.0)), [200, 50, 50]);
    assert_near(middle(&look(&mut offscreen, Vec3::Y * 60.0, 0.0, 70.0)), [50, 50, 200]);
}

#[test]
fn a_facade_photo_covers_its_buildings_walls() {
    let folder = tower_scene("facade_photos.\"way/1\" = \"wall.png\"\n");
    fill(&folder, "wall.png", [220, 20, 220]);
    let [red, green, blue] =
        middle(&look(&mut open(folder.path(), NOON, Quality::Low), Vec3::new(0.0, 9.0, 30.0), 0.0, 0.0));
    assert!(red > 120 && blue > 120 && green < 70, "{red} {green} {blue}");
}

#[test]
fn a_wall_photo_covers_only_its_own_wall() {
    let folder = tower_scene("");
    let campus = open(folder.path(), NOON, Quality::Low).scene().campus.clone();
    let at = campus.frame.lat_lon(Vec2::new(0.0, campus_roam::campus::Bounded::rect(&*campus.buildings[0]).max.y));
    let folder = tower_scene(&format!("wall_photos = [{{ building = 'way/1', at = [{at}], file = 'wall.png' }}]\n"));
    fill(&folder, "wall.png", [220, 20, 220]);
    let mut offscreen = open(folder.path(), NOON, Quality::Low);
    let is_magenta = |[red, green, _]: [u8; 3]| red / 2 > green;
    assert!(is_magenta(middle(&look(&mut offscreen, Vec3::new(0.0, 9.0, 30.0), 0.0, 0.0))));
    assert!(!is_magenta(middle(&look(&mut offscreen, Vec3::new(30.0, 9.0, 0.0), 270.0, 0.0))));
}

#[test]
fn no_sky_shows_through_the_ground_where_tiles_meet() {
    let hills = "hills = { height = 60, spacing = 150 }\n";
    let bands = "[{ angle = 0, colour = \"white\" }, { angle = -2, colour = \"#ff00ff\" }]";
    let mut offscreen = open(tower_scene(&format!("{hills}sky.colours = {bands}\n")).path(), NOON, Quality::Low);
    for step in 0..8 {
        let eye = offscreen.scene().campus.terrain.point(Vec2::splat(step as f32 * 23.0 + 20.0)) + Vec3::Y * 25.0;
        let picture = look(&mut offscreen, eye, step as f32 * 47.0, -52.0);
        assert_eq!(picture.pixels().filter(|pixel| pixel[2] > pixel[1].saturating_add(100)).count(), 0);
    }
}

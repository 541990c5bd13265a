//! The projector's light in its room.

use campus_roam::demos::projector::RoomState;

use super::*;

const DARK: [u8; 3] = [0; 3];
const RED: [u8; 3] = QUARTERS[0];
const GREEN: [u8; 3] = QUARTERS[1];
const BLUE: [u8; 3] = QUARTERS[2];
const YELLOW: [u8; 3] = QUARTERS[3];
const LENS: Vec3 = Vec3::new(4.0, 1.6, 4.0);
/// A board half way to the north wall, in the right half of the beam.
const BOARD: &str =
    "objects = [{ shape = \"box\", size = [0.3, 0.3, 0.05], offset = [4.25, 1.85, 2], colour = \"#ffffff\" }]";

/// The picture is 2 m square on the north wall, with its middle at [4, 1.6, 0].
fn room(heading: f32, more: &str) -> String {
    let view = if more.contains("view") { "" } else { "view = { from = [9, 2.5, 7], to = [2.5, 1.5, 1.5] }" };
    format!(
        "kind = \"projector\"\n[room]\nsize = [8, 4, 8]\nlamp = [7.5, 3.9, 3]\nlight_alone = true\n{view}\n{more}\n\
         [room.projector]\nat = [4, 4]\nheight = 1.6\nheading = {heading}\nthrow_ratio = 2\nfile = \"quarters.png\"\n"
    )
}

fn quarters_on_the_north_wall(shot: &Shot) -> [[u8; 3]; 4] {
    [[3.5, 2.1, 0.0], [4.5, 2.1, 0.0], [3.5, 1.1, 0.0], [4.5, 1.1, 0.0]].map(|point| shot.hue(point))
}

fn lit_pixels(shot: &Shot) -> usize {
    shot.picture.pixels().filter(|pixel| pixel.0[..3].iter().any(|&channel| channel > 90)).count()
}

#[test]
fn the_picture_is_upright_and_as_wide_as_the_throw_ratio_says() {
    let shot = Shot::of(&room(0.0, ""));
    assert_eq!(quarters_on_the_north_wall(&shot), QUARTERS);
    assert_eq!([2.95, 3.05, 4.95, 5.05].map(|x| shot.hue([x, 2.0, 0.0])), [DARK, RED, GREEN, DARK]);
    assert_eq!([2.65, 2.55, 0.65, 0.55].map(|y| shot.hue([3.5, y, 0.0])), [DARK, RED, BLUE, DARK]);
}

#[test]
fn a_picture_is_fitted_in_a_frame_of_another_aspect_unstretched() {
    let shot = Shot::of(&(room(0.0, "") + "aspect = \"2:1\""));
    assert_eq!([3.45, 3.55, 4.45, 4.55].map(|x| shot.hue([x, 1.8, 0.0])), [DARK, RED, GREEN, DARK]);
    assert_eq!([2.15, 2.05].map(|y| shot.hue([3.8, y, 0.0])), [DARK, RED]);
}

#[test]
fn nothing_is_projected_behind_unless_that_correction_is_off() {
    assert_eq!(lit_pixels(&Shot::of(&room(180.0, ""))), 0);
    // Through the lens it is upside down, and then seen from the other side.
    let artefact = Shot::of(&room(180.0, "corrections.behind = false"));
    assert_eq!(quarters_on_the_north_wall(&artefact), [BLUE, YELLOW, RED, GREEN]);
}

#[test]
fn a_face_turned_away_is_dark_unless_that_correction_is_off() {
    let from_the_wall = format!("{BOARD}\nview = {{ from = [5.5, 2, 0.3], to = [4.25, 1.85, 2] }}");
    let back = [4.25, 1.85, 1.975];
    assert_eq!(Shot::of(&room(0.0, &from_the_wall)).colour(back), DARK);
    assert_eq!(Shot::of(&room(0.0, &format!("{from_the_wall}\ncorrections.occlusion = false"))).colour(back), DARK);
    assert_eq!(Shot::of(&room(0.0, &format!("{from_the_wall}\ncorrections.facing = false"))).hue(back), GREEN);
}

#[test]
fn an_object_shades_the_wall_unless_that_correction_is_off() {
    for quality in [Quality::Low, Quality::High] {
        let [on, off] = [true, false].map(|on| {
            let folder = folder(&room(0.0, &format!("{BOARD}\ncorrections.occlusion = {on}")));
            Shot::take(&mut open(folder.path(), quality), Eye::default(), 0.0)
        });
        assert_eq!([on.hue([4.25, 1.85, 2.025]), off.hue([4.25, 1.85, 2.025])], [GREEN; 2]);
        // The shadow is twice the board's size.
        let across = |shot: &Shot| [4.13, 4.27, 4.73, 4.88].map(|x| shot.hue([x, 2.1, 0.0]));
        assert_eq!(across(&on), [GREEN, DARK, DARK, GREEN]);
        assert_eq!(across(&off), [GREEN; 4]);
    }
}

#[test]
fn the_picture_stays_whole_across_the_corner() {
    for heading in [305.0, 315.0, 327.0_f32] {
        let shot = Shot::of(&room(heading, "view = { from = [7, 3.5, 7.5], to = [0, 1.6, 0] }"));
        let turn = glam::Quat::from_rotation_y(-heading.to_radians());
        let mut walls = [0, 0];
        for (column, row) in (0..60).flat_map(|column| (0..20).map(move |row| (column, row))) {
            let place = Vec2::new((column as f32 - 29.5) / 31.0, (9.5 - row as f32) / 10.5);
            let ray = turn * (place / 4.0).extend(-1.0);
            let point = LENS + ray * (-LENS.x / ray.x).min(-LENS.z / ray.z);
            walls[usize::from(point.x > point.z)] += 1;
            let expected = QUARTERS[usize::from(place.x > 0.0) + 2 * usize::from(place.y < 0.0)];
            assert!(
                place.x.abs() < 0.03 || shot.hue(point) == expected,
                "{heading}: {point} is {:?}",
                shot.colour(point)
            );
        }
        assert!(walls[0] > 20 && walls[1] > 20, "{walls:?}");
    }
}

/// The plane of the lens cuts the wall, which then has both the picture and its ghost.
#[test]
fn a_wall_that_runs_past_the_projector_keeps_only_the_forward_picture() {
    let along = |more: &str| {
        let scene = room(0.0, &format!("view = {{ from = [11, 2, 4], to = [0, 1.6, 4] }}\n{more}"));
        let shot = Shot::of(&scene.replace("at = [4, 4]", "at = [0.5, 4]"));
        [1.0, 7.0].map(|z| shot.colour([0.0, 1.9, z]) != DARK)
    };
    assert_eq!(along(""), [true, false]);
    assert_eq!(along("corrections.behind = false"), [true, true]);
}

#[test]
fn the_room_is_lit_unless_the_projected_light_is_shown_alone() {
    let (alone, beside) = (room(0.0, ""), [6.0, 1.0, 0.0]);
    assert_eq!(Shot::of(&alone).colour(beside), DARK);
    assert!(Shot::of(&alone.replace("light_alone = true", "")).colour(beside).iter().all(|&channel| channel > 70));
}

#[test]
fn the_spotlight_is_round() {
    let shot = Shot::of(&(room(0.0, "") + "spotlight = true"));
    for [x, y] in [[0.0, 0.0], [0.8, 0.0], [0.0, -0.8], [-0.56, 0.56]] {
        assert_eq!(shot.hue([4.0 + x, 1.6 + y, 0.0]), [255; 3]);
    }
    assert_eq!(shot.colour([4.8, 2.4, 0.0]), DARK);
}

#[test]
fn the_projector_turns_until_it_is_stopped() {
    let folder = folder(&room(270.0, "speed = 45"));
    let mut offscreen = open(folder.path(), Quality::Low);
    assert_eq!(quarters_on_the_north_wall(&Shot::take(&mut offscreen, Eye::default(), 0.0)), [DARK; 4]);
    assert_eq!(quarters_on_the_north_wall(&Shot::take(&mut offscreen, Eye::default(), 2.0)), QUARTERS);
    let world = offscreen.world();
    world.query::<&mut RoomState>().single_mut(world).unwrap().room.rotating = false;
    assert_eq!(quarters_on_the_north_wall(&Shot::take(&mut offscreen, Eye::default(), 2.0)), QUARTERS);
}

#[test]
fn the_projector_turns_back_unless_it_goes_full_circle() {
    for (full_circle, expected) in [(false, QUARTERS), (true, [DARK; 4])] {
        let folder = folder(&room(60.0, &format!("speed = 60\nfull_circle = {full_circle}")));
        let shot = Shot::take(&mut open(folder.path(), Quality::Low), Eye::default(), 1.0);
        assert_eq!(quarters_on_the_north_wall(&shot), expected);
    }
}

#[test]
fn a_model_takes_the_picture_and_shades_the_wall() {
    let folder = folder(&room(0.0, "models = [{ model = \"sheet.obj\", at = [4.25, 1.7, 2], size = 0.3 }]"));
    std::fs::write(folder.path().join("sheet.obj"), "v 0 0 5\nv 0 9 5\nv 9 9 5\nv 9 0 5\nf 1 2 3 4\n").unwrap();
    let shot = Shot::take(&mut open(folder.path(), Quality::Low), Eye::default(), 0.0);
    assert_eq!(shot.hue([4.25, 1.85, 2.0]), GREEN);
    assert_eq!(quarters_on_the_north_wall(&shot), [RED, DARK, BLUE, YELLOW]);
}

#[test]
fn a_video_is_projected() {
    let folder = folder(&room(0.0, "").replace("quarters.png", "film.mp4"));
    let mut ffmpeg = std::process::Command::new("ffmpeg");
    ffmpeg.args("-v error -loop 1 -i quarters.png -frames:v 3 -pix_fmt yuv420p film.mp4".split(' '));
    assert!(ffmpeg.current_dir(&folder).status().unwrap().success());
    let shot = Shot::take(&mut open(folder.path(), Quality::Low), Eye::default(), 0.0);
    assert_eq!(quarters_on_the_north_wall(&shot), QUARTERS);
}

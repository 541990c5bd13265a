//! The arm's tip, and the cube.

use campus_roam::{demos::arm::ArmState, formats::scene::Arm};

use super::*;

const SCENE: &str = "kind = \"arm\"\nlook.time = \"2027-12-21T12:00\"\n[arm]\nheight = 2\n";
const FAR_CUBE: &str = "view = { from = [0, 4, 16], to = [0, 3, 0] }\ncube.at = [0, 0, 100]\n";
const NEAR_CUBE: &str = "view = { from = [20, 9, 4], to = [20, 9, 0] }\n\
                         cube = { at = [20, 9, 0], size = 2, tilted = false, windows = false }\n";

fn change(offscreen: &mut Offscreen, seconds: f32, change: impl FnOnce(&mut Arm)) -> Shot {
    let world = offscreen.world();
    change(&mut world.query::<&mut ArmState>().single_mut(world).unwrap());
    Shot::take(offscreen, Eye::default(), seconds)
}

fn started(scene: &str) -> (Offscreen, Shot) {
    let mut offscreen = open(folder(scene).path(), Quality::Low);
    let first = Shot::take(&mut offscreen, Eye::default(), 0.0);
    (offscreen, first)
}

/// The middle of the red ball that the gripper holds, and how many pixels it covers.
fn ball(shot: &Shot) -> (Vec2, usize) {
    let red = shot.picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 90 && pixel[0] / 3 > pixel[1]);
    let pixels: Vec<Vec2> = red.map(|(x, y, _)| Vec2::new(x as f32, y as f32) + 0.5).collect();
    (pixels.iter().sum::<Vec2>() / pixels.len() as f32, pixels.len())
}

#[test]
fn the_tip_is_where_the_two_link_formula_puts_it() {
    let links = "links = [{ length = 3, angle = 30 }, { length = 2, angle = 45 }]";
    let (mut offscreen, first) = started(&format!("{SCENE}{FAR_CUBE}{links}"));
    let check = |shot: &Shot, [upper, fore]: [f32; 2], [shoulder, elbow]: [f32; 2]| {
        let [a, b] = [shoulder, shoulder + elbow].map(f32::to_radians);
        let tip = [upper * a.cos() + fore * b.cos(), 2.0 + upper * a.sin() + fore * b.sin(), 0.0];
        let missed = ball(shot).0.distance(shot.pixel(tip));
        assert!(missed < 1.0, "{missed} pixels out at {shoulder} and {elbow} degrees");
    };
    check(&first, [3.0, 2.0], [30.0, 45.0]);
    for (lengths, angles) in [([3.0, 2.0], [0.0, 0.0]), ([3.0, 2.0], [150.0, -110.0]), ([1.5, 3.5], [90.0, 70.0])] {
        let shot = change(&mut offscreen, 0.1, |arm| {
            (0..2).for_each(|i| (arm.links[i].length, arm.links[i].angle) = (lengths[i], angles[i]));
        });
        check(&shot, lengths, angles);
    }
}

#[test]
fn a_links_size_does_not_pass_to_the_next() {
    let (mut offscreen, before) =
        started(&format!("{SCENE}{FAR_CUBE}links = [{{ angle = 90 }}, {{ length = 4, angle = -90 }}]"));
    let after = change(&mut offscreen, 0.0, |arm| arm.links[0].thickness *= 2.5);
    assert_ne!(after.colour([-0.4, 2.9, 0.0]), before.colour([-0.4, 2.9, 0.0]));
    let forearm = |shot: &Shot| {
        let corner = shot.pixel([1.0, 4.6, 0.0]);
        image::imageops::crop_imm(&shot.picture, corner.x as u32, corner.y as u32, 140, 44).to_image()
    };
    assert!(ball(&before).1 > 50 && forearm(&before) == forearm(&after));
}

#[test]
fn an_arm_can_have_more_links_and_its_own_shapes() {
    let own = "pieces = [{ shape = \"sphere\", size = [0.6, 0.6, 0.6], offset = [1, 0, 0], colour = \"#ff0000\" }]";
    let links =
        format!("links = [{{ angle = 90 }}, {{ angle = -90, axis = \"y\" }}, {{ length = 1, angle = 90, {own} }}]");
    let (_, shot) = started(&format!("{SCENE}{FAR_CUBE}{links}"));
    // A turn about the second link's y, which now points west, swings it away from the eye.
    assert!(ball(&shot).0.distance(shot.pixel([-1.0, 4.0, -2.0])) < 1.5, "{:?}", ball(&shot));
}

#[test]
fn the_cube_has_smooth_or_flat_colours_and_turns_a_quarter_in_a_second() {
    let (mut offscreen, smooth) = started(&format!("{SCENE}{NEAR_CUBE}"));
    let corners = |shot: &Shot| {
        [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]].map(|[x, y]| shot.hue([20.0 + x, 9.0 + y, 1.0]))
    };
    assert_eq!(corners(&smooth), [[0, 0, 255], [255, 0, 255], [255; 3], [0, 255, 255]]);
    assert_eq!(corners(&change(&mut offscreen, 0.0, |arm| arm.cube.smooth = false)), [[0, 0, 255]; 4]);
    let turned = change(&mut offscreen, 1.0, |_| {});
    assert_eq!(corners(&turned), [[0, 255, 255]; 4]);
    let stopped = change(&mut offscreen, 0.5, |arm| (arm.cube.rotating, arm.cube.angle) = (false, 90.0));
    let cyan = |shot: &Shot| shot.picture.pixels().filter(|pixel| pixel[0] < 60 && pixel[2] > 180).count();
    assert!(cyan(&turned) > 100_000 && cyan(&turned) == cyan(&stopped));
}

#[test]
fn culling_leaves_out_the_far_face_behind_a_window() {
    let (mut offscreen, _) = started(&format!("{SCENE}{NEAR_CUBE}"));
    let inside = [20.45, 9.0, -1.0];
    let kept = change(&mut offscreen, 0.0, |arm| (arm.cube.smooth, arm.cube.windows) = (false, true));
    assert_eq!(kept.hue(inside), [255, 255, 0]);
    let culled = change(&mut offscreen, 0.0, |arm| arm.cube.culling = true);
    let gone = change(&mut offscreen, 0.0, |arm| arm.cube.at[2] = 100.0);
    assert_eq!(culled.colour(inside), gone.colour(inside));
    assert_eq!(culled.hue([20.7, 9.0, 1.0]), [0, 0, 255]);
}

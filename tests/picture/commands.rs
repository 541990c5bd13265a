//! `campus render`, and machines that cannot draw.

use std::process::{Command, Output};

use super::*;

fn render(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = support::command();
    command.arg("render").args(arguments).args(["-o", "out.png"]).current_dir(folder).env_remove("DISPLAY");
    command
}

fn rendered(arguments: &[&str]) -> RgbaImage {
    let folder = TempDir::new().unwrap();
    let output = render(&folder, arguments).output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()));
    image::open(folder.path().join("out.png")).unwrap().into_rgba8()
}

#[track_caller]
fn assert_one_message(output: Output, part: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.lines().count() == 1 && message.contains(part), "{message}");
}

#[test]
fn the_same_command_gives_the_same_picture_from_any_folder() {
    let [first, second] = [(); 2].map(|()| rendered(&["demo", "--size", "480x270"]));
    assert_eq!(first.dimensions(), (480, 270));
    assert!(first == second);
    let colours: std::collections::HashSet<_> = first.pixels().collect();
    assert!(colours.len() > 5000, "{} colours", colours.len());
}

#[test]
fn a_panorama_has_no_seam_where_its_ends_meet() {
    let picture = rendered(&["demo", "--view", "quad", "--panorama", "--size", "1024x512"]);
    let step = |a: u32, b: u32| -> u32 {
        (0..512).map(|y| u32::from(picture.get_pixel(a, y)[1].abs_diff(picture.get_pixel(b, y)[1]))).sum()
    };
    let usual = (1..=8).map(|x| step(x, x - 1) + step(1023 - x, 1024 - x)).sum::<u32>() / 16;
    assert!(step(0, 1023) < 2 * usual, "{} across the seam, and {usual} beside it", step(0, 1023));
}

#[test]
fn a_machine_with_no_adapter_is_told_what_to_install() {
    let folder = TempDir::new().unwrap();
    let mut command = render(&folder, &["demo"]);
    command.env("VK_ICD_FILENAMES", folder.path().join("none.json")).env("WGPU_BACKEND", "vulkan");
    assert_one_message(command.output().unwrap(), "mesa-vulkan-drivers");
    assert!(!folder.path().join("out.png").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_machine_with_no_display_is_told_what_works_without_one() {
    assert_one_message(support::command().env_remove("DISPLAY").output().unwrap(), "campus render");
}

#[test]
fn a_missing_file_is_named_before_the_display_is_missed() {
    assert_one_message(support::command().arg("nowhere.osm").env_remove("DISPLAY").output().unwrap(), "nowhere.osm");
}

#[test]
fn swapped_latitude_and_longitude_are_refused() {
    let folder = TempDir::new().unwrap();
    assert_one_message(render(&folder, &["demo", "--at", "-1.65,51.85"]).output().unwrap(), "latitude comes first");
}

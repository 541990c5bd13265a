//! Settings between runs.

use campus_roam::{
    formats::settings::Settings,
    io::settings::{load_from, save_to},
};

use super::*;

#[test]
fn settings_are_remembered_and_a_hand_written_comment_stays() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/settings.toml");
    assert_eq!(load_from(&path).unwrap(), Settings::default());

    let mut settings = Settings { sensitivity: 0.7, invert: true, ..Settings::default() };
    settings.keys.insert("forward".into(), vec!["KeyI".into(), "ArrowUp".into()]);
    save_to(&path, &settings).unwrap();
    assert_eq!(load_from(&path).unwrap(), settings);

    fs::write(&path, fs::read_to_string(&path).unwrap().replace("0.7", "0.7 # trackpad")).unwrap();
    settings.sensitivity = 1.3;
    settings.keys.clear();
    save_to(&path, &settings).unwrap();
    assert_eq!(load_from(&path).unwrap(), settings);
    assert_mentions(&fs::read_to_string(&path).unwrap(), &["sensitivity = 1.3 # trackpad"]);
}

#[test]
fn a_broken_or_newer_settings_file_is_reported_and_left_alone() {
    for broken in ["version = 1\nui_scale = 40\n", "version = 1\ninvert = \n", "\nversion = 2\n"] {
        let folder = TempDir::new().unwrap();
        let path = put(&folder, "settings.toml", broken);
        assert_mentions(&load_from(&path).unwrap_err().to_string(), &["settings.toml:2:"]);
        assert!(save_to(&path, &Settings::default()).is_err());
        assert_eq!(fs::read_to_string(path).unwrap(), broken);
    }
}

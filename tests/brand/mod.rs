//! A scene's brand, wherever it shows.

mod colours;
mod shown;

use std::{fs, path::Path};

use campus_roam::io::scene::{self, OpenRequest};
use tempfile::TempDir;

/// The frozen scene that has every key of a brand, with some of its text replaced.
pub fn branded(changes: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1/brand")).unwrap().flatten() {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let path = folder.path().join("scene.toml");
    let change = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    fs::write(&path, changes.iter().fold(fs::read_to_string(&path).unwrap(), change)).unwrap();
    folder
}

#[test]
fn a_mistake_in_a_brand_names_its_line() {
    for (old, new, expected) in [
        ("\"https://example.edu/\"", "\"javascript:alert(1)\"", ":11: this link cannot be followed"),
        ("mailto:admissions@example.edu", "file:///etc/hosts", ":12: this link cannot be followed"),
        ("https://example.edu/tour/", "tel:+441234567", ":14: this is not the address of a site"),
        ("logo.png", "own.css", ":7: this logo cannot be read"),
        ("blocks.ttf", "own.css", ":10: this font cannot be read"),
        ("colour =", "color =", "did you mean `colour`?"),
    ] {
        let folder = branded(&[(old, new)]);
        let request = OpenRequest { path: folder.path().to_owned(), ..OpenRequest::default() };
        let message = format!("{:#}", scene::load(&request, &|_, _| {}).unwrap_err());
        assert!(message.contains(expected), "{message}");
    }
}

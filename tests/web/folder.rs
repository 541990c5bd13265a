//! Finding the viewer, and writing among other people's files.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Stdio,
};

use tempfile::TempDir;

use super::{files_in, publish, stand_in_viewer};
use crate::{sharing::stderr, support};

/// It has no names, and so no tour to draw.
fn bare_scene(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let map = r#"<osm version="0.6"><bounds minlat="0" minlon="0" maxlat="0.001" maxlon="0.001"/>
        <node id="1" lat="0.0002" lon="0.0002"/><node id="2" lat="0.0008" lon="0.0008"/>
        <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="footway"/></way></osm>"#;
    fs::write(folder.path().join("map.osm"), map).unwrap();
    let scene = format!("version = 1\nname = {name:?}\nlayers = [{{ file = \"map.osm\" }}]\nlook.planting = false\n");
    fs::write(folder.path().join("scene.toml"), scene).unwrap();
    folder
}

#[test]
fn a_missing_or_foreign_viewer_is_explained_before_anything_is_written() {
    let folder = TempDir::new().unwrap();
    let site = folder.path().join("site");
    for cause in ["there is no web viewer", "not the one for this version"] {
        let output = support::campus(&[&"publish", &"demo", &"-o", &site, &"--viewer", &folder.path()]);
        assert_eq!(output.status.code(), Some(1));
        assert!([cause, "scripts/install"].iter().all(|part| stderr(&output).contains(part)), "{}", stderr(&output));
        ["viewer.lzma", "viewer.js", "unpacker.wasm"]
            .iter()
            .for_each(|name| fs::write(folder.path().join(name), "old").unwrap());
    }
    assert!(!site.exists());
}

#[test]
fn publishing_again_replaces_only_what_was_published() {
    let folder = TempDir::new().unwrap();
    let site = folder.path().join("a/site");
    let first = publish(bare_scene("First").path(), &site);
    assert!(first.status.success(), "{}", stderr(&first));
    let old = files_in(&site);
    assert!(old.contains_key("places.html") && !old.contains_key("tour.html"), "{:?}", old.keys());
    let strangers = [site.join("CNAME"), site.join("campus-12345678.bin"), folder.path().join("a/outside")];
    strangers.iter().for_each(|path| fs::write(path, "").unwrap());
    // Even the list cannot lead out of the folder.
    fs::write(site.join(".campus-site"), [&old[".campus-site"][..], b"00000000 ../outside\n"].concat()).unwrap();

    assert!(publish(bare_scene("Second").path(), &site).status.success());
    let new = files_in(&site);
    assert!(strangers.iter().all(|path| path.exists()));
    assert_eq!(new.len(), old.len() + 2, "the old data is gone: {:?}", new.keys());
    assert!(String::from_utf8_lossy(&new["index.html"]).contains("<title>Second</title>"));

    fs::write(site.join("index.html"), "my own page").unwrap();
    let before = files_in(&site);
    let refused = publish(bare_scene("Third").path(), &site);
    assert!(stderr(&refused).contains("index.html was not written by `campus publish`"), "{}", stderr(&refused));
    assert_eq!((refused.status.code(), files_in(&site)), (Some(1), before));
}

#[test]
fn a_site_is_not_written_among_the_files_that_it_must_not_give_away() {
    let scene = bare_scene("Own");
    let refused = publish(scene.path(), scene.path());
    assert!(stderr(&refused).contains("give away"), "{}", stderr(&refused));
    assert_eq!(files_in(scene.path()).len(), 2);
}

#[test]
fn publishing_removes_what_a_killed_run_left_in_the_site() {
    let (site, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (left, link) = (site.path().join(".campus-unfinished-a"), site.path().join(".campus-unfinished-b"));
    fs::create_dir(&left).unwrap();
    let files = [left.join("lock"), left.join("new"), elsewhere.path().join("mine")];
    files.iter().for_each(|path| fs::write(path, "").unwrap());
    std::os::unix::fs::symlink(elsewhere.path(), link).unwrap();
    assert!(publish(bare_scene("Again").path(), site.path()).status.success());
    assert_eq!(files.map(|path| path.exists()), [false, false, true]);
}

#[test]
fn a_preview_serves_the_site_alone_and_only_under_a_local_name() {
    let (scene, viewer) = (bare_scene("Quiet College"), stand_in_viewer());
    let mut command = support::command();
    command.current_dir(&scene).args(["publish", "--serve", ".", "--viewer"]).arg(viewer.path());
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let host = address.trim_start_matches("http://").trim_end_matches('/');
    let ask = |(path, name): (&str, &str)| {
        let (mut stream, mut answer) = (TcpStream::connect(host)?, String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {name}\r\nConnection: close\r\n\r\n")?;
        stream.read_to_string(&mut answer).map(|_| answer)
    };
    let answers =
        [("/?quality=low", host), ("/map.osm", host), ("/../scene.toml", host), ("/", "college.test")].map(ask);
    server.kill().unwrap();
    server.wait().unwrap();
    let [front, refused @ ..] = answers.map(Result::unwrap);
    assert!(
        host.starts_with("127.0.0.1:") && front.contains("text/html") && front.contains("Quiet College"),
        "{front}"
    );
    assert!(refused.iter().all(|answer| answer.starts_with("HTTP/1.1 404")), "{refused:?}");
    assert_eq!(files_in(scene.path()).len(), 2);
}

#[test]
fn a_cover_is_drawn_at_the_high_level_on_any_adapter() {
    let (scene, site, pictures) = (bare_scene("Cover"), TempDir::new().unwrap(), TempDir::new().unwrap());
    assert!(publish(scene.path(), site.path()).status.success());
    let (_, cover) = files_in(site.path()).into_iter().find(|(name, _)| name.starts_with("cover")).unwrap();
    let cover = image::load_from_memory(&cover).unwrap().into_rgb8();
    let (size, file) = (format!("{}x{}", cover.width(), cover.height()), pictures.path().join("view.png"));
    let [from_low, from_high] = ["low", "high"].map(|quality| {
        support::campus(&[&"render", &scene.path(), &"-o", &file, &"--size", &size, &"--quality", &quality]);
        let drawn = image::open(&file).unwrap().into_rgb8();
        cover.iter().zip(drawn.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum::<u64>()
    });
    assert!(from_high < from_low, "it is {from_high} from the high level and {from_low} from the low");
}

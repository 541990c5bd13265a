use std::fs;

use campus_roam::io;
use serde_json::json;

use super::{gltf::Document, obj::HOUSE, png, read};

#[test]
fn a_texture_is_found_however_its_path_went_stale() {
    let picture = png(1, &[[1, 2, 3, 255]]);
    for (reference, file) in [
        ("WALL.PNG", "Wall.png"),
        (".\\Art\\wall.png", "art/Wall.png"),
        ("C:\\Users\\me\\My Documents\\art\\wall.png", "art/wall.png"),
        ("/home/me/wall.png", "wall.png"),
        ("\"art/../wall.png\"", "wall.png"),
        ("http://example.invalid/wall.png", "wall.png"),
        ("wall.png", "Textures/wall.png"),
        ("BRICKWAL.PNG", "BrickWall01.png"),
    ] {
        let library = format!("newmtl brick\nmap_Kd {reference}\n");
        let model = read(&[("a.obj", HOUSE.as_bytes()), ("A.MTL", library.as_bytes()), (file, &picture)]).unwrap();
        assert_eq!((model.textures.len(), &*model.files[2]), (1, file), "{reference}: {:?}", model.warnings);
    }
}

#[test]
fn a_missing_damaged_or_huge_texture_is_a_warning() {
    let mut huge = vec![0; 18];
    (huge[2], huge[16]) = (2, 24);
    huge[12..16].fill(0xff);
    let whole = png(2, &[[1; 4], [2; 4]]);
    for (file, bytes, cause) in [
        ("other.png", &*whole, "no such file"),
        ("wall.png", &whole[..45], "not a whole PNG"),
        ("wall.png", &huge, "limit"),
    ] {
        let library = b"newmtl brick\nKd 1 0 0\nmap_Kd wall.png";
        let model = read(&[("a.obj", HOUSE.as_bytes()), ("a.mtl", library), (file, bytes)]).unwrap();
        assert!(
            model.warnings[0].contains("\"wall.png\"") && model.warnings[0].contains(cause),
            "{:?}",
            model.warnings
        );
        assert_eq!((model.materials[0].texture, model.materials[0].colour.y), (None, 0.0));
    }
}

#[test]
fn a_buffer_must_lie_in_the_model_s_folder() {
    let root = tempfile::tempdir().unwrap();
    let (folder, outside) = (root.path().join("model"), root.path().join("secret.bin"));
    fs::create_dir_all(folder.join("data")).unwrap();
    let mut document = Document::triangle();
    [&outside, &folder.join("data/my own.bin")].into_iter().for_each(|path| fs::write(path, &document.binary).unwrap());
    let mut open = |uri: &str| {
        document.json["buffers"] = json!([{ "uri": uri }]);
        fs::write(folder.join("a.gltf"), document.json.to_string()).unwrap();
        io::model::open(&folder.join("a.gltf"))
            .map(|model| model.triangle_count())
            .map_err(|error| format!("{error:#}"))
    };
    assert_eq!(open("data/my%20own.bin"), Ok(1));
    let mut uris =
        vec!["../secret.bin", "data/../../secret.bin", "..%2Fsecret.bin", "..\\secret.bin", outside.to_str().unwrap()];
    #[cfg(unix)]
    for (target, link, uri) in [(&*outside, "link.bin", "link.bin"), (root.path(), "up", "up/secret.bin")] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
        uris.push(uri);
    }
    for uri in uris {
        assert!(open(uri).unwrap_err().contains("outside the model's folder"), "{uri}");
    }
}

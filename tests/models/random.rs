//! Damaged files give a sound model or an error that names the file.

use campus_roam::{
    formats::{glb, model::Animator},
    geometry::subdivision::subdivide,
};
use glam::Affine3A;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use serde_json::{Value, json};

use super::{
    assert_sound,
    gltf::Document,
    obj::{BRICK, HOUSE},
    read,
    three_ds::village,
};
use crate::support::seeded;

fn try_out(files: &[(&str, &[u8])]) {
    match read(files) {
        Err(error) => assert!(format!("{error:#}").starts_with(files[0].0), "{error:#}"),
        Ok(mut model) => {
            assert_sound(&model);
            assert_sound(&subdivide(&model).unwrap());
            glb::write(&model).unwrap();
            Animator::new(&model).advance(&mut model, 0.7, Affine3A::IDENTITY);
            model.stats();
        }
    }
}

fn changed(bytes: &[u8], changes: &[(Index, u8)]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
    bytes
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(list) => list.iter_mut().flat_map(leaves).collect(),
        Value::Object(members) => members.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_3ds_file(changes in vec(any::<(Index, u8)>(), 1..4)) {
        try_out(&[("a.3ds", &changed(&village(), &changes))]);
    }

    #[test]
    fn a_3ds_file_that_is_cut_off_is_refused(end in 0..village().len()) {
        prop_assert!(read(&[("a.3ds", &village()[..end])]).is_err());
    }

    #[test]
    fn a_damaged_obj_file(changes in vec((any::<Index>(), select(&b"0159-/.,e \n\r\\#vfl\xff"[..])), 1..4)) {
        try_out(&[("a.obj", &changed(HOUSE.as_bytes(), &changes)), ("a.mtl", &changed(BRICK.as_bytes(), &changes))]);
    }

    #[test]
    fn a_damaged_gltf_file(
        values in vec((any::<Index>(), prop_oneof![
            4 => (0..12).prop_map(Value::from),
            1 => select(vec![json!(u64::MAX), json!(1e39), json!(-1), json!(5120), json!("MAT4"), json!("SCALAR")]),
        ]), 1..3),
        changes in vec(any::<(Index, u8)>(), 0..4),
    ) {
        let mut document = Document::puppet();
        values.into_iter().for_each(|(at, value)| **at.get_mut(&mut leaves(&mut document.json)) = value);
        document.binary = changed(&document.binary, &changes);
        try_out(&[("a.gltf", document.text().as_bytes())]);
    }
}

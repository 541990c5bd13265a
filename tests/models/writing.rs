use std::sync::Arc;

use campus_roam::{
    formats::{
        glb,
        model::{Material, Model, Node, NodeRole},
    },
    geometry::subdivision::subdivide,
};
use glam::{Affine3A, Mat3A, Vec3, Vec4};
use proptest::prelude::*;

use super::{
    assert_bounds, assert_sound,
    gltf::{Document, played},
    obj, read, rewritten,
    subdivision::TETRAHEDRON,
    three_ds::village,
    triangles,
};
use crate::support::{seeded, validation};

/// Two shapes in a switch that shows the second, sheared and in another material.
fn switched() -> Model {
    let mut model = obj(TETRAHEDRON);
    model.materials.push(Material { colour: Vec4::X + Vec4::W, unlit: true, ..Material::default() });
    let shape = Node { parent: Some(0), mesh: Some(0), ..Node::default() };
    let place = Affine3A::from_scale(Vec3::new(3.0, 1.0, 1.0)) * Affine3A::from_rotation_z(0.5);
    let switch = Node { role: NodeRole::Switch(Some(1)), ..Node::default() };
    model.nodes = vec![switch, shape.clone(), Node { material: Some(1), place, ..shape }];
    model
}

#[test]
fn a_rewritten_model_looks_and_moves_the_same() {
    let (model, again) = (Document::puppet().model(), rewritten(&Document::puppet().model()));
    assert_sound(&again);
    assert!([0, 1].iter().all(|&clip| played(&again, clip, 1.0) == played(&model, clip, 1.0)));
    let look = |model: &Model| {
        let (mesh, material, texture) = (&model.meshes[0], &model.materials[0], &model.textures[0]);
        let uvs = Vec::from_iter(mesh.uvs.iter().map(|&uv| material.uv_transform.transform_point2(uv)));
        (uvs, mesh.colours.clone(), material.colour, material.opacity, texture.file.clone(), texture.clamped)
    };
    assert_eq!(look(&again), look(&model));
    assert_eq!((again.viewpoints, &again.nodes[0].id), (model.viewpoints, &model.nodes[0].id));
    assert!(again.lights[0].attenuation.abs_diff_eq(model.lights[0].attenuation, 1e-4));
}

#[test]
fn only_what_shows_is_written() {
    let again = rewritten(&switched());
    assert_eq!((again.triangle_count(), again.meshes[0].parts[0].material, again.materials[1].unlit), (4, 1, true));
    assert_eq!(rewritten(&Model::default()).triangle_count(), 0);
}

#[test]
fn a_grafted_model_keeps_its_skin_and_is_stored_once() {
    let (mut host, puppet) = (obj(TETRAHEDRON), Document::puppet().model());
    for x in [10.0, 20.0] {
        let holder = host.graft(&puppet, Some(0), Affine3A::from_translation(Vec3::X * x));
        assert_eq!(host.nodes[holder].parent, Some(0));
    }
    assert_sound(&host);
    assert_bounds(&rewritten(&host), [[-1.0; 3], [21.0, 1.0, 1.0]], 0.0);
    assert_eq!([host.meshes.len(), host.materials.len(), host.textures.len(), host.viewpoints.len()], [2, 2, 1, 0]);
    let texture = host.materials[host.meshes[1].parts[0].material].texture.unwrap();
    assert!(Arc::ptr_eq(&host.textures[texture], &puppet.textures[0]));
}

#[test]
#[ignore = "needs GLTF_VALIDATOR"]
fn what_is_written_is_valid() {
    let (puppet, village) = (Document::puppet().model(), read(&[("a.3ds", &village())]).unwrap());
    for model in [subdivide(&puppet).unwrap(), puppet, village, obj(super::obj::HOUSE), switched(), Model::default()] {
        assert_eq!(validation(&glb::write(&model).unwrap()), Vec::<serde_json::Value>::new());
    }
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn any_place_is_kept_even_if_it_shears_mirrors_or_flattens(numbers in prop::array::uniform9(-2_i8..3)) {
        let mut model = obj(TETRAHEDRON);
        model.nodes[0].place.matrix3 = Mat3A::from_cols_array(&numbers.map(f32::from));
        let again = triangles(&rewritten(&model));
        for (old, new) in triangles(&model).iter().zip(&again) {
            prop_assert!(old.iter().all(|old| new.iter().any(|new| old.abs_diff_eq(*new, 1e-4))), "{old:?} {new:?}");
        }
    }
}

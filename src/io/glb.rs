//! A scene as a GLB model, for other tools.

use anyhow::Result;

use super::scene::Scene;
use crate::{
    campus::{sun, tours},
    formats::glb,
    geometry::export::{self, Dressing},
};

pub fn write(scene: &Scene) -> Result<Vec<u8>> {
    let Scene { campus, file, .. } = scene;
    let photos = file.facade_photos.iter().map(|(id, name)| Ok((id.as_str(), scene.picture(name)?)));
    let dressing = Dressing {
        fixtures: &file.props,
        photos: photos.collect::<Result<_>>()?,
        drape: scene.drape.as_ref().map(|drape| (campus.frame.rect(drape.bounds), &drape.image)),
    };
    let start = || file.start.as_ref().map_or_else(|| tours::start(campus), |view| tours::pose_of(campus, view));
    let (model, start) = rayon::join(|| export::model(campus, &dressing), start);
    let (mut model, sun) = (model?, sun::direction(campus.frame.origin, scene.time(None)?.timestamp()));
    model.nodes.extend(export::view(campus, start, sun));
    glb::write(&model)
}

//! A scene as a GLB model, for other tools.

use anyhow::Result;

use super::scene::Scene;
use crate::{
    campus::{sun, tours},
    formats::{glb, model::Model},
    geometry::export::{self, SceneExtras},
};

/// The campus as it is edited, with no camera or lights.
pub(crate) fn model(scene: &Scene) -> Result<Model> {
    let Scene { campus, file, .. } = scene;
    let wearing = file.photographed().filter_map(|id| Some((id.as_str(), campus.index_of(id)?)));
    let photos = wearing.map(|(id, building)| Ok((id, scene.facade_photos(building)?)));
    let scene_extras = SceneExtras {
        season: Some(scene.season(&scene.time(None)?)),
        fixtures: &file.props,
        photos: photos.collect::<Result<_>>()?,
        drape: scene.drape.as_ref().map(|drape| (campus.frame.rect(drape.bounds), &drape.image)),
    };
    Ok(export::model(campus, &scene_extras))
}

pub fn write(scene: &Scene) -> Result<Vec<u8>> {
    if let Some(exhibit) = scene.exhibit() {
        return glb::write(exhibit);
    }
    let Scene { campus, file, .. } = scene;
    let start = || file.start.as_ref().map_or_else(|| tours::start(campus), |view| tours::pose_of(campus, view));
    let (model, start) = rayon::join(|| model(scene), start);
    let (mut model, sun) = (model?, sun::direction(campus.frame.origin, scene.time(None)?.timestamp()));
    export::add_view(&mut model, campus, start, sun);
    glb::write(&model)
}

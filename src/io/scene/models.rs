//! The models that a scene and its plans name, and the files that those refer to.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use rayon::prelude::*;

use super::{
    Scene, confinement,
    storage::{self, SceneStorage},
};
use crate::{
    campus::{LodModel, ModelLibrary, landmarks},
    formats::{
        model::{self, Folder, Model},
        names,
        plan::Plan,
    },
    io::{
        self,
        boundary::{self, Boundary},
    },
};

/// Reads those of `names` that are not among the `model_library` yet.
pub(crate) fn add(model_library: &mut ModelLibrary, storage: &SceneStorage, mut names: Vec<String>) -> Result<()> {
    names.sort();
    names.dedup();
    names.retain(|name| !model_library.contains_key(name));
    let models: Vec<Result<Model>> = names.par_iter().map(|name| read(storage, name)).collect();
    for (name, model) in names.into_iter().zip(models) {
        model_library.insert(name, Arc::new(LodModel::new(Arc::new(model?))));
    }
    Ok(())
}

/// Reads a plan's models, and fails if one cannot stand as the plan has it.
pub(crate) fn add_planned(model_library: &mut ModelLibrary, storage: &SceneStorage, plan: &Plan) -> Result<()> {
    add(model_library, storage, plan.landmarks().map(|landmark| landmark.model.clone()).collect())?;
    plan.landmarks().try_for_each(|landmark| landmarks::size(landmark, model_library).map(drop))
}

fn read(storage: &SceneStorage, name: &str) -> Result<Model> {
    storage
        .path(name)
        .map_or_else(|| model::read(name, storage), |path| io::model::open_within(&path, storage.boundary(name)))
}

impl Folder for SceneStorage {
    fn fonts(&self, letters: &str) -> Vec<io::fonts::Font> {
        io::fonts::covering(letters)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(SceneStorage::read(self, name)?.into_owned())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        SceneStorage::list(self, folder)
    }
}

/// A name for a model from elsewhere. It may bring other files, so its folder is one that holds nothing of `storage`'s
/// and none of the `others`.
pub(crate) fn free_name<'a>(
    path: &Path,
    storage: &SceneStorage,
    others: impl Iterator<Item = &'a String> + Clone,
) -> String {
    let own = storage::free_name(path, |_| false);
    let plain = format!("models/{}", landmarks::stem(&own));
    let is_used = |folder: &str| {
        let start = format!("{}/", folder.to_lowercase());
        others.clone().any(|name| storage::portable(name).to_lowercase().starts_with(&start))
            || !storage.list(folder).is_empty()
    };
    format!("{}/{own}", names::unique(&plain, |number| format!("{plain}-{number}"), is_used))
}

impl Scene {
    /// A model that the scene file names.
    pub fn model(&self, name: &str) -> Option<&Arc<Model>> {
        Some(&self.campus.model_library.get(name)?.source)
    }

    /// The model of a viewer scene.
    pub fn exhibit(&self) -> Option<&Arc<Model>> {
        self.model(&self.file.viewer.as_ref()?.model)
    }

    /// Gives the model from `path` a name by which the plan can use it. Saving then copies it into the scene.
    pub fn lend_model(&mut self, path: &Path, lod_model: LodModel) -> Result<String> {
        let (near, files) =
            (Boundary::around(path), lod_model.source.files.iter().map(|file| path.with_file_name(file)));
        let far = files.filter(|file| !near.contains(file)).map(|file| boundary::real(&file));
        confinement::refuse_far_files(&Vec::from_iter(far))?;
        let name = free_name(path, &self.storage, self.storage.lent.keys());
        self.storage.lent.insert(name.clone(), std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        Arc::make_mut(&mut self.campus.model_library).insert(name.clone(), Arc::new(lod_model));
        Ok(name)
    }

    pub(super) fn read_models_of(&mut self, plan: &Plan) -> Result<()> {
        add_planned(Arc::make_mut(&mut self.campus.model_library), &self.storage, plan)
    }

    /// The files on the disk that make up the model `name`, by the names that they take if it is called `new`.
    /// One from above the model's folder comes to lie beside it, where it is also looked for.
    pub(crate) fn model_files(&self, name: &str, new: &str) -> Result<BTreeMap<String, PathBuf>> {
        let Some(path) = self.storage.path(name) else { return Ok(BTreeMap::new()) };
        let model = self.model(name).cloned().map_or_else(|| read(&self.storage, name).map(Arc::new), Ok)?;
        let new = storage::portable(new);
        let (folder, boundary) = (names::split(&new).0, self.storage.boundary(name));
        let others = model.files.iter().skip(1).map(|file| {
            let beside = file.rsplit("../").next().unwrap_or(file);
            // A model that has been copied since it was read no longer has the folders above it.
            let places = [file, beside].map(|name| path.with_file_name(name)).into_iter().filter(|path| path.exists());
            let found = places.min_by_key(|path| !boundary.contains(path));
            (format!("{folder}{beside}"), found.unwrap_or_else(|| path.with_file_name(file)))
        });
        Ok(others.chain([(new.clone(), path.clone())]).collect())
    }

    /// The models of the open plan and of every plan that can be read.
    pub(super) fn planned_models(&self) -> Vec<String> {
        let saved: Vec<Plan> = self.storage.readable_plans().map(|(_, plan)| plan).collect();
        saved
            .iter()
            .chain([&*self.campus.plan])
            .flat_map(Plan::landmarks)
            .map(|landmark| landmark.model.clone())
            .collect()
    }
}

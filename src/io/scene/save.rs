//! Saving edits to the folder that a scene came from.

use std::{collections::HashMap, path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};

use super::{
    Scene, source,
    storage::{self, SceneRoot},
};
use crate::{
    formats::{
        plan,
        scene::{self, SceneFile},
        suggest, survey,
    },
    io::{files, staging},
};

impl Scene {
    /// Whether the plan, the corrections, the survey, the tours or the projectors have changed since they were read or saved.
    pub fn unsaved(&self) -> bool {
        *self.campus.plan != self.stored.plan
            || self.table != self.stored.table
            || self.scene_file_is_edited()
            || self.folder().is_some() && !self.storage.surveys.files.is_empty()
    }

    fn scene_file_is_edited(&self) -> bool {
        let (now, saved) = (&self.file, &self.stored.scene);
        (&now.tours, &now.projectors) != (&saved.tours, &saved.projectors)
            || (&now.corrections, &now.wall_photos) != (&saved.corrections, &saved.wall_photos)
    }

    /// Writes the plan, the corrections, the survey, the tours and the projectors to the scene's folder, where they differ from what is there.
    ///
    /// After a failure the edits are still here, and the file that could not be written is as it was.
    pub fn save(&mut self) -> Result<()> {
        staging::sweep(self.own_folder()?);
        self.save_plan()?;
        self.save_table()?;
        self.save_survey()?;
        self.save_scene_file()
    }

    /// Fails if there is none, or if the scene is no longer in it.
    pub(super) fn own_folder(&self) -> Result<&Path> {
        let folder = self.folder().context("this scene has no folder yet; save it as a new one")?;
        ensure!(
            self.storage.has(&self.stored.scene_name),
            "{} is no longer in {}, which may have been renamed, moved or removed. Your edits are still open; \
             put it back and save again, or choose Save as and give the folder's new name. \
             If it has gone for good, Save as keeps the edits in a new folder",
            self.stored.scene_name,
            folder.display()
        );
        Ok(folder)
    }

    /// Whether it had a folder, and is no longer in it.
    pub(super) fn is_lost(&self) -> bool {
        self.folder().is_some() && self.own_folder().is_err()
    }

    /// Fails if the scene would not open again for want of a file that it names.
    pub fn ensure_whole(&self) -> Result<()> {
        let mut missing = self.file.files();
        missing.extend(self.campus.plan.landmarks().map(|landmark| landmark.model.clone()));
        missing.retain(|name| !self.storage.has(name));
        ensure!(
            missing.is_empty(),
            "the scene will not open again until its folder has {}; `campus new FOLDER --refresh` can replace a map",
            suggest::some_of(&missing)
        );
        Ok(())
    }

    /// Goes on in `folder` if the scene's own has gone and this is it under another name, and says whether it does.
    pub(super) fn follow_to(&mut self, folder: &Path) -> bool {
        let is_same =
            || files::read(&folder.join(&self.stored.scene_name)).is_ok_and(|own| own == self.stored.scene_bytes);
        let has_moved = self.is_lost() && is_same();
        if has_moved {
            self.storage.root = SceneRoot::Folder(folder.to_owned());
        }
        has_moved
    }

    /// Copies the lent models that the plan uses into the scene's folder.
    pub(super) fn keep_lent_models(&mut self) -> Result<()> {
        for name in self.campus.plan.clone().landmarks().map(|landmark| &landmark.model) {
            if self.storage.lent.contains_key(name) {
                self.model_files(name, name)?.iter().try_for_each(|(new, path)| self.bring_in(path, new))?;
                self.storage.lent.remove(name);
            }
        }
        Ok(())
    }

    fn bring_in(&self, path: &Path, name: &str) -> Result<()> {
        files::copy(path, &self.storage.path_to_write(name)?)
            .with_context(|| format!("{name} has to be copied into the scene"))
    }

    fn save_plan(&mut self) -> Result<()> {
        let name = storage::plan_file(&self.plan_name);
        let has_gone = self.stored.plan_bytes.is_some() && !self.storage.has(&name);
        if *self.campus.plan == self.stored.plan && !has_gone {
            return Ok(());
        }
        let (path, bytes) = (self.storage.path_to_write(&name)?, self.plan_bytes()?);
        self.keep_lent_models()?;
        replace(&path, self.stored.plan_bytes.as_deref(), &bytes)?;
        let stored = Arc::make_mut(&mut self.stored);
        (stored.plan_bytes, stored.plan) = (Some(bytes), (*self.campus.plan).clone());
        Ok(())
    }

    fn save_table(&mut self) -> Result<()> {
        let Some(name) = self.file.corrections.as_ref().filter(|_| self.table != self.stored.table) else {
            return Ok(());
        };
        replace(&self.storage.path_to_write(name)?, Some(&self.stored.table), &self.table)?;
        Arc::make_mut(&mut self.stored).table = self.table.clone();
        Ok(())
    }

    /// Keeps the result of the surveys that the scene was opened with.
    fn save_survey(&mut self) -> Result<()> {
        let Some(name) = self.file.survey.clone().filter(|_| !self.storage.surveys.files.is_empty()) else {
            return Ok(());
        };
        let (ground, mut file) = (survey::ground_file(&name), self.stored.scene.clone());
        let made = [&name, &ground].into_iter().filter_map(|name| self.storage.made.get_key_value(name));
        let made =
            made.map(|(name, bytes)| Ok((self.storage.path_to_write(name)?, bytes))).collect::<Result<Vec<_>>>()?;
        files::write_all(&Vec::from_iter(made.iter().map(|(path, bytes)| (&**path, &bytes[..]))))?;
        // Ground that the buildings were measured against stays with them.
        let lent =
            Vec::from_iter(self.file.elevation.iter().filter(|name| self.storage.lent.contains_key(*name)).cloned());
        for name in lent {
            self.bring_in(&self.storage.lent[&name], &name)?;
            if let Some(projection) = self.storage.projection(&name)? {
                files::write(
                    &self.storage.path_to_write(&Path::new(&name).with_extension("prj").to_string_lossy())?,
                    &projection,
                )?;
            }
            self.storage.lent.remove(&name);
        }
        (file.survey, file.elevation) = (Some(name), self.file.elevation.clone());
        self.write_scene_file(file)?;
        self.storage.surveys = Default::default();
        Ok(())
    }

    fn save_scene_file(&mut self) -> Result<()> {
        if !self.scene_file_is_edited() {
            return Ok(());
        }
        let (tours, projectors) = (self.file.tours.clone(), self.file.projectors.clone());
        for name in projectors.iter().filter_map(|projector| projector.file.as_ref()) {
            if let Some(path) = self.storage.lent.get(name) {
                self.bring_in(path, name)?;
                self.storage.lent.remove(name);
            }
        }
        let (corrections, wall_photos) = (self.file.corrections.clone(), self.file.wall_photos.clone());
        for (name, bytes) in wall_photos.iter().filter_map(|photo| self.storage.made.get_key_value(&photo.file)) {
            replace(&self.storage.path_to_write(name)?, Some(bytes), bytes)?;
        }
        self.write_scene_file(SceneFile { tours, projectors, corrections, wall_photos, ..self.stored.scene.clone() })
    }

    pub(super) fn write_scene_file(&mut self, file: SceneFile) -> Result<()> {
        let path = self.storage.path_to_write(&self.stored.scene_name)?;
        let name = path.display().to_string();
        let unsaved = || format!("{name} was not saved");
        let bytes = scene::rewrite(&name, &self.stored.scene_bytes, &file).with_context(unsaved)?;
        source::check_files(&file, &scene::read(&name, &bytes)?.1, &self.storage).with_context(unsaved)?;
        replace(&path, Some(&self.stored.scene_bytes), &bytes)?;
        let stored = Arc::make_mut(&mut self.stored);
        (stored.scene_bytes, stored.scene) = (bytes, file);
        Ok(())
    }

    /// The plan's file, with the edits in it.
    pub(super) fn plan_bytes(&self) -> Result<Vec<u8>> {
        let Self { campus, stored, .. } = self;
        let edited = campus.mapped_buildings.iter().filter(|building| campus.plan.buildings.contains_key(&building.id));
        let names: HashMap<&str, &String> =
            edited.filter_map(|building| Some((&*building.id, building.names.name.as_ref()?))).collect();
        let written = stored.plan_bytes.as_deref().unwrap_or(plan::EMPTY.as_bytes());
        let label = self.storage.label(&storage::plan_file(&self.plan_name));
        plan::rewrite(&label, written, &campus.plan, |id| names.get(id).copied().cloned())
    }
}

/// Writes `new`, unless the file now holds something other than `old`. A file that has gone is made again.
fn replace(path: &Path, old: Option<&[u8]>, new: &[u8]) -> Result<()> {
    let kept = "the edits are still open; save again when that is put right, or save as a new scene";
    let found = files::read_if_present(path)?;
    ensure!(
        found.is_none() || found.as_deref() == old,
        "{} has been changed by someone else since it was opened, so it was left as it is. \
         Your edits are still open; start a draft, or save as a new scene, to keep them",
        path.display()
    );
    files::write_with_folder(path, new).map_err(|error| anyhow::anyhow!("{error:#}; {kept}"))
}

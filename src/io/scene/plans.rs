//! A scene's named plans: the one in force, and drafts.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::{Scene, storage};
use crate::{
    formats::{
        names,
        plan::{self, Plan},
        scene::SceneFile,
    },
    io::files,
};

impl Scene {
    /// The plan that the scene file names, which every command uses unless told otherwise.
    pub(crate) fn plan_in_force(&self) -> &str {
        self.file.plan.as_deref().unwrap_or(plan::DEFAULT_NAME)
    }

    pub fn is_draft(&self) -> bool {
        self.plan_name != self.plan_in_force()
    }

    /// The one in force first.
    pub fn plan_names(&self) -> Vec<String> {
        let mut names = self.storage.plans();
        names.extend([self.plan_in_force(), &self.plan_name, plan::DEFAULT_NAME].map(str::to_owned));
        names.sort_by_key(|name| (name != self.plan_in_force(), name.clone()));
        names.dedup();
        names
    }

    /// Applies another plan, as its file has it, in place of this one and of any unsaved edits to it.
    pub fn open_plan(&mut self, name: &str) -> Result<()> {
        names::check_plan_name(name)?;
        let file = storage::plan_file(name);
        let needs_file = name != plan::DEFAULT_NAME || self.storage.has(&file);
        let bytes = needs_file.then(|| self.storage.read(&file)).transpose()?.map(|bytes| bytes.into_owned());
        let plan = bytes.as_ref().map(|bytes| plan::read(&self.storage.label(&file), bytes)).transpose()?;
        let plan = plan.unwrap_or_default();
        self.read_models_of(&plan)?;
        self.campus.apply(plan);
        self.continue_in(name, bytes);
        Ok(())
    }

    /// Saves the campus as it now is under a new name, where later edits go too. The old plan's file stays as it is.
    pub fn start_draft(&mut self, name: &str) -> Result<()> {
        names::check_plan_name(name)?;
        self.own_folder()?;
        // Some file systems take names that differ only in case for the same.
        let is_taken = self.plan_names().iter().any(|other| other.to_lowercase() == name.to_lowercase());
        ensure!(!is_taken, "there is already a plan called `{name}`; choose another name");
        let (path, bytes) = (self.storage.path_to_write(&storage::plan_file(name))?, self.plan_bytes()?);
        self.keep_lent_models()?;
        files::write_with_folder(&path, &bytes)?;
        self.continue_in(name, Some(bytes));
        Ok(())
    }

    /// Saves the open plan, and names it in the scene file.
    pub fn put_in_force(&mut self) -> Result<()> {
        self.save()?;
        let plan = Some(self.plan_name.clone());
        self.write_scene_file(SceneFile { plan: plan.clone(), ..self.stored.scene.clone() })?;
        self.file.plan = plan;
        Ok(())
    }

    fn continue_in(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        let stored = Arc::make_mut(&mut self.stored);
        (stored.plan_bytes, stored.plan) = (bytes, Plan::clone(&self.campus.plan));
        name.clone_into(&mut self.plan_name);
    }
}

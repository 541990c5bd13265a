//! A scene may come from anyone, and may name any file on this computer. It is shown whole, but nothing from outside
//! its folder goes into an output unless the user has chosen that file.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};

use super::{Scene, maps, storage};
use crate::io::{
    boundary::{self, Boundary},
    files,
};

/// A file on the disk that a scene uses.
struct UsedFile {
    path: PathBuf,
    is_outside: bool,
}

impl Scene {
    /// The files on the disk that the scene is made of, which no output may replace.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.used_files(self.storage.plans(), self.open_plan_models()).into_iter().map(|file| file.path).collect()
    }

    /// Where the files really are that the scene, with its open plan, takes from outside its folder.
    pub fn outside_files(&self) -> Vec<PathBuf> {
        outside(self.used_files(vec![self.plan_name.clone()], self.open_plan_models()))
    }

    /// The same with every plan, as a copy of the scene would have them.
    pub(crate) fn outside_files_of_copy(&self) -> Vec<PathBuf> {
        outside(self.used_files(self.storage.plans(), self.planned_models()))
    }

    /// Refuses to make anything of a scene that has [`Self::outside_files`].
    pub fn ensure_confined(&self) -> Result<()> {
        self.refuse(&self.outside_files())?;
        let Some(path) = self.miniature().filter(|path| path.exists()) else { return Ok(()) };
        let miniature = super::load(&super::OpenRequest { path, ..Default::default() }, &|_, _| {})?;
        miniature.refuse(&miniature.outside_files())
    }

    /// Fails if something made of this scene and written to `output` would give a file away, or replace one that the
    /// user does not mean to.
    pub(crate) fn check_output(&self, output: &Path) -> Result<()> {
        let (name, target) = (output.display(), boundary::real(output));
        ensure!(
            !target.exists() || self.inputs().iter().all(|input| boundary::real(input) != target),
            "{name} is one of the files that this scene is read from; write to another name"
        );
        ensure!(
            self.folder().is_none_or(|folder| !Boundary::of(folder).is_left_by_link(output)),
            "{name} leads outside the scene's folder through a link, to {}; if that is meant, give that name",
            target.display()
        );
        self.ensure_confined()
    }

    pub(super) fn refuse(&self, outside: &[PathBuf]) -> Result<()> {
        let Some(folder) = self.folder() else { return refuse_far_files(outside) };
        let scene = if self.stored.scene_name == storage::SCENE_FILE { folder } else { &self.request().path };
        ensure!(
            outside.is_empty(),
            "the scene uses files from outside its folder, so nothing was written:{}\n\
             If they may be passed on, copy them into the folder and name them there, \
             or make a scene that holds them with `campus new NEW --gather \"{}\"`",
            listed(outside),
            scene.display()
        );
        Ok(())
    }

    fn open_plan_models(&self) -> Vec<String> {
        self.campus.plan.landmarks().map(|landmark| landmark.model.clone()).collect()
    }

    fn used_files(&self, plans: Vec<String>, planned_models: Vec<String>) -> Vec<UsedFile> {
        let models: BTreeSet<String> = self.file.models().into_iter().chain(planned_models).collect();
        let mut names = BTreeSet::from_iter(self.file.files());
        names.extend(plans.iter().map(|plan| storage::plan_file(plan)).chain(models.iter().cloned()));
        names.extend(self.place_photos());
        names.extend(self.folder().map(|_| self.stored.scene_name.clone()));
        names.extend(self.file.ar.as_ref().and_then(|ar| ar.campus.clone()));
        let mut used = Vec::new();
        for name in &names {
            let Some(path) = self.storage.path(name).filter(|path| path.exists()) else { continue };
            let mut paths =
                Vec::from_iter(self.file.elevation.contains(name).then(|| files::projection_of(&path)).flatten());
            if self.file.layers.iter().any(|layer| layer.file == *name) {
                paths.extend(maps::companions(&path).into_iter().map(|(_, path)| path));
            }
            if models.contains(name) {
                paths.extend(self.model_files(name, name).unwrap_or_default().into_values());
            }
            let boundary = self.storage.boundary(name);
            used.extend(
                paths.into_iter().chain([path]).map(|path| UsedFile { is_outside: !boundary.contains(&path), path }),
            );
        }
        used
    }
}

fn outside(files: Vec<UsedFile>) -> Vec<PathBuf> {
    let real = files.iter().filter(|file| file.is_outside).map(|file| boundary::real(&file.path));
    BTreeSet::from_iter(real).into_iter().collect()
}

/// The refusal for a file that the user has chosen, and that refers to others far from itself.
pub(super) fn refuse_far_files(outside: &[PathBuf]) -> Result<()> {
    ensure!(
        outside.is_empty(),
        "the file uses others from outside its own folder and the ones next to that:{}\n\
         If they may be passed on, copy them into its folder, in place of any links",
        listed(outside)
    );
    Ok(())
}

fn listed(files: &[PathBuf]) -> String {
    files.iter().map(|file| format!("\n  {}", file.display())).collect()
}

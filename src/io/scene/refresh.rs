//! Replacing a scene's map while its corrections and plans stay.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{
    Progress, Scene, load, maps,
    source::{self, SceneSource},
    storage::SceneRoot,
};
use crate::{
    formats::{
        geodesy::GeoBounds,
        scene::{self, SceneFile},
    },
    io::files,
};

/// A scene folder whose scene file has been read, and whose map has not: that may be what is broken.
pub(crate) struct MapRefresh(SceneSource);

/// A file that takes the place of one of a scene's own.
pub(crate) struct Replacement {
    /// As the scene file has it.
    pub(crate) name: String,
    pub(crate) with: PathBuf,
}

impl MapRefresh {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        let source = source::find(folder)?;
        ensure!(
            matches!(source.storage.root, SceneRoot::Folder(_)),
            "{} is not a scene folder, so it cannot be refreshed",
            folder.display()
        );
        Ok(Self(source))
    }

    pub(crate) fn file(&self) -> &SceneFile {
        &self.0.file
    }

    /// Changes made here are written with the new files.
    pub(crate) fn file_mut(&mut self) -> &mut SceneFile {
        &mut self.0.file
    }

    /// Fails unless `name` is in the scene's own folder, where a refresh may replace it.
    pub(crate) fn check_replaceable(&self, name: &str) -> Result<()> {
        let file = self.file();
        let used = file.layers.iter().map(|layer| &layer.file).chain(&file.elevation).any(|used| used == name);
        ensure!(
            used,
            self.0.mistake(
                &[&"download"],
                &format!("`{name}` is not one of the scene's layers or elevation files"),
                "name one that is, or remove this"
            )
        );
        self.0.storage.path_to_write(name).map(drop)
    }

    /// Changes nothing unless the scene opens with the new files and `bounds`.
    pub(crate) fn apply(
        self,
        replacements: &[Replacement],
        bounds: Option<GeoBounds>,
        progress: Progress,
    ) -> Result<Scene> {
        replacements.iter().try_for_each(|replacement| self.check_replaceable(&replacement.name))?;
        let mut source = self.0;
        let own = source.storage.clone();

        source.storage.lent.extend(replacements.iter().map(|new| (new.name.clone(), new.with.clone())));
        source.file.bounds = bounds.or(source.file.bounds);
        let mut scene = load::scene(source, None, progress)?;

        let (mut writes, mut stale) = (Vec::new(), Vec::new());
        for Replacement { name, with } in replacements {
            writes.push((own.path_to_write(name)?, maps::read_file(with)?));
            let (old, new) = (maps::companions(&own.path_to_write(name)?), maps::companions(with));
            for (ending, path) in &new {
                let name = Path::new(name).with_extension(ending);
                writes.push((own.path_to_write(&name.to_string_lossy())?, maps::read_file(path)?));
            }
            // An old `.prj` or `.cpg` would misread a new file that has none.
            stale.extend(old.into_iter().filter(|(own, _)| new.iter().all(|(ending, _)| ending != own)).map(|it| it.1));
        }
        let stored = std::sync::Arc::make_mut(&mut scene.stored);
        if scene.file != stored.scene {
            let path = own.path_to_write(&stored.scene_name)?;
            ensure!(
                files::read(&path)? == stored.scene_bytes,
                "{} changed during the refresh; run it again",
                path.display()
            );
            stored.scene_bytes = scene::rewrite(&path.display().to_string(), &stored.scene_bytes, &scene.file)?;
            stored.scene = scene.file.clone();
            writes.push((path, stored.scene_bytes.clone()));
        }
        files::write_all(&writes.iter().map(|(path, bytes)| (&**path, &**bytes)).collect::<Vec<_>>())?;
        stale.iter().try_for_each(|path| std::fs::remove_file(path).map_err(|error| files::unwritable(path, error)))?;
        scene.storage = own;
        Ok(scene)
    }
}

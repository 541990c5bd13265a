//! The scene that a command works on.

use std::path::PathBuf;

use crate::{
    formats::language::Language,
    io::scene::{self, OpenRequest, Scene, SurveyFiles},
};

/// The arguments that name a scene and say how to open it.
#[derive(clap::Args, Clone, Debug)]
pub(crate) struct Input {
    /// A scene folder or its scene.toml, a map, a model, or a built-in scene such as `demo`
    pub(crate) path: PathBuf,
    #[command(flatten)]
    pub(crate) options: InputOptions,
}

/// The options that replace a scene's elevation, survey or plan.
#[derive(clap::Args, Clone, Debug)]
pub(crate) struct InputOptions {
    /// Elevation for a map; repeat it for several tiles
    #[arg(long, value_name = "FILE")]
    pub(crate) dem: Vec<PathBuf>,
    #[command(flatten)]
    survey: SurveyOptions,
    /// Use this plan in place of the one in force
    #[arg(long, value_name = "NAME")]
    pub(crate) plan: Option<String>,
}

/// The options that name a survey.
#[derive(clap::Args, Clone, Debug)]
pub(crate) struct SurveyOptions {
    /// A point cloud, a surface model or a city model to measure the map from; repeat it for several tiles
    #[arg(long, value_name = "FILE")]
    survey: Vec<PathBuf>,
    /// The coordinate system of a survey that names none
    #[arg(long, value_name = "EPSG:N")]
    survey_crs: Option<String>,
}

impl SurveyOptions {
    pub(crate) fn files(&self) -> SurveyFiles {
        SurveyFiles { files: self.survey.clone(), crs: self.survey_crs.clone(), or_alone: false }
    }
}

/// The option that chooses the language of a command's results.
#[derive(clap::Args, Clone, Debug)]
pub(crate) struct LanguageOption {
    /// Of names, directions and captions: en, zh, es, fr, de, ar, or one that the scene adds
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
}

impl LanguageOption {
    /// None if the option is not given.
    pub(crate) fn of(&self, scene: &Scene) -> anyhow::Result<Option<Language>> {
        self.language.as_deref().map(|code| scene.languages.named(code)).transpose()
    }
}

impl InputOptions {
    pub(crate) fn request(&self, path: PathBuf) -> OpenRequest {
        OpenRequest { path, dem: self.dem.clone(), survey: self.survey.files(), plan: self.plan.clone() }
    }
}

impl Input {
    /// For a command that needs a map.
    pub(crate) fn load(&self) -> anyhow::Result<Scene> {
        let scene = self.load_any()?;
        anyhow::ensure!(!scene.file.layers.is_empty(), "{} has no map, which this command needs", self.path.display());
        Ok(scene)
    }

    pub(crate) fn load_any(&self) -> anyhow::Result<Scene> {
        let scene = scene::load(&self.options.request(self.path.clone()), &super::stages::reporter(false))?;
        warn(&scene);
        Ok(scene)
    }
}

/// For a command whose output would otherwise lack something with no sign of it.
pub(crate) fn mention_skipped(scene: &Scene) {
    if let [first, others @ ..] = &scene.campus.report.skipped[..] {
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        eprintln!("Skipped {}{more}; `campus info` says why", first.id);
    }
}

pub(crate) fn warn(scene: &Scene) {
    for warning in &scene.campus.report.warnings {
        eprintln!("warning: {warning}");
    }
}

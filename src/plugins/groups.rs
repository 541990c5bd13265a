//! The plugins, grouped by what they need of the machine.

use bevy::{app::PluginGroupBuilder, prelude::*};

use super::{
    banners::BannersPlugin,
    buildings::BuildingsPlugin,
    collision::CollisionPlugin,
    consequences::ConsequencesPlugin,
    editing::{EditingPlugin, LandmarkImportPlugin},
    files::FilesPlugin,
    free_camera::FreeCameraPlugin,
    guide::GuidePlugin,
    input::InputPlugin,
    joints::JointsPlugin,
    kiosk::KioskPlugin,
    lighting::LightingPlugin,
    loading::LoadingPlugin,
    meshes::MeshesPlugin,
    models::ModelsPlugin,
    navigation::NavigationPlugin,
    picking::PickingPlugin,
    precipitation::PrecipitationPlugin,
    props::PropsPlugin,
    shared::SharedPlugin,
    skybox::SkyboxPlugin,
    sun_study::SunStudyPlugin,
    terrain::TerrainPlugin,
    tiles::TilesPlugin,
    tour_camera::TourCameraPlugin,
    vegetation::VegetationPlugin,
    view::ViewPlugin,
    visitor::VisitorPlugin,
    web_page::WebPagePlugin,
};

/// The whole game. Any member but [`SharedPlugin`] can be swapped or left out.
pub struct CampusPlugins;

impl PluginGroup for CampusPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>().add_group(VisitPlugins).add_group(FilePlugins).add_group(PicturePlugins)
    }
}

/// All of a visit that needs no window, graphics device or files.
pub struct VisitPlugins;

impl PluginGroup for VisitPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(SharedPlugin)
            .add(CollisionPlugin)
            .add(JointsPlugin)
            .add(InputPlugin)
            .add(VisitorPlugin)
            .add(NavigationPlugin)
            .add(GuidePlugin)
            .add(FreeCameraPlugin)
            .add(TourCameraPlugin)
            .add(PickingPlugin)
            .add(EditingPlugin)
            .add(ConsequencesPlugin)
            .add(SunStudyPlugin)
            .add(KioskPlugin)
            .add(WebPagePlugin)
    }
}

/// What opens and saves files. A web page leaves these out, and with them every reader.
pub struct FilePlugins;

impl PluginGroup for FilePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>().add(LoadingPlugin).add(FilesPlugin).add(LandmarkImportPlugin)
    }
}

/// The plugins that draw the open scene. They do nothing in an app that has no graphics device.
pub struct PicturePlugins;

impl PluginGroup for PicturePlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>()
            .add(ViewPlugin)
            .add(TilesPlugin)
            .add(LightingPlugin)
            .add(SkyboxPlugin)
            .add(TerrainPlugin)
            .add(BuildingsPlugin)
            .add(VegetationPlugin)
            .add(PropsPlugin)
            .add(PrecipitationPlugin)
            .add(BannersPlugin)
            .add(MeshesPlugin)
            .add(ModelsPlugin);
        // It may run ffmpeg.
        #[cfg(not(target_family = "wasm"))]
        let group = group.add(super::projector::ProjectorPlugin);
        group
    }
}

//! Correcting a building while its scene is open: its look, what is added to it, and photos of its walls.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::Vec2;
use image::RgbaImage;

use super::Scene;
use crate::{
    campus::{Building, palette, remodel, seed},
    formats::{
        names, photo,
        scene::WallPhoto,
        table::{self, Correction},
    },
    geometry::buildings::{FacadePhoto, wall_near},
    vision,
};

/// Pixels along the longer side of a wall's photo.
const PHOTO_SIDE: f32 = 2048.0;
const PHOTO_QUALITY: u8 = 88;

/// All that correcting changes in a scene, to go back to.
#[derive(Clone)]
pub(crate) struct Corrections {
    name: Option<String>,
    table: Arc<[u8]>,
    rows: Arc<[Correction]>,
    wall_photos: Vec<WallPhoto>,
    buildings: Arc<[Arc<Building>]>,
}

impl PartialEq for Corrections {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.buildings, &other.buildings)
    }
}

impl Corrections {
    pub(crate) fn of(scene: &Scene) -> Self {
        Self {
            name: scene.file.corrections.clone(),
            table: scene.table.clone(),
            rows: scene.corrections.clone(),
            wall_photos: scene.file.wall_photos.clone(),
            buildings: scene.campus.mapped_buildings.clone(),
        }
    }

    pub(crate) fn restore(self, scene: &mut Scene) {
        if self != Self::of(scene) {
            (scene.corrections, scene.file.wall_photos) = (self.rows, self.wall_photos);
            // The table may have been given another name by being copied into a new folder.
            scene.set_table(scene.file.corrections.clone().filter(|_| self.name.is_some()).or(self.name), self.table);
            scene.campus.set_mapped_buildings(self.buildings);
        }
    }
}

impl Scene {
    /// What the table says of a mapped building, which may be nothing.
    pub fn correction(&self, building: usize) -> Correction {
        let id = &self.campus.mapped_buildings[building].id;
        let found = self.corrections.iter().find(|row| row.id == *id).cloned();
        found.unwrap_or_else(|| Correction { id: id.clone(), ..Correction::default() })
    }

    /// Gives a mapped building another look or other additions, in the table too. Saving writes that.
    pub fn correct(&mut self, building: usize, mut correction: Correction) -> Result<()> {
        let (old, campus) = (self.correction(building), &self.campus);
        // What depended on a changed value is chosen afresh, and then written down so that it opens the same.
        let (is_refaced, is_reroofed) = (correction.facade != old.facade, correction.roof != old.roof);
        let is_recovered = is_reroofed || correction.roof_material != old.roof_material;
        correction.colour.take_if(|colour| is_refaced && Some(*colour) == old.colour);
        correction.roof_colour.take_if(|colour| is_recovered && Some(*colour) == old.roof_colour);
        correction.roof_material.take_if(|material| is_reroofed && Some(*material) == old.roof_material);
        correction.roof_height.take_if(|height| is_reroofed && Some(*height) == old.roof_height);
        let corrected =
            remodel::corrected(&campus.mapped_buildings[building], &correction, &campus.frame, &campus.terrain);
        if let Some((main, roof)) = corrected.main_part().and_then(|main| Some((main, main.roof?))) {
            correction.colour = correction.colour.or(is_refaced.then_some(main.colour));
            correction.roof_colour = correction.roof_colour.or(is_recovered.then_some(roof.colour));
            correction.roof_material = correction.roof_material.or(is_reroofed.then_some(roof.material));
            correction.roof_height =
                correction.roof_height.or(is_reroofed.then_some((roof.height * 10.0).round() / 10.0));
        }

        let free = || {
            names::unique("buildings.csv", |number| format!("buildings-{number}.csv"), |name| self.storage.has(name))
        };
        let name = self.file.corrections.clone().unwrap_or_else(free);
        let bytes = table::update(&self.table, &old, &correction).with_context(|| name.clone())?;
        let others = self.corrections.iter().filter(|row| row.id != old.id).cloned();
        self.corrections = others.chain([correction]).collect();
        self.set_table(Some(name), bytes.into());
        let mut buildings = self.campus.mapped_buildings.to_vec();
        buildings[building] = Arc::new(corrected);
        self.campus.set_mapped_buildings(buildings.into());
        Ok(())
    }

    fn set_table(&mut self, name: Option<String>, bytes: Arc<[u8]>) {
        self.file.corrections.iter().for_each(|old| _ = self.storage.made.remove(old));
        // A table that has been saved stays the scene's, even when undoing has emptied it.
        let (name, bytes) = match (name, &self.stored.scene.corrections) {
            (None, Some(saved)) => (Some(saved.clone()), table::EMPTY.as_bytes().into()),
            (name, _) => (name, bytes),
        };
        self.storage.made.extend(name.clone().map(|name| (name, bytes.clone())));
        (self.file.corrections, self.table) = (name, bytes);
    }

    /// Straightens the part of a photo between four corners, and lays it on the wall of a mapped building that is at
    /// `point`. The other walls take its colour. The corners are as [`vision::straightened`] takes them.
    pub fn photograph_wall(
        &mut self,
        building: usize,
        point: Vec2,
        picture: &RgbaImage,
        corners: [Vec2; 4],
    ) -> Result<()> {
        ensure!(vision::is_upright_quad(corners), "the four corners cross; put each on its own corner of the wall");
        let wall_at = |point| wall_near(&self.campus, &self.campus.buildings[building], point);
        let wall = wall_at(point).context("there is no wall there")?;
        let size = (wall.size() / wall.size().max_element() * PHOTO_SIDE).as_uvec2().max(glam::UVec2::splat(16));
        let straight = vision::straightened(picture, corners, size);
        let bytes = photo::jpeg(&straight, PHOTO_QUALITY)?;

        let old = self.correction(building);
        let stem = format!("photos/wall-{:08x}", seed::of_id(&old.id));
        let file = names::numbered(|number| format!("{stem}-{number}.jpg"), |name| self.storage.has(name));
        let mut photos = self.file.wall_photos.clone();
        photos.retain(|photo| {
            photo.building != old.id || wall_at(self.wall_point(building, photo)).as_ref() != Some(&wall)
        });
        let at = self.campus.planned(self.campus.carried(building, point, true));
        photos.push(WallPhoto { building: old.id.clone(), at, file: file.clone() });
        self.correct(building, Correction { colour: Some(palette::wall_in(&straight)), ..old })?;
        self.storage.made.insert(file, bytes.into());
        self.file.wall_photos = photos;
        Ok(())
    }

    /// Takes the photos of single walls off a mapped building.
    pub fn remove_wall_photos(&mut self, building: usize) {
        let mut buildings = self.campus.mapped_buildings.to_vec();
        self.file.wall_photos.retain(|photo| photo.building != buildings[building].id);
        // What draws a building notices only that it is another.
        buildings[building] = Arc::new(Building::clone(&buildings[building]));
        self.campus.set_mapped_buildings(buildings.into());
    }

    fn wall_point(&self, building: usize, photo: &WallPhoto) -> Vec2 {
        self.campus.carried(building, self.campus.frame.local(photo.at), false)
    }

    /// The photos that a building wears.
    pub(crate) fn facade_photos(&self, building: usize) -> Result<Vec<FacadePhoto>> {
        let own = &self.campus.buildings[building];
        let all_over = self.file.facade_photos.get(&own.id).map(|name| (None, name));
        let walls = self.file.wall_photos.iter().filter(|photo| photo.building == own.id);
        let named =
            all_over.into_iter().chain(walls.map(|photo| (Some(self.wall_point(building, photo)), &photo.file)));
        named
            .filter(|_| own.stands())
            .map(|(wall, name)| Ok(FacadePhoto { wall, picture: self.picture(name)? }))
            .collect()
    }
}

//! What a visitor sees of a scene. Nothing else of it reaches a site.

use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::{SiteFile, pictures::QUALITY};
use crate::{
    campus::{Building, Campus, Layer, ModelLibrary, Names, search::SearchIndex, tours},
    formats::{
        language::Languages,
        photo,
        plan::{BuildingEdit, Plan},
        raster::Drape,
        scene::{Brand, Kind, SceneFile, Stop},
    },
    io::{
        files,
        scene::{Artwork, Scene},
    },
};

/// The part of a scene that may be published.
pub struct PublicScene {
    /// Before the plan.
    pub(super) campus: Campus,
    pub(super) plan: Plan,
    pub(super) file: SceneFile,
    pub(super) drape: Option<Arc<Drape>>,
    pub(super) artwork: Arc<Artwork>,
    pub(super) languages: Languages,
    /// The pictures that the campus wears.
    pub(super) pictures: Vec<SiteFile>,
    /// Those that are fetched only when they are looked at, and the recordings.
    pub(super) photos: Vec<SiteFile>,
}

impl PublicScene {
    pub fn of(scene: &Scene) -> Result<Self> {
        ensure!(scene.file.kind == Kind::Campus, "only a campus can be published, and this scene is not one");
        let (campus, plan) = without_what_is_gone(&scene.campus);
        let mut seen = Self {
            campus,
            plan,
            file: settings(scene),
            drape: scene.drape.clone(),
            artwork: scene.artwork.clone(),
            languages: scene.languages.without_comments(),
            pictures: Vec::new(),
            photos: Vec::new(),
        };
        seen.take_pictures(scene)?;
        seen.take_place_photos(scene)?;
        seen.take_models(&scene.campus.model_library);
        Ok(seen)
    }

    /// Gives each a new name too, since its own may tell of the publisher's folders.
    fn take_pictures(&mut self, scene: &Scene) -> Result<()> {
        let mut uses = Vec::new();
        self.file.for_each_file(|key, name| {
            let [first, last] = [key.first(), key.last()].map(|part| part.map(ToString::to_string).unwrap_or_default());
            let side = match &*last {
                "narration" | "music" => None,
                "panorama" => Some(4096),
                _ => Some(1024),
            };
            uses.push(
                (last != "model")
                    .then(|| (name.clone(), side, matches!(&*first, "sky" | "facade_photos" | "wall_photos"))),
            );
        });
        let encode = |(name, side, is_worn): (String, Option<u32>, bool)| {
            let Some(side) = side else {
                return Ok((SiteFile::stamped("sound", "mp3", files::read(&scene.recording(&name)?.path())?), false));
            };
            let bytes = photo::jpeg(&photo::shrunk(scene.picture(&name)?, [side; 2]), QUALITY)?;
            Ok((SiteFile::stamped("photo", "jpg", bytes), is_worn))
        };
        let encoded = uses.into_par_iter().map(|own| own.map(encode).transpose());
        let mut encoded = encoded.collect::<Result<Vec<_>>>()?.into_iter();
        self.file.for_each_file(|_, name| {
            let Some((file, is_worn)) = encoded.next().flatten() else { return };
            name.clone_from(&file.name);
            let list = if is_worn { &mut self.pictures } else { &mut self.photos };
            if list.iter().all(|other| other.name != file.name) {
                list.push(file);
            }
        });
        Ok(())
    }

    /// The same for the photos of cards.
    fn take_place_photos(&mut self, scene: &Scene) -> Result<()> {
        const SIDE: u32 = 800;
        let mut buildings = self.campus.buildings.to_vec();
        let pictured = buildings.iter_mut().filter(|own| own.names.content.photo.is_some());
        let names = pictured.map(|own| &mut Arc::make_mut(own).names);
        let names = names.chain(Arc::make_mut(&mut self.campus.places).iter_mut().map(|place| &mut place.names));
        let planned = self.plan.places.iter_mut().map(|place| &mut place.photo);
        let photos: Vec<_> = names.map(|names| &mut names.content.photo).chain(planned).collect();
        let encode = |own: &mut Option<String>| {
            let Some(name) = own.take().filter(|name| scene.has_photo(name)) else { return Ok(None) };
            let bytes = photo::jpeg(&photo::shrunk(scene.picture(&name)?, [SIDE; 2]), QUALITY)?;
            let file = SiteFile::stamped("photo", "jpg", bytes);
            *own = Some(file.name.clone());
            Ok(Some(file))
        };
        for file in photos.into_par_iter().map(encode).collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            if self.photos.iter().all(|other| other.name != file.name) {
                self.photos.push(file);
            }
        }
        self.campus.buildings = Arc::new(Layer::new(buildings));
        Ok(())
    }

    /// Keeps those that stand somewhere, under numbers in place of their names.
    fn take_models(&mut self, all: &ModelLibrary) {
        let mut kept = ModelLibrary::new();
        let mut keep = |name: &mut String| {
            let Some(lod_model) = all.get(name) else { return };
            let known = kept.iter().find(|(_, own)| *own == lod_model).map(|(number, _)| number.clone());
            *name = known.unwrap_or_else(|| kept.len().to_string());
            kept.insert(name.clone(), lod_model.clone());
        };
        self.file.for_each_file(|_, name| keep(name));
        let planned = self.plan.buildings.values_mut().filter_map(|edit| edit.landmark.as_mut());
        planned.for_each(|landmark| keep(&mut landmark.model));
        let worn = |own| {
            self.campus.buildings.iter().filter_map(|own| own.fitted_model.as_ref()).any(|it| &it.lod_model == own)
        };
        all.iter().filter(|(_, own)| worn(*own)).for_each(|(name, _)| keep(&mut name.clone()));
        self.campus.model_library = Arc::new(kept);
    }
}

/// Lists what is kept, so that a key added to scene files stays out of sites until someone decides otherwise.
fn settings(scene: &Scene) -> SceneFile {
    let (own, campus) = (scene.file.clone(), &scene.campus);
    let mut file = SceneFile {
        version: own.version,
        time_zone: scene.time_zone.iana_name().map(str::to_owned),
        // What the game would otherwise have to choose in the browser.
        start: own.start.or_else(|| Some(tours::view_of(campus, tours::start(campus), true))),
        tours: tours::for_visitors(campus, &own.tours, &scene.languages),
        description: own.description,
        // Its files reach the pages, and not the viewer.
        brand: Brand { logo: None, font: None, stylesheet: None, ..own.brand },
        views: own.views,
        visitor: own.visitor,
        look: own.look,
        sky: own.sky,
        facade_photos: own.facade_photos,
        wall_photos: own.wall_photos,
        props: own.props,
        categories: own.categories,
        ..SceneFile::default()
    };
    let stands = |id: &String| campus.standing().any(|(_, building)| building.id == *id);
    file.facade_photos.retain(|id, _| stands(id));
    file.wall_photos.retain(|photo| stands(&photo.building));
    let index = SearchIndex::new(campus);
    for tour in &mut file.tours {
        tour.stops.retain(|stop| is_published(stop, campus, &index));
        for stop in &mut tour.stops {
            stop.place.take_if(|place| index.resolve(campus, place).is_err());
        }
    }
    file
}

/// A stop at a place that is not there would give away its name.
pub(super) fn is_published(stop: &Stop, campus: &Campus, index: &SearchIndex) -> bool {
    stop.view.is_some() || stop.place.as_ref().is_some_and(|place| index.resolve(campus, place).is_ok())
}

/// The campus as mapped and its plan, with no word of demolished buildings or of edits that have no effect.
fn without_what_is_gone(planned: &Campus) -> (Campus, Plan) {
    let (mut campus, mut plan) = (planned.as_mapped().clone(), (*planned.plan).clone());
    // These are for the report.
    (plan.notes, plan.views) = (None, Vec::new());
    plan.buildings.retain(|id, edit| {
        if edit.demolished {
            *edit = BuildingEdit { demolished: true, ..BuildingEdit::default() };
        }
        (edit.floor_area, edit.beds, edit.parking_spaces) = (None, None, None);
        planned.index_of(id).is_some()
    });
    let mut shown = planned.planned_places().iter().map(|place| !place.names.is_blank());
    plan.places.retain(|_| shown.next() == Some(true));
    let is_gone = |i: usize| !planned.buildings[i].stands();
    let mut buildings = campus.buildings.to_vec();
    for (_, building) in buildings.iter_mut().enumerate().filter(|&(i, _)| is_gone(i)) {
        // A copy of it keeps its shape and its kind.
        let names = Names { kinds: building.names.kinds.clone(), ..Names::default() };
        let is_copied = plan.buildings.values().any(|edit| edit.copy_of.as_ref() == Some(&building.id));
        let fitted_model = building.fitted_model.clone().filter(|_| is_copied);
        *building = Arc::new(Building { names, fitted_model, ..(**building).clone() });
    }
    campus.buildings = Arc::new(Layer::new(buildings));
    for place in Arc::make_mut(&mut campus.places).iter_mut().filter(|place| place.building.is_some_and(is_gone)) {
        place.names = Names::default();
    }
    (campus, plan)
}

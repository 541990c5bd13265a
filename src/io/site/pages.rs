//! The pages that need no 3D: the directory of places, and each tour. Each is in every language that the scene lists.

use anyhow::Result;
use glam::Vec3;
use image::RgbaImage;

use super::{PublicScene, SiteFile, pictures::QUALITY, public::is_published};
use crate::{
    campus::{
        places,
        routes::RouteNetwork,
        search::SearchIndex,
        tours::{self, Itinerary},
    },
    formats::{language::Language, photo},
    io::{
        page::{self, Directory, Panoramas, SiteMap, SitePage},
        scene::Scene,
    },
};

/// What the pages will show, before anything is drawn.
pub(crate) struct SitePages<'a> {
    scene: &'a Scene,
    languages: Vec<Language>,
    /// Each tour that has a page: its index, the name that links know it by, and its itinerary in each language.
    tours: Vec<(usize, String, Vec<Itinerary>)>,
    /// About stops and tours that are left out.
    pub(crate) warnings: Vec<String>,
    /// At most this many are drawn.
    pub(crate) panoramas: usize,
}

impl<'a> SitePages<'a> {
    pub(crate) fn new(scene: &'a Scene) -> Self {
        let campus = &scene.campus;
        let mut pages =
            Self { scene, languages: scene.languages.listed(), tours: Vec::new(), warnings: Vec::new(), panoramas: 0 };
        let (network, index) = (RouteNetwork::new(campus), SearchIndex::new(campus));
        for (number, tour) in tours::for_visitors(campus, &scene.file.tours, &scene.languages).iter().enumerate() {
            let itinerary = |language| Itinerary::in_language(&network, &index, tour, language);
            let mut itineraries: Vec<Itinerary> = pages.languages.iter().map(itinerary).collect();
            // Links count stops as the game does, which has only the published ones.
            for visit in itineraries.iter_mut().flat_map(|own| &mut own.visits) {
                visit.stop = tour.stops[..visit.stop].iter().filter(|stop| is_published(stop, campus, &index)).count();
            }
            let first = &itineraries[0];
            pages.warnings.extend(first.problems.iter().map(|problem| format!("{}: {}", problem.id, problem.reason)));
            match page::panoramas_needed(first) {
                Ok(_) if first.visits.is_empty() => {
                    pages.warnings.push(format!("the tour `{}` has no stop to show, and so no page", tour.name))
                }
                Ok(needed) => {
                    pages.panoramas += needed;
                    pages.tours.push((number, tour.name.to_string(), itineraries));
                }
                Err(error) => pages.warnings.push(format!("the tour `{}` has no page: {error:#}", tour.name)),
            }
        }
        pages
    }

    /// `panorama` gives the equirectangular view from a point, with north in the middle.
    pub(crate) fn files(
        &self,
        public: &PublicScene,
        panorama: &mut dyn FnMut(Vec3) -> Result<RgbaImage>,
    ) -> Result<Vec<SiteFile>> {
        // Its photos have their names on the site.
        let mut campus = public.campus.clone();
        campus.apply(public.plan.clone());
        let directory = Directory::new(&campus, places::categories(&campus, &public.file.categories));
        let map = SiteFile::stamped("map", "jpg", photo::jpeg(&directory.picture(), QUALITY)?);
        let (mut files, mut panoramas) = (Vec::new(), Panoramas::new(panorama));
        for (i, language) in self.languages.iter().enumerate() {
            let tours = self.tours.iter().map(|(number, name, own)| (*number, name.clone(), page::tour_title(&own[i])));
            let site = SiteMap {
                language,
                offered: &self.scene.languages,
                languages: &self.languages,
                tours: tours.collect(),
            };
            let mut add = |page, html: String| files.push(SiteFile { name: site.file(page), bytes: html.into() });
            add(SitePage::Places, directory.html(self.scene, &site, &map.name));
            for (number, _, itineraries) in &self.tours {
                add(
                    SitePage::Tour(*number),
                    page::tour(self.scene, &itineraries[i], Some((&site, *number)), &mut panoramas)?,
                );
            }
        }
        files.insert(0, map);
        Ok(files)
    }
}

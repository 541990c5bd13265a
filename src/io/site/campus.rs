//! A built campus as plain data. The map that it came from, with its tags and its mappers, stays behind.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Affine3A, IVec2};
use serde::{Deserialize, Serialize};

use crate::{
    campus::{
        Area, Barrier, Building, Campus, Frame, Layer, Marking, Place, Prop, Rect, Report, Terrain, Tree, Way,
        fixtures::Block,
        landmarks::{Figure, Sculptures},
    },
    formats::geodesy::LatLon,
};

/// Steps in a metre of the ground's height.
const STEPS: f32 = 1024.0;

#[derive(Serialize, Deserialize)]
pub struct Mapped {
    name: String,
    origin: LatLon,
    extent: Rect,
    ground: Ground,
    buildings: Vec<Arc<Building>>,
    /// The buildings that wear a model, with its name and how it fits.
    figures: Vec<(usize, String, Affine3A)>,
    areas: Vec<Area>,
    ways: Vec<Way>,
    barriers: Vec<Barrier>,
    markings: Vec<Marking>,
    trees: Vec<Tree>,
    props: Vec<Prop>,
    blocks: Vec<Block>,
    places: Vec<Place>,
    credits: Vec<String>,
}

impl From<&Campus> for Mapped {
    fn from(campus: &Campus) -> Self {
        let figures = campus.buildings.iter().enumerate().filter_map(|(i, building)| {
            let Figure { sculpture, fit } = building.figure.as_ref()?;
            Some((i, campus.sculptures.iter().find(|(_, own)| *own == sculpture)?.0.clone(), *fit))
        });
        Self {
            name: campus.name.clone(),
            origin: campus.frame.origin,
            extent: campus.extent,
            ground: Ground::from(&*campus.terrain),
            buildings: campus.buildings.to_vec(),
            figures: figures.collect(),
            areas: campus.areas.to_vec(),
            ways: campus.ways.to_vec(),
            barriers: campus.barriers.to_vec(),
            markings: campus.markings.to_vec(),
            trees: campus.trees.to_vec(),
            props: campus.props.to_vec(),
            blocks: campus.blocks.to_vec(),
            places: campus.places.to_vec(),
            credits: campus.report.credits.clone(),
        }
    }
}

impl Mapped {
    pub fn campus(mut self, sculptures: Sculptures) -> Result<Campus> {
        for (i, name, fit) in self.figures {
            let sculpture = sculptures.get(&name).context("a landmark's model is missing")?.clone();
            Arc::make_mut(&mut self.buildings[i]).figure = Some(Figure { sculpture, fit });
        }
        Ok(Campus {
            sculptures: Arc::new(sculptures),
            frame: Frame::new(self.origin),
            extent: self.extent,
            terrain: Arc::new(self.ground.into()),
            mapped_buildings: self.buildings.as_slice().into(),
            buildings: Arc::new(Layer::new(self.buildings)),
            areas: Arc::new(Layer::new(self.areas)),
            ways: Arc::new(Layer::new(self.ways)),
            barriers: Arc::new(Layer::new(self.barriers)),
            markings: Arc::new(Layer::new(self.markings)),
            trees: Arc::new(Layer::new(self.trees)),
            props: Arc::new(Layer::new(self.props)),
            blocks: Arc::new(Layer::new(self.blocks)),
            places: Arc::new(self.places),
            report: Arc::new(Report { credits: self.credits, ..Report::default() }),
            ..Campus::blank(self.name)
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Ground {
    cell: f32,
    first: IVec2,
    size: IVec2,
    /// How far each height is from the plane of the three before it. Ground is smooth, so these pack well.
    surprises: Vec<i32>,
}

fn expected(heights: &[i32], i: usize, width: usize) -> i32 {
    let back = |by: usize| i.checked_sub(by).map_or(0, |i| heights[i]);
    back(1).wrapping_add(back(width)).wrapping_sub(back(width + 1))
}

impl From<&Terrain> for Ground {
    fn from(&Terrain { cell, first, size, ref heights }: &Terrain) -> Self {
        let heights: Vec<i32> = heights.iter().map(|height| (height * STEPS).round() as i32).collect();
        let surprise = |i: usize| heights[i].wrapping_sub(expected(&heights, i, size.x as usize));
        Self { cell, first, size, surprises: (0..heights.len()).map(surprise).collect() }
    }
}

impl From<Ground> for Terrain {
    fn from(Ground { cell, first, size, surprises: mut heights }: Ground) -> Self {
        for i in 0..heights.len() {
            heights[i] = heights[i].wrapping_add(expected(&heights, i, size.x as usize));
        }
        Self { cell, first, size, heights: heights.into_iter().map(|steps| steps as f32 / STEPS).collect() }
    }
}

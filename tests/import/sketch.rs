//! Small maps, drawn in metres east and south of their centre.

use campus_roam::{
    campus::{
        Building, BuildingPart, Campus, LocalFrame, Rect, Surface,
        import::{self, ImportSources},
        plane::coord,
    },
    formats::{
        geodesy::{GeoBounds, LatLon},
        map::{Feature, MapData, Shape, Tags},
        raster::Drape,
        scene::{Hills, Knoll, SceneFile},
        table::Correction,
    },
};
use geo::{Contains, Coord, LineString};
use glam::Vec2;

const CENTRE: LatLon = LatLon { lat: 52.0, lon: 1.0 };

/// 400 m square, with no invented planting. Features are numbered from `way/1` in the order drawn.
pub struct Sketch {
    pub map: MapData,
    pub scene: SceneFile,
    pub corrections: Vec<Correction>,
    pub drape: Option<Drape>,
}

fn degrees([x, y]: [f64; 2]) -> Coord {
    LocalFrame::new(CENTRE).unproject(Coord { x, y })
}

fn line(points: &[[f64; 2]]) -> LineString {
    points.iter().copied().map(degrees).collect()
}

fn ring([west, north, east, south]: [f64; 4]) -> LineString {
    line(&[[west, north], [east, north], [east, south], [west, south], [west, north]])
}

impl Sketch {
    pub fn new() -> Self {
        let (min, max) = (degrees([-200.0, 200.0]), degrees([200.0, -200.0]));
        let bounds = Some(GeoBounds { west: min.x, south: min.y, east: max.x, north: max.y });
        let mut scene = SceneFile::default();
        scene.look.planting = false;
        Self { map: MapData { bounds, ..MapData::default() }, scene, corrections: Vec::new(), drape: None }
    }

    /// `tags` is such as `building=yes, height=12 m`.
    fn add(mut self, shape: Shape, tags: &str) -> Self {
        let pairs = tags.split(", ").map(|tag| tag.split_once('=').unwrap());
        let tags = Tags(pairs.map(|(key, value)| (key.into(), value.into())).collect());
        self.map.features.push(Feature { id: format!("way/{}", self.map.features.len() + 1), tags, shape });
        self
    }

    pub fn point(self, at: [f64; 2], tags: &str) -> Self {
        self.add(Shape::Point(degrees(at)), tags)
    }

    pub fn line(self, points: &[[f64; 2]], tags: &str) -> Self {
        self.add(Shape::Line(line(points)), tags)
    }

    pub fn cut(self, points: &[[f64; 2]], tags: &str) -> Self {
        self.add(Shape::Cut(vec![line(points)]), tags)
    }

    /// The sides are west, north, east and south.
    pub fn rect(self, sides: [f64; 4], tags: &str) -> Self {
        self.add(Shape::Line(ring(sides)), tags)
    }

    pub fn courtyard(self, outer: [f64; 4], inner: [f64; 4], tags: &str) -> Self {
        self.add(Shape::Area(geo::Polygon::new(ring(outer), vec![ring(inner)]).into()), tags)
    }

    /// A hill 40 m high in the east.
    pub fn on_a_slope(mut self) -> Self {
        let at = LocalFrame::new(CENTRE).lat_lon(Vec2::new(100.0, 0.0));
        let knolls = vec![Knoll { at, radius: 160.0, height: 40.0 }];
        self.scene.hills = Some(Hills { seed: 1, height: 1.0, spacing: 400.0, knolls });
        self
    }

    /// Moves all that has been drawn to another part of the world, where it keeps its size.
    pub fn moved_to(mut self, lat: f64, lon: f64) -> Self {
        let (from, to) = (LocalFrame::new(CENTRE), LocalFrame::new(LatLon { lat, lon }));
        let moved = |at: Coord| to.unproject(coord(from.local(LatLon { lat: at.y, lon: at.x })));
        for feature in &mut self.map.features {
            let Shape::Line(line) = &mut feature.shape else { panic!("only lines are moved") };
            line.0.iter_mut().for_each(|at| *at = moved(*at));
        }
        let [min, max] = [[-200.0, 200.0], [200.0, -200.0]].map(|corner| moved(degrees(corner)));
        self.map.bounds = Some(GeoBounds { west: min.x, south: min.y, east: max.x, north: max.y });
        self
    }

    pub fn planted(mut self) -> Self {
        self.scene.look.planting = true;
        self
    }

    pub fn try_build(self) -> anyhow::Result<Campus> {
        let Self { map, scene, corrections, drape } = self;
        let bounds = import::bounds_of(&map, scene.bounds)?;
        import::build(ImportSources {
            model_library: Default::default(),
            name: "sketch".into(),
            map,
            bounds,
            elevation: &[],
            survey: None,
            drape: drape.as_ref(),
            scene: &scene,
            corrections: &corrections,
        })
    }

    pub fn build(self) -> Campus {
        self.try_build().unwrap()
    }
}

/// A building 30 by 12 m, alone on its map.
pub fn building(tags: &str) -> Building {
    Building::clone(&Sketch::new().rect([0.0, 0.0, 30.0, 12.0], tags).build().buildings[0])
}

/// The walled part that fills a point `height` metres above the building's base.
pub fn solid_at(building: &Building, at: [f32; 2], height: f32) -> Option<&BuildingPart> {
    let mut walled = building.parts.iter().filter(|part| !part.canopy && (part.bottom..part.eaves).contains(&height));
    walled.find(|part| part.outline.contains(&coord(at.into())))
}

pub fn surface_at(campus: &Campus, at: [f32; 2]) -> Option<Surface> {
    let areas = campus.areas.within(Rect::around(at.into(), 0.0));
    areas.filter(|area| area.outline.contains(&coord(at.into()))).map(|area| area.surface).max()
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

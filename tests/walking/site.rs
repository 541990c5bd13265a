//! Small maps drawn in metres, and ways to walk on them.

use std::io::Cursor;

use campus_roam::{
    campus::{
        Campus, LocalFrame, Way,
        import::{self, ImportSources},
        plane::coord,
    },
    formats::{
        geodesy::{GeoBounds, LatLon},
        map::{Feature, MapData, Shape, Tags},
        raster::{self, Elevation},
        scene::SceneFile,
    },
    plugins::collision::{HeadlessWorld, Solid, Walker},
};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Metres from the middle of a site to each side.
pub const HALF: f32 = 150.0;
pub const FRAME_TIME: f32 = 1.0 / 60.0;

#[derive(Default)]
pub struct Site {
    features: Vec<Feature>,
    elevation: Vec<Elevation>,
    pub scene: SceneFile,
}

fn frame() -> LocalFrame {
    LocalFrame::new(LatLon { lat: 50.0, lon: 8.0 })
}

fn bounds([west, north, east, south]: [f32; 4]) -> GeoBounds {
    let [a, b] = [Vec2::new(west, north), Vec2::new(east, south)].map(|corner| frame().lat_lon(corner));
    GeoBounds { west: a.lon, north: a.lat, east: b.lon, south: b.lat }
}

impl Site {
    /// A way, or with one point a node. `tags` reads `key=value name=Two Words`. The first is `way/0`, and so on.
    pub fn with(mut self, tags: &str, points: &[[f32; 2]]) -> Self {
        let mut pairs: Vec<(&str, String)> = Vec::new();
        for word in tags.split(' ') {
            match word.split_once('=') {
                Some((key, value)) => pairs.push((key, value.to_owned())),
                None => pairs.last_mut().unwrap().1 += &format!(" {word}"),
            }
        }
        let tags = Tags(pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect());
        let line: Vec<_> = points.iter().map(|&point| frame().unproject(coord(point.into()))).collect();
        let shape = if line.len() == 1 { Shape::Point(line[0]) } else { Shape::Line(line.into()) };
        self.features.push(Feature { id: format!("way/{}", self.features.len()), tags, shape });
        self
    }

    pub fn with_box(self, tags: &str, [west, north, east, south]: [f32; 4]) -> Self {
        self.with(tags, &[[west, north], [east, north], [east, south], [west, south], [west, north]])
    }

    /// Elevation with samples `cell` metres apart, well past the site.
    pub fn on(self, cell: f32, height: impl Fn(Vec2) -> f32) -> Self {
        self.on_tile([-400.0, -400.0, 400.0, 400.0], cell, height)
    }

    pub fn on_tile(mut self, edges: [f32; 4], cell: f32, height: impl Fn(Vec2) -> f32) -> Self {
        let (corner, span) = (Vec2::new(edges[0], edges[1]), Vec2::new(edges[2] - edges[0], edges[3] - edges[1]));
        let size = (span / cell).round().as_uvec2();
        let at = |i: u32| corner + (Vec2::new((i % size.x) as f32, (i / size.x) as f32) + 0.5) / size.as_vec2() * span;
        let heights: Vec<f32> = (0..size.element_product()).map(|i| height(at(i))).collect();
        let file = raster::write_geotiff(bounds(edges), size.to_array(), &heights).unwrap();
        let window = bounds([-900.0, -900.0, 900.0, 900.0]);
        self.elevation.push(raster::read_elevation("ground.tif", Cursor::new(file), None, window).unwrap());
        self
    }

    pub fn build(mut self) -> Campus {
        self.scene.look.planting = false;
        let bounds = bounds([-HALF, -HALF, HALF, HALF]);
        let map = MapData { bounds: Some(bounds), features: self.features, ..MapData::default() };
        let (elevation, scene) = (&self.elevation, &self.scene);
        import::build(ImportSources {
            survey: None,
            model_library: Default::default(),
            name: "Site".into(),
            map,
            bounds,
            elevation,
            drape: None,
            scene,
            corrections: &[],
        })
        .unwrap()
    }
}

/// The pieces of the feature that was added `number`th, from 0.
pub fn pieces(campus: &Campus, number: usize) -> impl Iterator<Item = &Way> {
    campus.ways.iter().filter(move |way| way.id == format!("way/{number}"))
}

pub struct Stroll {
    pub world: HeadlessWorld,
    pub walker: Walker,
    /// The feet after each step.
    pub trace: Vec<Vec3>,
}

impl Stroll {
    pub fn from(campus: &Campus, start: [f32; 2]) -> Self {
        Self {
            world: HeadlessWorld::new(campus),
            walker: Walker::new(campus.terrain.point(start.into())),
            trace: Vec::new(),
        }
    }

    /// Holds one velocity, and returns where the feet end up.
    pub fn go(&mut self, wish: [f32; 2], seconds: f32, dt: f32) -> Vec3 {
        for _ in 0..(seconds / dt).round() as usize {
            self.walker.step(&mut self.world.collision(), wish.into(), false, dt);
            self.trace.push(self.walker.feet);
        }
        self.walker.feet
    }

    /// Heads straight for `goal`. Fails with what was in the way, if anything was.
    pub fn to(&mut self, goal: impl Into<Vec2>) -> Result<Vec3, Option<Solid>> {
        const STRIDE: f32 = 0.2;
        let (goal, mut obstacle) = (goal.into(), None);
        for _ in 0..20 + (2.0 * goal.distance(self.walker.feet.xz()) / STRIDE) as usize {
            let ahead = goal - self.walker.feet.xz();
            if ahead.length() < 0.35 {
                return Ok(self.walker.feet);
            }
            self.walker.step(&mut self.world.collision(), ahead.normalize() * 4.0, false, STRIDE / 4.0);
            self.trace.push(self.walker.feet);
            obstacle = self.walker.blocked_by.or(obstacle);
        }
        Err(obstacle)
    }

    /// Walks a line from its start, and must arrive at the height of each of its points.
    pub fn along(&mut self, points: &[Vec3]) -> Result<(), Option<Solid>> {
        self.walker = Walker::new(points[0]);
        points[1..]
            .iter()
            .try_for_each(|point| ((self.to(point.xz())?.y - point.y).abs() < 1.0).then_some(()).ok_or(None))
    }

    pub fn highest(&self) -> f32 {
        self.trace.iter().map(|feet| feet.y).fold(f32::MIN, f32::max)
    }
}

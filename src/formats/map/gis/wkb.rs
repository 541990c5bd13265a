//! A GeoPackage's geometries, with their arcs made into short straight lines.

use std::f64::consts::TAU;

use anyhow::Result;
use geo::{Coord, Geometry, GeometryCollection, LineString, Point, Polygon};
use geozero::{GeomProcessor, error::GeozeroError};
use glam::DVec2;

/// Radians of an arc that one straight line stands for.
const ARC_STEP: f64 = TAU / 48.0;
/// Collections in one geometry. Each may lie inside the last, and takes stack to read.
const MOST_COLLECTIONS: usize = 16;

type Step = geozero::error::Result<()>;

/// The library's own builder trusts the file's counts when it allocates, and has no arcs.
#[derive(Default)]
struct Builder {
    found: Vec<Geometry>,
    /// Of the line or ring that is being read.
    points: Vec<Coord>,
    /// Of the polygon that is being read.
    rings: Option<Vec<LineString>>,
    /// Where the arcs that are being read begin among `points`.
    arcs_from: usize,
    is_compound: bool,
    collections: usize,
}

pub(super) fn read(mut blob: &[u8]) -> Result<Geometry> {
    let mut builder = Builder::default();
    geozero::wkb::process_gpkg_geom(&mut blob, &mut builder)?;
    Ok(Geometry::GeometryCollection(GeometryCollection(builder.found)))
}

impl Builder {
    fn end_points(&mut self) -> Step {
        // An empty point is written as one that is not a number.
        self.found.extend(self.points.drain(..).filter(|at| !at.x.is_nan()).map(|at| Geometry::Point(Point(at))));
        Ok(())
    }

    fn end_line(&mut self) -> Step {
        if !self.is_compound {
            let line = LineString(std::mem::take(&mut self.points));
            match &mut self.rings {
                Some(rings) => rings.push(line),
                None => self.found.push(line.into()),
            }
        }
        Ok(())
    }

    fn begin_polygon(&mut self) -> Step {
        self.rings = Some(Vec::new());
        Ok(())
    }

    fn end_polygon(&mut self) -> Step {
        let mut rings = self.rings.take().into_iter().flatten();
        self.found.extend(rings.next().map(|outside| Geometry::Polygon(Polygon::new(outside, rings.collect()))));
        Ok(())
    }
}

impl GeomProcessor for Builder {
    fn xy(&mut self, x: f64, y: f64, _: usize) -> Step {
        self.points.push(Coord { x, y });
        Ok(())
    }

    fn empty_point(&mut self, _: usize) -> Step {
        Ok(())
    }

    fn point_end(&mut self, _: usize) -> Step {
        self.end_points()
    }

    fn multipoint_end(&mut self, _: usize) -> Step {
        self.end_points()
    }

    fn linestring_end(&mut self, _: bool, _: usize) -> Step {
        self.end_line()
    }

    fn circularstring_begin(&mut self, _: usize, _: usize) -> Step {
        self.arcs_from = self.points.len();
        Ok(())
    }

    fn circularstring_end(&mut self, _: usize) -> Step {
        let given = self.points.split_off(self.arcs_from);
        self.points.extend(given.first());
        self.points.extend(given.windows(3).step_by(2).flat_map(|three| arc([three[0], three[1], three[2]])));
        self.end_line()
    }

    fn compoundcurve_begin(&mut self, _: usize, _: usize) -> Step {
        self.is_compound = true;
        Ok(())
    }

    fn compoundcurve_end(&mut self, _: usize) -> Step {
        self.is_compound = false;
        self.end_line()
    }

    fn polygon_begin(&mut self, _: bool, _: usize, _: usize) -> Step {
        self.begin_polygon()
    }

    fn polygon_end(&mut self, _: bool, _: usize) -> Step {
        self.end_polygon()
    }

    fn curvepolygon_begin(&mut self, _: usize, _: usize) -> Step {
        self.begin_polygon()
    }

    fn curvepolygon_end(&mut self, _: usize) -> Step {
        self.end_polygon()
    }

    fn geometrycollection_begin(&mut self, _: usize, _: usize) -> Step {
        self.collections += 1;
        if self.collections > MOST_COLLECTIONS {
            return Err(GeozeroError::Geometry(format!("it has over {MOST_COLLECTIONS} collections")));
        }
        Ok(())
    }
}

/// The points after the first of the arc through three. An arc that ends where it began is a circle.
fn arc([first, through, last]: [Coord; 3]) -> Vec<Coord> {
    let [b, c] = [through, last].map(|at| DVec2::from((at - first).x_y()));
    let turn = b.perp_dot(c);
    let centre = match c == DVec2::ZERO {
        true => b / 2.0,
        false => (b * c.length_squared() - c * b.length_squared()).perp() / (2.0 * turn),
    };
    if !centre.is_finite() || centre.length() > 1e5 * b.length() {
        return vec![through, last];
    }
    let sense = if turn < 0.0 { -1.0 } else { 1.0 };
    let sweep = if c == DVec2::ZERO { TAU } else { (sense * (-centre).angle_to(c - centre)).rem_euclid(TAU) };
    let steps = (sweep / ARC_STEP).ceil().max(2.0);
    let at = |step: u32| centre + DVec2::from_angle(sense * sweep * f64::from(step) / steps).rotate(-centre);
    (1..steps as u32).map(|step| first + Coord::from(at(step).to_array())).chain([last]).collect()
}

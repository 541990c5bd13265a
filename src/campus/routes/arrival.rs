//! Where a walk stops, so that the entrance and its sign are in view.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Obstacle, Route, RouteNetwork,
    footing::on_floor,
    line::{approach, shares},
    obstacles::Slab,
    passage::Traveller,
};
use crate::campus::{Door, Pose, heading_of};

/// Metres from the door, in order of choice. From the first, a main door and its sign fill half of the picture.
const DISTANCES: [f32; 3] = [6.0, 4.5, 3.0];
/// The cosine of the widest angle from which a door is still seen well.
const SQUARELY: f32 = 0.7;

/// The end of a walk that stops short of its door.
#[derive(Clone, Debug, PartialEq)]
pub struct Viewpoint {
    /// How many of the route's points are walked.
    kept: usize,
    /// The points that follow those.
    onward: Vec<Vec3>,
}

impl Route {
    /// The same route, ending a few metres from its door with the entrance in view; see [`Self::arrival_heading`].
    pub fn ending_in_view(mut self) -> Self {
        if let Some((Viewpoint { kept, onward }, door)) = self.viewpoint.take().zip(self.door) {
            self.points.truncate(kept);
            self.points.extend(onward);
            self.arrival_heading = Some(heading_of((door.at - self.points[self.points.len() - 1]).xz()));
        }
        self
    }
}

impl RouteNetwork {
    /// A point of the route itself if one serves, else one that a short step aside leads to.
    pub(super) fn viewpoint(&self, route: &Route, who: &Traveller) -> Option<Viewpoint> {
        let (door, points, campus) = (route.door?, &route.points, self.campus());
        let gap = |point: Vec3| point.xz().distance(door.at.xz());
        // The last stretch, from the door back to a little past the farthest choice.
        let near = points.iter().rev().take_while(|&&point| gap(point) < DISTANCES[0] + 3.0).count();
        let last_stretch = (points.len() - near).min(points.len() - 1)..points.len();
        let on_route = |distance: f32| {
            let serves = |&i: &usize| i > 0 && gap(points[i]) > distance - 1.0 && self.shows(&door, points[i]);
            last_stretch.clone().rev().find(serves).map(|i| Viewpoint { kept: i + 1, onward: Vec::new() })
        };
        let is_free = |line: [Vec3; 2]| {
            self.passage(line, None, false).is_ok_and(|it| {
                let suits = !who.options.step_free || !it.unpaved && it.slope * 100.0 <= who.options.max_slope;
                suits && !it.private && self.cost_for(who, &it, || line, None, false).is_finite()
            })
        };
        let aside = |distance: f32| {
            [0.0, 0.5, -0.5].into_iter().find_map(|angle| {
                let spot = on_floor(campus, door.at.xz() + Vec2::from_angle(angle).rotate(door.facing) * distance);
                (self.obstacles.standing(spot).is_ok() && self.shows(&door, spot)).then_some(())?;
                let on_ground = |&i: &usize| (points[i].y - on_floor(campus, points[i].xz()).y).abs() < 0.1;
                let i = last_stretch.clone().filter(on_ground).find(|&i| is_free([points[i], spot]))?;
                let between = shares(points[i].distance(spot), 2.0).skip(1).map(|share| points[i].lerp(spot, share));
                Some(Viewpoint { kept: i + 1, onward: between.map(|at| on_floor(campus, at.xz())).collect() })
            })
        };
        let slantwise = || {
            let i = last_stretch.clone().rev().find(|&i| i > 0 && gap(points[i]) > DISTANCES[2])?;
            self.is_in_sight(&door, points[i]).then(|| Viewpoint { kept: i + 1, onward: Vec::new() })
        };
        DISTANCES.into_iter().find_map(|distance| on_route(distance).or_else(|| aside(distance))).or_else(slantwise)
    }

    fn shows(&self, door: &Door, feet: Vec3) -> bool {
        (feet - door.at).xz().normalize_or_zero().dot(door.facing) > SQUARELY && self.is_in_sight(door, feet)
    }

    fn is_in_sight(&self, door: &Door, feet: Vec3) -> bool {
        let (ray, eye) = ([feet.xz(), door.at.xz() + door.facing * 0.4], feet.y + Pose::EYE_HEIGHT);
        let hides = |slab: &Slab| {
            matches!(slab.obstacle, Obstacle::Building(_) | Obstacle::Barrier(_) | Obstacle::Post | Obstacle::Fixture)
                && (slab.bottom..slab.top).contains(&eye)
                && approach(ray, slab.ends).0 <= slab.radius + 0.05
        };
        (feet.y - door.at.y).abs() < 2.0 && !self.obstacles.near(ray, 0.1).any(hides)
    }
}

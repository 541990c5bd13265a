//! The game's own walker, following routes among the game's own colliders.

use glam::{Vec3, Vec3Swizzles};

use crate::{
    campus::{
        Campus, fixtures,
        routes::{Follower, Obstacle, Steering},
    },
    io::scene::Scene,
    plugins::{
        collision::{HeadlessWorld, Solid, Walker},
        joints::JointSimulation,
    },
};

/// Metres a second, and seconds a step.
const SPEED: f32 = 3.0;
const STEP: f32 = 1.0 / 15.0;
/// A footprint is left after this many metres, so that with one more step they are less than a metre apart.
const FOOTPRINTS: f32 = 0.55;

/// A walker among the colliders, stepped with no renderer.
pub(crate) struct WalkSimulation<'a> {
    campus: &'a Campus,
    world: HeadlessWorld,
    joints: JointSimulation,
    pub(crate) walker: Walker,
    /// Where the feet have been since the walker was set down.
    trail: Vec<Vec3>,
    /// The walker and the length of the trail on passing each point of the last route.
    marks: Vec<(Vec3, Walker, usize)>,
}

impl<'a> WalkSimulation<'a> {
    /// Sets the walker down as the window does.
    pub(crate) fn new(scene: &'a Scene, feet: Vec3) -> Self {
        let mut world = HeadlessWorld::new(&scene.campus);
        let props: Vec<_> = fixtures::standing(&scene.campus, &scene.file.props).cloned().collect();
        let mut joints = JointSimulation::new(&scene.campus, &props);
        joints.step(&scene.campus, &mut world.collision(), feet, 0.0);
        let walker = Walker::new(world.collision().standing_place(feet));
        Self { campus: &scene.campus, world, joints, walker, trail: vec![walker.feet], marks: vec![(feet, walker, 1)] }
    }

    /// Puts the walker back where it has stood before, and begins a new trail there.
    pub(crate) fn set_down(&mut self, walker: Walker) {
        (self.walker, self.trail, self.marks) = (walker, vec![walker.feet], vec![(walker.feet, walker, 1)]);
    }

    /// Walks a route from where the walker was set down. What it shares with the last one is not walked twice.
    pub(crate) fn walk_from_start(&mut self, points: &[Vec3]) -> Result<(), String> {
        let shared = self.marks.iter().zip(points).skip(1).take_while(|(mark, point)| mark.0 == **point).count();
        // The walker begins a turn just before its point, so the last shared one may belong to the other route.
        let resume = shared.saturating_sub(1);
        self.marks.truncate(resume + 1);
        let (_, walker, footprints) = self.marks[resume];
        self.walker = walker;
        self.trail.truncate(footprints);
        self.walk_on(&points[resume..])
    }

    /// Walks a route from where the walker is. An error says what stopped it.
    pub(crate) fn walk_on(&mut self, points: &[Vec3]) -> Result<(), String> {
        let (mut follower, mut passed, mut last_met) = (Follower::new(points), 0, None);
        loop {
            let steer = follower.steer(self.walker.feet, SPEED * STEP);
            for &point in &points[passed + 1..=follower.passed()] {
                self.marks.push((point, self.walker, self.trail.len()));
            }
            passed = follower.passed();
            match steer {
                Steering::Go(wish) => self.step(wish * SPEED)?,
                Steering::Arrived if (self.walker.feet.y - points[points.len() - 1].y).abs() < 1.0 => return Ok(()),
                Steering::Arrived => return Err("the walker ended on another level".to_owned()),
                Steering::Stuck => {
                    let cause = last_met.map(|solid| format!(" by {}", describe(self.campus, solid)));
                    return Err(format!("the walker was stopped{}", cause.unwrap_or_default()));
                }
            }
            last_met = self.walker.blocked_by.or(last_met);
        }
    }

    fn step(&mut self, wish: glam::Vec2) -> Result<(), String> {
        let before = self.walker;
        let collision = &mut self.world.collision();
        self.joints.step(self.campus, collision, before.feet, STEP);
        self.walker.step(collision, wish, false, STEP);
        // A walker that finds itself inside something is moved clear, which is not walking.
        if self.walker.feet.xz().distance(before.feet.xz()) > 0.5 + SPEED * STEP {
            self.walker = before;
            return Err("the walker was caught in a gap".to_owned());
        }
        let last = self.trail[self.trail.len() - 1];
        if self.walker.feet.distance(last) > FOOTPRINTS {
            self.trail.extend((self.walker.feet.distance(last) > 0.9 && before.feet != last).then_some(before.feet));
            self.trail.push(self.walker.feet);
        }
        Ok(())
    }

    pub(crate) fn trail(&self) -> Vec<Vec3> {
        self.trail.iter().copied().chain([self.walker.feet]).collect()
    }
}

fn describe(campus: &Campus, solid: Solid) -> String {
    let obstacle = match solid {
        Solid::Ground => Obstacle::Slope,
        Solid::Water => Obstacle::Water,
        Solid::Edge => Obstacle::Edge,
        Solid::Building(i) => Obstacle::Building(i),
        Solid::Barrier(i) => Obstacle::Barrier(i),
        Solid::Tree(_) | Solid::Prop(_) => Obstacle::Post,
        Solid::Way(i) if campus.ways[i].tier.is_sunken() => Obstacle::UnderpassWall(i),
        Solid::Railway(_) => Obstacle::Post,
        Solid::Way(i) => return format!("the bridge {}", campus.ways[i].id),
        Solid::Body(_) => Obstacle::Fixture,
    };
    obstacle.describe(campus)
}

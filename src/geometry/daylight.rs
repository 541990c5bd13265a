//! The colours of the sky and of its light, for a height of the sun and a kind of weather. All are linear.

use glam::Vec3;

use crate::{
    campus::{Season, plane::smoothstep},
    formats::style::{Colour, Weather},
};

/// The direction of the sun, and the colours of its light and of the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Daylight {
    /// Towards the sun, even at night.
    pub(crate) sun: Vec3,
    /// Towards what casts shadows: the sun, or at night the moon.
    pub(crate) light: Vec3,
    pub(crate) direct: Vec3,
    /// The light on a shaded face that looks up, and on one that looks down.
    pub(crate) from_sky: Vec3,
    pub(crate) from_ground: Vec3,
    pub(crate) zenith: Vec3,
    pub(crate) horizon: Vec3,
    /// Added to the horizon on the sun's side.
    pub(crate) glow: Vec3,
    pub(crate) cloud_light: Vec3,
    pub(crate) cloud_shade: Vec3,
    /// The share of the sky under cloud.
    pub(crate) cover: f32,
    /// From 0 by day to 1 when lamps and windows are fully lit.
    pub(crate) night: f32,
    pub(crate) stars: f32,
}

/// Degrees of the sun's altitude, then direct light, sky light, ground light, zenith, horizon, glow and the two cloud colours.
const HOURS: [(f32, [u32; 8]); 7] = [
    (-14.0, [0x46526e, 0x465272, 0x343644, 0x0a1128, 0x232e4c, 0x000000, 0x323a54, 0x181e33]),
    (-7.0, [0x1c2230, 0x566088, 0x3e3e50, 0x16244e, 0x454f7c, 0x74452c, 0x544e70, 0x272e50]),
    (-2.5, [0x000000, 0x9492b0, 0x6c626a, 0x324a82, 0x9a90a8, 0xd0743c, 0xd89088, 0x575a80]),
    (1.5, [0xf8a058, 0xb4acbc, 0x8c7a70, 0x4a6ca4, 0xc8b2ac, 0xe08c40, 0xffc49c, 0x85809c]),
    (8.0, [0xffc88c, 0xbabcca, 0x9c8e7c, 0x4c7cbc, 0xd6ccc4, 0xb88848, 0xffe6cc, 0xa2a4b8]),
    (20.0, [0xf8dcb0, 0xb0bad0, 0xa49b88, 0x4682cc, 0xcadbe8, 0x706448, 0xfffaf2, 0xb2bdd0]),
    (45.0, [0xe8d8b8, 0xa8b7cf, 0xaaa38e, 0x4283d2, 0xc6dbec, 0x4c4838, 0xffffff, 0xb6c3d6]),
];

/// What dust makes of white light.
const DUST: Vec3 = Vec3::new(1.14, 1.04, 0.84);
const DUSTY_BLUE: Vec3 = Vec3::new(0.42, 0.7, 0.9);

pub(crate) fn linear(colour: Colour) -> Vec3 {
    Vec3::from(colour.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2)))
}

impl Daylight {
    pub(crate) fn new(sun: Vec3, season: &Season) -> Self {
        let (weather, dust) = (season.weather, season.traits().dust);
        let altitude = sun.y.clamp(-1.0, 1.0).asin().to_degrees();
        let next = HOURS.iter().position(|hour| hour.0 > altitude).unwrap_or(HOURS.len() - 1).max(1);
        let (before, after) = (HOURS[next - 1], HOURS[next]);
        let t = ((altitude - before.0) / (after.0 - before.0)).clamp(0.0, 1.0);
        let [direct, from_sky, from_ground, zenith, horizon, glow, cloud_light, cloud_shade] =
            std::array::from_fn(|i| linear(Colour::hex(before.1[i])).lerp(linear(Colour::hex(after.1[i])), t));
        let (cover, gloom) = match weather {
            Weather::Clear => (0.1, 0.0),
            // A dry season has few clouds.
            Weather::Cloudy => (0.4 - 0.45 * season.traits().bareness.min(0.5) * season.dryness()[1], 0.0),
            Weather::Overcast => (1.0, 0.92),
            Weather::Foggy | Weather::Rain | Weather::Snow => (1.0, 1.0),
        };
        let grey = |colour: Vec3| Vec3::new(0.97, 1.0, 1.05) * colour.element_sum() / 3.0;
        let scattered = grey(direct) * sun.y.max(0.0) * gloom;
        let horizon = horizon.lerp(grey(horizon) * DUST, dust);
        let zenith = zenith.lerp(grey(horizon) * DUSTY_BLUE, dust * 0.4);
        let horizon = horizon.lerp(grey(horizon) * if weather == Weather::Rain { 0.68 } else { 0.92 }, gloom);
        // Snow and bare earth throw more light up than grass does.
        let earth = season.traits().bareness * season.dryness()[1];
        let from_ground = (from_ground * Vec3::ONE.lerp(DUST * 1.15, earth)).lerp(from_sky * 1.1, season.snow() * 0.8);
        let from_sky = from_sky * (1.0 + 0.25 * season.snow());
        let veil = if matches!(weather, Weather::Foggy | Weather::Snow) { 0.9 } else { 0.45 * gloom };
        Self {
            sun,
            light: if altitude > -2.5 { sun.with_y(sun.y.max(0.02)) } else { (-sun).with_y(0.8) }.normalize(),
            direct: direct * 1.12 * (1.0 - gloom),
            from_sky: from_sky.lerp(grey(from_sky), gloom)
                + scattered * if weather == Weather::Rain { 0.2 } else { 0.5 },
            from_ground: from_ground + scattered * 0.08,
            zenith: zenith.lerp(horizon * 0.85, gloom),
            horizon,
            glow: glow * (1.0 - gloom),
            cloud_light: cloud_light.lerp(horizon * 1.15, gloom),
            cloud_shade: cloud_shade.lerp(grey(cloud_shade) * 0.8, gloom).lerp(horizon, veil),
            cover,
            night: smoothstep(5.0, -3.0, altitude),
            stars: smoothstep(-6.0, -12.0, altitude) * (1.0 - gloom),
        }
    }
}

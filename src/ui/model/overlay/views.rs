//! The overlay as plain data. assets/site/overlay.js has the same types.

use std::sync::Arc;

use bevy::prelude::*;
use image::RgbaImage;
use serde::Serialize;

use crate::{campus::search::Target, ui::model::widgets::ButtonView};

/// All that a face draws over the picture. Positions are from the top left of the window.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OverlayView {
    pub labels: Vec<LabelView>,
    /// Over the picture, or over the full map while that is open.
    pub pins: Vec<PinView>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) cursor: Cursor,
    pub minimap: Option<ChartView>,
    pub map: Option<MapView>,
}

/// A name on a plate.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LabelView {
    /// The same for as long as it shows.
    pub(crate) key: usize,
    /// With a line break wherever it wraps.
    pub text: String,
    /// The middle of the plate.
    pub at: Vec2,
    pub lit: bool,
    pub(crate) opacity: f32,
}

/// A place of the chosen category. Pressing it asks for that place's card.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PinView {
    pub number: usize,
    pub name: String,
    /// Whether there is room to show the name, on the right of the number.
    pub is_named: bool,
    /// The middle of the number.
    pub at: Vec2,
    pub lit: bool,
    pub target: Target,
}

/// A part of the campus from above, north up. Positions are from its middle, so a face may crop it to any size.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ChartView {
    /// What a screen reader calls it.
    pub(crate) name: String,
    /// The letter on the needle.
    pub(crate) north: String,
    /// The lowest first.
    pub pictures: Vec<PictureView>,
    pub shapes: Vec<Shape>,
}

/// The map that fills the window. Positions are from its middle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MapView {
    pub chart: ChartView,
    pub labels: Vec<LabelView>,
    /// The length of the scale bar, and the distance that it stands for.
    pub scale: (f32, String),
    pub buttons: Vec<ButtonView>,
    /// How to work it by keys.
    pub(crate) keys: String,
    /// What Enter would walk to, while it is moved by keys.
    pub aimed_at: String,
}

/// A picture, and where it lies.
#[derive(Clone, Debug, Serialize)]
pub struct PictureView {
    /// Another picture has another number, so that a face need take each only once.
    pub(crate) key: u32,
    pub min: Vec2,
    pub max: Vec2,
    #[serde(skip)]
    pub image: Arc<RgbaImage>,
}

impl PartialEq for PictureView {
    fn eq(&self, other: &Self) -> bool {
        (self.key, self.min, self.max) == (other.key, other.min, other.max)
    }
}

/// Something to fill, to outline, or both.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Shape {
    pub form: Form,
    pub(crate) fill: Option<Ink>,
    /// A width and a colour.
    pub stroke: Option<(f32, Ink)>,
}

/// The outline of a [`Shape`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Form {
    Line(Vec<Vec2>),
    /// Convex.
    Polygon(Vec<Vec2>),
    /// A centre and a radius.
    Circle(Vec2, f32),
}

impl Shape {
    pub(super) fn line(points: Vec<Vec2>, width: f32, ink: Ink) -> Self {
        Self { form: Form::Line(points), fill: None, stroke: Some((width, ink)) }
    }

    pub(super) fn dot(at: Vec2, radius: f32, fill: Ink, stroke: (f32, Ink)) -> Self {
        Self { form: Form::Circle(at, radius), fill: Some(fill), stroke: Some(stroke) }
    }
}

/// One of the colours of a face's theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ink {
    Paper,
    Text,
    Faint,
    Accent,
    /// The accent, with the map showing through.
    Sight,
    Route,
    Alarm,
    Ghost,
}

/// The mouse's pointer over the picture or the map, by its name in CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Cursor {
    #[default]
    Auto,
    Pointer,
    Move,
}

impl OverlayView {
    /// Those of both maps.
    pub fn pictures(&self) -> impl Iterator<Item = &PictureView> {
        self.minimap.iter().chain(self.map.as_ref().map(|map| &map.chart)).flat_map(|chart| &chart.pictures)
    }
}

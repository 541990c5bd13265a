//! Finding markers: dark pixels, their outlines, the four-sided ones, their exact edges, and last their cells.

mod cells;
mod contours;
mod dark;
mod edges;
mod index;
mod quad;

use glam::{DVec2, Vec2};
use image::GrayImage;

use self::{cells::CellReader, contours::Contour, dark::Mask, quad::Quad};
use super::grey::{GreyView, Pyramid};
use crate::formats::dictionary::Dictionary;

/// Pixels along the shorter side of the smallest copy that is searched.
const SMALLEST_LEVEL: usize = 24;
/// Pixels along the shorter side of the largest. Edges and cells are still read from the picture itself.
const LARGEST_LEVEL: usize = 1800;

/// A marker that was found, with its corners in pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub id: u32,
    /// Clockwise from the marker's own top left.
    pub corners: [DVec2; 4],
}

impl Marker {
    pub(crate) fn middle(&self) -> DVec2 {
        self.corners.iter().sum::<DVec2>() / 4.0
    }
}

/// Finds the markers of one dictionary in pictures. It keeps its working memory from one frame to the next.
pub struct Detector {
    reader: CellReader,
    halves: Vec<Vec<u8>>,
    mask: Mask,
}

impl Detector {
    pub fn new(dictionary: &Dictionary) -> Self {
        Self { reader: CellReader::new(dictionary), halves: Vec::new(), mask: Mask::default() }
    }

    /// In order of id, then from the top.
    pub fn detect(&mut self, picture: &GrayImage) -> Vec<Marker> {
        let whole = GreyView { pixels: picture, width: picture.width() as usize, height: picture.height() as usize };
        let shorter = whole.width.min(whole.height);
        if shorter < 8 {
            return Vec::new();
        }
        // An edge too blurred to be seen in one copy is sharp in a smaller one.
        self.halves.resize((shorter / SMALLEST_LEVEL).max(1).ilog2() as usize, Vec::new());
        let mut levels = vec![whole];
        for half in &mut self.halves {
            let above = levels[levels.len() - 1];
            above.halve(half);
            levels.push(GreyView { pixels: half, width: above.width / 2, height: above.height / 2 });
        }
        let mut search =
            Search { reader: &self.reader, pyramid: Pyramid(levels), found: Vec::new(), refused: Vec::new() };
        let first = search.pyramid.0.iter().take_while(|copy| copy.width.min(copy.height) > LARGEST_LEVEL).count();
        self.mask.reserve(&search.pyramid.0[first]);
        for level in (first..search.pyramid.0.len()).rev() {
            for &cut in dark::cuts(level) {
                self.mask.mark(&search.pyramid.0[level], cut);
                contours::trace(&mut self.mask, |outline| _ = search.consider(outline, (1 << level) as f32));
            }
        }
        let found = search.found;
        let mut markers: Vec<Marker> = found
            .into_iter()
            .map(|(id, quad)| Marker { id, corners: quad.0.map(|corner| corner.as_dvec2()) })
            .collect();
        markers.sort_by(|a, b| a.id.cmp(&b.id).then(a.middle().y.total_cmp(&b.middle().y)));
        markers
    }
}

struct Search<'a> {
    reader: &'a CellReader,
    pyramid: Pyramid<'a>,
    found: Vec<(u32, Quad)>,
    /// Squares whose cells were read and were no marker's.
    refused: Vec<Quad>,
}

impl Search<'_> {
    /// An outline in the copy whose pixels are `scale` of the picture's.
    fn consider(&mut self, outline: &Contour, scale: f32) -> Option<()> {
        let middle = (outline.middle() + 0.5) * scale - 0.5;
        if self.found.iter().any(|(_, known)| known.contains(middle)) {
            return None;
        }
        let (rough, cells) = (Quad::around(outline)?.scaled(scale), self.reader.cells());
        let alike = 0.5 * rough.width() / cells as f32;
        if self.refused.iter().any(|known| known.is_near(&rough, alike))
            || !self.reader.is_promising(&self.pyramid, &rough)
        {
            return None;
        }
        let mut exact = edges::settle(&self.pyramid, &rough, cells, 1.0 + 1.5 * scale)?;
        let beyond = Vec2::new(self.pyramid.0[0].width as f32, self.pyramid.0[0].height as f32);
        if exact.0.iter().any(|corner| corner.min_element() < -1.0 || corner.cmpgt(beyond).any()) {
            return None;
        }
        match self.reader.read(&self.pyramid, &exact) {
            Some(code) => {
                exact.0.rotate_left(code.turns);
                self.found.push((code.id, exact));
            }
            None => self.refused.push(exact),
        }
        Some(())
    }
}

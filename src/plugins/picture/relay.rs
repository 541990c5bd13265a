//! Keeps a software driver's cores busy.
//!
//! Mesa's driver places all of a pass's triangles on one thread before its other threads shade any. A timestamp makes
//! it hand over what it has, so that the two kinds of work overlap. The times themselves are never read.

use wgpu::{Device, Features, QuerySet, QuerySetDescriptor, QueryType, RenderPass};

use super::frame::Piece;

const HANDOVERS: u32 = 8;
/// The indices before the first handover. Each waits for twice as many as the last, since near things come first and
/// have the most pixels for each triangle.
const FIRST: usize = 3000;

pub struct Relay(Option<QuerySet>);

impl Relay {
    pub const FEATURES: Features = Features::TIMESTAMP_QUERY.union(Features::TIMESTAMP_QUERY_INSIDE_PASSES);

    /// Does nothing on a device that was not asked for [`Self::FEATURES`].
    pub fn new(device: &Device) -> Self {
        let descriptor = QuerySetDescriptor { label: None, ty: QueryType::Timestamp, count: HANDOVERS };
        Self(device.features().contains(Self::FEATURES).then(|| device.create_query_set(&descriptor)))
    }

    /// Calls `draw` with each piece. One pass cannot be run twice, since it may write each timestamp only once.
    pub fn run(&self, pass: &mut RenderPass, pieces: &[Piece], mut draw: impl FnMut(&mut RenderPass, &Piece)) {
        let (mut handovers, mut indices) = (0, 0);
        for piece in pieces {
            if let Some(queries) = self.0.as_ref().filter(|_| handovers < HANDOVERS && indices > FIRST << handovers) {
                pass.write_timestamp(queries, handovers);
                (handovers, indices) = (handovers + 1, 0);
            }
            draw(pass, piece);
            indices += piece.indices.len();
        }
    }
}

//! Keeps a software driver's cores busy.
//!
//! Mesa's driver places all of a pass's triangles on one thread before its other threads shade any. A timestamp makes
//! it flush what it has, so that the two kinds of work overlap. The times themselves are never read.

use wgpu::{Device, Features, QuerySet, QuerySetDescriptor, QueryType, RenderPass};

use super::draw_list::DrawItem;

const MAX_FLUSHES: u32 = 8;
/// The indices before the first flush. Each waits for twice as many as the last, since near things come first and
/// have the most pixels for each triangle.
const FIRST_BATCH: usize = 3000;

pub(super) struct EarlyFlush(Option<QuerySet>);

impl EarlyFlush {
    pub(crate) const FEATURES: Features = Features::TIMESTAMP_QUERY.union(Features::TIMESTAMP_QUERY_INSIDE_PASSES);

    /// Does nothing on a device that was not asked for [`Self::FEATURES`].
    pub(crate) fn new(device: &Device) -> Self {
        let descriptor = QuerySetDescriptor { label: None, ty: QueryType::Timestamp, count: MAX_FLUSHES };
        Self(device.features().contains(Self::FEATURES).then(|| device.create_query_set(&descriptor)))
    }

    /// Calls `draw` with each item. It can be used only once in a pass, which may write each timestamp only once.
    pub(crate) fn draw_all(
        &self,
        pass: &mut RenderPass,
        items: &[DrawItem],
        mut draw: impl FnMut(&mut RenderPass, &DrawItem),
    ) {
        let (mut flushes, mut indices) = (0, 0);
        for item in items {
            if let Some(queries) = self.0.as_ref().filter(|_| flushes < MAX_FLUSHES && indices > FIRST_BATCH << flushes)
            {
                pass.write_timestamp(queries, flushes);
                (flushes, indices) = (flushes + 1, 0);
            }
            draw(pass, item);
            indices += item.indices.len();
        }
    }
}

//! GPX tracks, as tours.

pub fn read(_bytes: &[u8]) -> anyhow::Result<super::scene::Tour> {
    todo!()
}

//! The nested chunks that a 3DS file is made of.

use anyhow::{Result, ensure};
use glam::Vec3;

use crate::formats::{model::limits::is_sane, text::escaped};

const HEADER: usize = 6;

/// What has not been read yet of one chunk.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'a> {
    pub(crate) id: u16,
    body: &'a [u8],
    /// Where `body` is in the file.
    pub(crate) at: usize,
}

impl<'a> Chunk<'a> {
    pub(crate) fn file(body: &'a [u8]) -> Self {
        Self { id: 0, body, at: 0 }
    }

    /// The next chunk inside this one. Bytes too few to be one are padding.
    pub(crate) fn child(&mut self) -> Result<Option<Self>> {
        if self.body.len() < HEADER {
            return Ok(None);
        }
        let (start, room) = (self.at, self.body.len());
        let (id, size) = (self.u16()?, self.u32()? as usize);
        ensure!(
            (HEADER..=room).contains(&size),
            "the chunk {id:04X} at byte {start} claims {size} bytes, where {HEADER} to {room} can be; \
             the file is cut off or damaged"
        );
        Ok(Some(Self { id, at: self.at, body: self.bytes(size - HEADER)? }))
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let Self { id, at, body } = *self;
        ensure!(
            count <= body.len(),
            "the chunk {id:04X} needs {count} bytes from byte {at} and has {}; the file is damaged",
            body.len()
        );
        (self.body, self.at) = (&body[count..], at + count);
        Ok(&body[..count])
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.bytes(N)?.try_into()?)
    }

    pub(crate) fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(crate) fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// Zero in place of what is no use as a number, which exporters leave in values that they never set.
    pub(crate) fn f32(&mut self) -> Result<f32> {
        let value = f32::from_le_bytes(self.array()?);
        Ok(if is_sane(Vec3::splat(value)) { value } else { 0.0 })
    }

    pub(crate) fn triple(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    /// With y up, where the file has z up.
    pub(crate) fn vector(&mut self) -> Result<Vec3> {
        let at = self.at;
        let [x, y, z] = [self.u32()?, self.u32()?, self.u32()?].map(f32::from_bits);
        let vector = Vec3::new(x, z, 0.0 - y);
        ensure!(is_sane(vector), "the point at byte {at} is too far away or not a number; the file is damaged");
        Ok(vector)
    }

    pub(crate) fn name(&mut self) -> Result<String> {
        let name = self.bytes(memchr::memchr(0, self.body).unwrap_or(self.body.len()))?;
        self.bytes(self.body.len().min(1))?;
        Ok(escaped(name).into_owned())
    }

    /// A count, and then that many items.
    pub(crate) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.body.is_empty()
    }
}

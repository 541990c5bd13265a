//! What is built on the ground other than buildings: steps, bridges, kerbs, walls, hedges and fences.

use super::{Detail, MeshData};
use crate::campus::{Campus, Rect};

/// Adds the pieces whose middles lie in `tile`, so that tiles laid side by side hold each piece once.
pub fn add(_mesh: &mut MeshData, _campus: &Campus, _tile: Rect, _detail: Detail) {}

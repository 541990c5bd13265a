//! Street furniture.

use super::{Detail, MeshData};
use crate::campus::{Prop, Terrain};

pub fn add(_mesh: &mut MeshData, _prop: &Prop, _terrain: &Terrain, _detail: Detail) {}

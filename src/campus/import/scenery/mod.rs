//! Trees and street furniture, mapped and invented.

mod planting;
pub mod props;
mod species;
pub mod trees;
mod woods;

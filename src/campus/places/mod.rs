//! What a visitor is told about places: each one's profile, and the categories that they fall into.

mod categories;
mod profile;

pub(crate) use self::categories::category_warnings;
pub use self::{
    categories::{Category, categories},
    profile::PlaceProfile,
};

//! What is known of a place besides its shape.

mod links;

pub use links::WebLink;

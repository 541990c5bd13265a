//! Finding places by name.

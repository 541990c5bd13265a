//! Routes that a visitor can walk.

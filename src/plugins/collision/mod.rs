//! What is solid, and the walker that it stops.

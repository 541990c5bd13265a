//! Roofs, street furniture and the sun.

mod sun;

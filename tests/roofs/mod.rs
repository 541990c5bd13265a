//! Roofs, street furniture and the sun.

mod checks;
mod outlines;
mod props;
mod random;
mod real;
mod shapes;
mod sun;

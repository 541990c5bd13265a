//! Every integration test, in one binary so that Bevy is linked once.
//!
//! Tests on real data are ignored unless asked for, and find it through `CAMPUS_TEST_DATA`.

mod access;
mod architecture;
mod brand;
mod export;
mod fixtures;
mod impact;
mod import;
mod languages;
mod lettering;
mod markers;
mod models;
mod picture;
mod places;
mod planning;
mod play;
mod readers;
mod roofs;
mod scenes;
mod sharing;
mod stagecraft;
mod stored;
mod support;
mod surveys;
mod vrml;
mod walking;
mod wayfinding;
mod web;

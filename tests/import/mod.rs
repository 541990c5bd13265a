//! From a map's features to a campus.

mod bounds;
mod buildings;
mod climate;
mod commands;
mod doors;
mod edits;
mod facades;
mod grounds;
mod growth;
mod land;
mod mapped;
mod real;
mod regions;
mod scenery;
mod sketch;

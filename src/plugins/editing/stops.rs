//! Writing tours.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bevy::prelude::*;

use super::{EditSnapshot, History};
use crate::{
    campus::{Campus, Pose, Rect, tours},
    formats::{
        geodesy::LatLon,
        gpx, names,
        scene::{Stop, Tour, Travel, View},
    },
    plugins::{
        collision::distance_to_ground,
        shared::{Action, Actions, ActiveScene, CameraMode, Notice, Selection},
        tour_camera::TourPlayer,
        visitor::Visitor,
    },
};

/// A change to the chosen tour, or to the list of tours.
#[derive(Message, Clone, Debug)]
pub enum TourEdit {
    /// Another tour, whose first stop is this view.
    New,
    /// Makes the tour that was made for the scene its own, so that it can be changed.
    Adopt,
    Import(PathBuf),
    Rename(String),
    Remove,
    AddThisView,
    /// A run of changes to one stop is one step to undo.
    ChangeStop(usize, Box<Stop>),
    SwapStops(usize, usize),
    RemoveStop(usize),
}

pub(super) fn edit_tours(
    mut edits: MessageReader<TourEdit>,
    actions: Res<Actions>,
    visitor: Single<&Visitor>,
    mode: Res<State<CameraMode>>,
    selection: Res<Selection>,
    mut scene: ResMut<ActiveScene>,
    mut history: ResMut<History>,
    mut player: Single<&mut TourPlayer>,
    mut notices: MessageWriter<Notice>,
) {
    let by_key = actions.all_pressed().filter(|&action| action == Action::AddStop).map(|_| TourEdit::AddThisView);
    for edit in edits.read().cloned().chain(by_key) {
        let before = EditSnapshot::of(&scene);
        let scene = &mut **scene;
        let (campus, tours, chosen) = (&scene.campus, &mut scene.file.tours, player.chosen);
        let mut run = None;
        match (edit, tours.get_mut(chosen)) {
            (TourEdit::New, _) | (TourEdit::AddThisView, None) => {
                let name = names::numbered(
                    |number| format!("Tour {number}"),
                    |name| tours.iter().any(|tour| *tour.name == *name),
                );
                notices.write(Notice::news(format!("This view is the first stop of {name}")));
                player.chosen = tours.len();
                tours.push(Tour {
                    name: name.into(),
                    stops: vec![stop_here(campus, visitor.pose, **mode, &selection)],
                    ..Tour::default()
                });
            }
            (TourEdit::Adopt, _) => *tours = tours::of_scene(campus, tours),
            (TourEdit::Import(path), _) => match import(&path, campus, tours) {
                Ok(tour) => {
                    notices.write(Notice::news(format!("Imported {}, with {} stops", tour.name, tour.stops.len())));
                    player.chosen = tours.len();
                    tours.push(tour);
                }
                Err(error) => {
                    _ = notices.write(Notice::failure(&format!("Could not import {}", path.display()), &error))
                }
            },
            (_, None) => {}
            (TourEdit::AddThisView, Some(tour)) => {
                tour.stops.push(stop_here(campus, visitor.pose, **mode, &selection));
                notices.write(Notice::news(format!("This view is stop {} of {}", tour.stops.len(), tour.name)));
            }
            (TourEdit::Rename(name), Some(tour)) => {
                tour.name.set_first(name);
                run = Some(format!("tour {chosen}"));
            }
            (TourEdit::ChangeStop(i, stop), Some(tour)) if i < tour.stops.len() => {
                (tour.stops[i], run) = (*stop, Some(format!("tour {chosen} stop {i}")));
            }
            (TourEdit::SwapStops(a, b), Some(tour)) if a.max(b) < tour.stops.len() => tour.stops.swap(a, b),
            (TourEdit::RemoveStop(i), Some(tour)) if i < tour.stops.len() && tour.stops.len() > 1 => {
                tour.stops.remove(i);
            }
            (TourEdit::Remove | TourEdit::RemoveStop(0), Some(_)) => {
                tours.remove(chosen);
                player.chosen = chosen.saturating_sub(1);
            }
            (TourEdit::ChangeStop(..) | TourEdit::SwapStops(..) | TourEdit::RemoveStop(_), Some(_)) => {}
        }
        match run {
            Some(subject) => history.record_run(before, scene, subject),
            None => history.record(before, scene),
        }
    }
}

/// A stop with the visitor's view, named after what is picked or else what lies ahead.
fn stop_here(campus: &Campus, pose: Pose, mode: CameraMode, selection: &Selection) -> Stop {
    let tenths = |value: f32| (value * 10.0).round() / 10.0;
    let on_foot = mode == CameraMode::Walk;
    let at = campus.frame.lat_lon(campus.extent.clamp(pose.eye.xz()));
    let View { heading, pitch, height, .. } = tours::view_of(campus, pose, on_foot);
    let height = height.map(|height| tenths(height).max(0.5));
    let view = View { at: at.rounded(), heading: tenths(heading), pitch: tenths(pitch), height, ..View::default() };
    let to_ground = distance_to_ground(&campus.terrain, pose.eye, pose.forward()).filter(|_| !on_foot);
    let ahead = pose.eye.xz() + pose.forward().xz() * to_ground.unwrap_or(40.0);
    let named = campus.buildings.within(Rect::around(ahead, 40.0)).filter(|building| building.names.name.is_some());
    let nearest = named.min_by(|a, b| a.centre.distance(ahead).total_cmp(&b.centre.distance(ahead)));
    let title = selection.target().map(|target| target.name(campus)).or_else(|| nearest?.names.name.clone());
    Stop {
        view: Some(view),
        title: title.map(Into::into),
        travel: if on_foot { Travel::Walk } else { Travel::Fly },
        ..default()
    }
}

fn import(path: &Path, campus: &Campus, others: &[Tour]) -> Result<Tour> {
    // This keeps the reader, and its tables of every encoding, out of the viewer.
    ensure!(!cfg!(target_family = "wasm"), "a web page opens no files");
    let mut tour = gpx::read(&crate::io::files::read(path)?)?;
    let on_map = |at: LatLon| campus.extent.contains(campus.frame.local(at));
    for (i, stop) in tour.stops.iter().enumerate() {
        let at = stop.view.as_ref().map(|view| view.at).or_else(|| stop.place.as_ref()?.parse().ok());
        ensure!(at.is_none_or(on_map), "stop {} lies outside this map; cut the track to fit", i + 1);
    }
    tour.stops.iter_mut().for_each(|stop| stop.via.retain(|&at| on_map(at)));
    if tour.name.is_empty() {
        tour.name = path.file_stem().unwrap_or_default().display().to_string().into();
    }
    while others.iter().any(|other| other.name == tour.name) {
        tour.name.set_first(format!("{} (copy)", tour.name));
    }
    Ok(tour)
}

//! The menu, and the lists of viewpoints and tours that it leads to.

use bevy::prelude::*;

use super::{
    ViewModel,
    actions::UiAction,
    audience::Audience,
    blocks::{Block, ChoiceView, LinkView, PanelView, RowView},
    panels::{Panel, Panels},
    panorama::Panorama,
    widgets::ButtonView,
};
use crate::{
    campus::{search::capitalised, tours},
    formats::scene::Kind,
    io::page,
    plugins::{
        shared::{Action, ActiveScene},
        tour_camera::TourPlayer,
        visitor::Go,
    },
};

pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    scene: Res<ActiveScene>,
    mut panorama: ResMut<Panorama>,
    mut orders: MessageWriter<Go>,
) {
    for action in asked.read() {
        let &UiAction::GoToView(index) = action else { continue };
        let Some(view) = scene.file.views.values().nth(index) else { continue };
        orders.write(Go::Pose { pose: tours::pose_of(&scene.campus, view), on_foot: view.height.is_none() });
        view.panorama.iter().for_each(|name| panorama.open(name.clone()));
    }
}

pub(super) fn fill(
    audience: Audience,
    (scene, panels): (Res<ActiveScene>, Res<Panels>),
    player: Single<&TourPlayer>,
    mut view: ResMut<ViewModel>,
    mut languages: Local<Vec<(String, String)>>,
) {
    if !panels.is_open(Panel::Menu) {
        languages.clear();
    } else if languages.is_empty() {
        *languages = scene.languages.choices();
    }
    let (title, blocks) = match panels.open {
        Some(Panel::Menu) => (
            audience.text("bar-menu"),
            language_choice(&audience, &languages).into_iter().chain(menu(&audience, &scene)).collect(),
        ),
        Some(Panel::Views) => (audience.text("menu-views"), vec![viewpoints(&audience, &scene)]),
        Some(Panel::TourList) => (audience.text("menu-tours"), vec![tour_list(&audience, &scene, &player)]),
        _ => return,
    };
    view.panel = Some(PanelView::new(title, UiAction::ClosePanel, blocks));
}

/// It heads the menu, where a visitor who cannot read the rest will find it.
fn language_choice(audience: &Audience, languages: &[(String, String)]) -> Option<Block> {
    let option = |(code, name): &(String, String)| {
        ButtonView::new(name, UiAction::SetLanguage(code.clone())).pressed(code == audience.language.code())
    };
    let choice =
        ChoiceView { label: audience.text("setting-language"), options: languages.iter().map(option).collect() };
    (languages.len() > 1).then_some(Block::Choice(choice))
}

fn menu(audience: &Audience, scene: &ActiveScene) -> Vec<Block> {
    let (on_campus, is_staff) = (scene.file.kind == Kind::Campus, audience.is_staff());
    let entries = [
        (audience.text("menu-views"), Panel::Views, !scene.file.views.is_empty()),
        (audience.text("menu-tours"), Panel::TourList, !is_staff && scene.file.tours.len() > 1),
        (audience.text("menu-time"), Panel::Light, on_campus),
        ("Tours".to_owned(), Panel::Tours, is_staff && on_campus),
        ("Projectors".to_owned(), Panel::Projectors, is_staff && on_campus),
        ("What was guessed".to_owned(), Panel::Guesses, is_staff && on_campus),
        ("Scenes".to_owned(), Panel::Scenes, is_staff),
        (audience.text("menu-settings"), Panel::Settings, !audience.is_at_kiosk()),
        (audience.text("menu-controls"), Panel::Help, true),
    ];
    let entries = entries.into_iter().filter(|&(.., is_offered)| is_offered);
    let mut blocks = vec![Block::List(
        entries.map(|(name, panel, _)| RowView::new(name, "", UiAction::TogglePanel(panel))).collect(),
    )];
    // A site has these in its masthead.
    let (brand, language) = (&scene.file.brand, &audience.language);
    let home = brand.home_link().map(|link| (link.label().to_owned(), link));
    let links = brand.action_in(language).map(|(text, link)| (text.to_owned(), link)).into_iter().chain(home);
    let links: Vec<LinkView> = links.filter_map(|(label, link)| LinkView::new(label, link.address())).collect();
    if !links.is_empty() && !audience.is_on_site() {
        blocks.extend([Block::Rule, Block::Links(links)]);
    }
    if audience.is_at_kiosk() {
        return blocks;
    }
    let mut rows = Vec::from_iter(audience.copy_link().map(|copy| RowView::new(copy.label, "", copy.action)));
    rows.extend((is_staff && on_campus).then(|| RowView::new("Place a model…", "", UiAction::PlaceModel)));
    for (name, action, is_offered) in [
        ("Planning tools", Action::Plan, is_staff && on_campus),
        ("Open…", Action::Open, is_staff),
        ("Save", Action::Save, is_staff && on_campus),
        ("Save as a new scene…", Action::SaveAs, is_staff && on_campus),
        ("Screenshot", Action::Screenshot, is_staff),
        (&audience.text("key-full-screen"), Action::FullScreen, true),
        ("Quit", Action::Quit, is_staff),
    ] {
        let keys = if is_staff { audience.hint(action) } else { String::new() };
        rows.extend(is_offered.then(|| RowView::new(name, keys, UiAction::Key(action))));
    }
    blocks.extend([Block::Rule, Block::List(rows)]);
    // The directory leads on to each tour's page.
    let directory = format!("places{}", page::ending(&scene.languages, audience.language.code()));
    blocks.extend(
        audience.is_on_site().then(|| Block::Links(vec![LinkView::to_page(audience.text("places-all"), directory)])),
    );
    blocks
}

fn viewpoints(audience: &Audience, scene: &ActiveScene) -> Block {
    let rows = scene.file.views.iter().enumerate().map(|(index, (name, view))| {
        let note = match (&view.panorama, view.height) {
            (Some(_), _) => audience.text("view-photo"),
            (None, Some(_)) => audience.text("view-aerial"),
            (None, None) => String::new(),
        };
        let title =
            view.title.as_ref().map_or_else(|| capitalised(name), |title| title.get(&audience.language).to_owned());
        RowView::new(title, note, UiAction::GoToView(index))
    });
    Block::List(rows.collect())
}

fn tour_list(audience: &Audience, scene: &ActiveScene, player: &TourPlayer) -> Block {
    let rows = scene.file.tours.iter().enumerate().map(|(index, tour)| {
        let stops = audience.language.format("tour-length", &[("stops", tour.stops.len().into())]);
        let chosen = player.is_on() && player.chosen == index;
        RowView { chosen, ..RowView::new(tour.name.get(&audience.language), stops, UiAction::StartTour(index)) }
    });
    Block::List(rows.collect())
}

//! What a card says, from the map and from the table.

use campus_roam::ui::model::{Block, FixedPresent, ImageView, UiAction};

use super::{described, find, profile};
use crate::{play::game::Game, support::open};

#[test]
fn a_card_shows_its_content_before_its_size_and_knows_the_real_time_on_the_campus() {
    let folder = described("id,photo,photo alt\nway/2,front.png,A red door\n", "");
    let mut game = Game::open(folder.path());
    // Ten on a Monday morning in Tokyo.
    game.app.insert_resource(FixedPresent("2027-01-04T01:00Z".parse().unwrap()));
    game.act(UiAction::OpenCard(find(&game.scene().campus, "Library")));
    let card = game.view().card.clone().unwrap();
    let [photo, description, Block::Links(links), status, hours, access, _, Block::Buttons(inside), size, ..] =
        &card.blocks[..]
    else {
        panic!("{:#?}", card.blocks)
    };
    assert_eq!(*photo, Block::Image(ImageView { file: "front.png".into(), alt: "A red door".into() }));
    assert_eq!(*description, Block::Text("Books.".into()));
    assert_eq!(
        Vec::from_iter(links.iter().map(|link| link.address())),
        ["https://library.example.edu/", "tel:+441632960100"]
    );
    assert_eq!(*status, Block::Status { text: "Open now, until 17:00".into(), good: true });
    assert_eq!(*hours, Block::Note("Mon–Fri: 09:00–17:00".into()));
    assert_eq!(*access, Block::Text("Partly wheelchair accessible\nHas accessible toilets".into()));
    assert_eq!(Vec::from_iter(inside.iter().map(|button| &*button.label)), ["Footnote", "Toilets"]);
    assert!(matches!(size, Block::Note(text) if text.starts_with("15 m high")));

    game.app.insert_resource(FixedPresent("2027-01-04T10:00Z".parse().unwrap()));
    game.step();
    assert_eq!(
        game.view().card.as_ref().unwrap().blocks[3],
        Block::Status { text: "Closed now, until Tue 09:00".into(), good: false }
    );

    game.act(card.action("Footnote").unwrap());
    game.act(game.view().card.as_ref().unwrap().action("In Library, level 2").unwrap());
    assert_eq!(game.view().card.as_ref().unwrap().title, "Library");
}

#[test]
fn the_table_overrides_the_map_cell_by_cell_and_in_each_language() {
    let table = "id,name:zh,hours,description:zh,links:fr,accessibility\nway/2,图书馆,24/7,藏书。,Catalogue https://example.fr,Use the side door.\n";
    let scene = open(described(table, "").path(), &[]);
    let [english, french, chinese] = ["en", "fr", "zh"].map(|code| profile(&scene.campus, "图书馆", code));
    assert_eq!([&*english.description, &french.description, &chinese.description], ["Books.", "Des livres.", "藏书。"]);
    assert_eq!((&*english.title, &*chinese.title), ("Library", "图书馆"));
    assert_eq!((english.links[0].label(), french.links[0].label()), ("library.example.edu", "Catalogue"));
    assert_eq!(english.hours, Some("24/7".to_owned().into()));
    assert_eq!(english.accessibility[..2], ["Partly wheelchair accessible", "Use the side door."]);
}

#[test]
fn the_built_in_campus_has_content_and_no_warning() {
    let scene = open("demo", &[]);
    assert_eq!(scene.campus.report.warnings, [""; 0]);
    let admissions = profile(&scene.campus, "Admissions", "en");
    assert_eq!((admissions.links.len(), &*admissions.host.unwrap().1), (3, "In East Lodge"));
    assert!(scene.picture(&profile(&scene.campus, "University Library", "en").photo.unwrap().0).is_ok());
}

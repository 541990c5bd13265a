//! The search list and the card, as the view model has them.

use bevy::{
    input::touch::TouchPhase,
    prelude::{KeyCode::*, *},
    window::WindowEvent,
};
use campus_roam::{
    plugins::{
        guide::Guide,
        shared::{CameraMode, Published, Selection},
    },
    ui::model::{Block, ButtonView, PlaceOrder, UiAction},
};

use super::game::Game;

fn labelled(buttons: &[ButtonView], label: &str) -> UiAction {
    buttons.iter().find(|button| button.label == label).unwrap().action.clone()
}

#[test]
fn rows_with_one_name_say_where_each_is_and_the_nearest_comes_first() {
    let mut game = Game::park();
    game.type_in("toilets");
    let rows: Vec<_> = game.view().search.results.iter().map(|row| [&*row.name, &row.detail, &row.distance]).collect();
    assert_eq!(rows, [["Toilets", "South-west of Library", "46 m"], ["Toilets", "South-east of Hall", "160 m"]]);
}

#[test]
fn enter_acts_on_the_row_that_was_clicked() {
    let mut game = Game::park();
    game.type_in("toilets");
    game.act(UiAction::ChooseResult(1));
    assert!(game.view().search.open && game.view().search.focused);
    game.tap(&[Enter]);
    let guide = game.get::<Guide>();
    assert!(guide.is_leading() && guide.target.unwrap().at(&game.scene().campus).x > 150.0);
    assert!(!game.view().search.open);
}

#[test]
fn a_click_or_a_tap_elsewhere_closes_the_list_and_does_nothing_else() {
    for by_touch in [false, true] {
        let mut game = Game::park();
        game.type_in("hall");
        let position = game.pixel_of(Vec3::new(4.0, 0.0, -12.0));
        if by_touch {
            for phase in [TouchPhase::Started, TouchPhase::Ended] {
                let touch = TouchInput { phase, position, window: Entity::PLACEHOLDER, force: None, id: 1 };
                game.send(WindowEvent::TouchInput(touch));
                game.step();
            }
        } else {
            game.click(position);
        }
        assert!(!game.view().search.open && !game.get::<Guide>().is_leading());
    }
}

#[test]
fn results_and_cards_offer_directions() {
    let mut game = Game::park();
    game.type_in("hall");
    game.act(labelled(&game.view().search.buttons, "Directions"));
    assert_eq!(game.view().directions.as_ref().unwrap().ends[1].name, "Hall");
    assert!(game.view().card.is_none() && !game.get::<Guide>().is_leading());

    game.act(UiAction::CloseDirections);
    let card = game.view().card.clone().unwrap();
    assert_eq!((&*card.title, &card.blocks[0]), ("Hall", &Block::Note("12 m high · 2 floors".to_owned())));
    game.act(card.action("Directions").unwrap());
    assert!(game.view().directions.as_ref().unwrap().remaining.is_some());
}

#[test]
fn a_pages_field_drives_the_same_list() {
    let mut game = Game::park();
    game.app.init_resource::<Published>();
    game.send(UiAction::Type("hall".to_owned()));
    game.send(UiAction::Result(PlaceOrder::Show));
    game.settle();
    assert_eq!((game.mode(), &*game.view().card.as_ref().unwrap().title), (CameraMode::Overview, "Hall"));
    // No button can do on a site what its key cannot.
    game.act(UiAction::Edit);
    game.step();
    assert!(game.view().card.is_some());
}

#[test]
fn views_and_actions_pass_through_json_and_stale_actions_change_nothing() {
    let mut game = Game::park();
    game.type_in("hall");
    let shown = serde_json::to_value(game.view()).unwrap();
    let action: UiAction = serde_json::from_value(shown["search"]["buttons"][1]["action"].clone()).unwrap();
    assert_eq!(action, UiAction::Result(PlaceOrder::Directions));

    game.act(UiAction::CloseSearch);
    use UiAction::*;
    for stale in [action, ChooseResult(9), Card(PlaceOrder::Go), SwapEnds, StartWalk, SeekTour(0.5), SetMaxSlope(-1.0)]
    {
        game.act(stale);
    }
    let view = game.view();
    assert!(view.directions.is_none() && !view.search.open && !view.step_free.on && game.get::<Selection>().is_empty());
}

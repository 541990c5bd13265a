//! A web page lays a search field of its own over ours, which brings a phone's keyboard and every input method with it.

use bevy::prelude::*;

use super::{
    ViewModel,
    actions::{PlaceOrder, UiAction},
};
use crate::plugins::web_page::{FromPage, ToPage};

pub(super) fn hear_field(mut heard: MessageReader<FromPage>, mut asked: MessageWriter<UiAction>) {
    asked.write_batch(heard.read().filter_map(|message| match message {
        FromPage::Query(query) => Some(UiAction::Type(query.clone())),
        FromPage::SearchKey(key) => match &**key {
            "ArrowDown" => Some(UiAction::StepResult(1)),
            "ArrowUp" => Some(UiAction::StepResult(-1)),
            "Ctrl+Enter" => Some(UiAction::Result(PlaceOrder::Show)),
            "Shift+Enter" => Some(UiAction::Result(PlaceOrder::Go)),
            "Enter" => Some(UiAction::Result(PlaceOrder::Walk)),
            "Escape" => Some(UiAction::CloseSearch),
            _ => None,
        },
        _ => None,
    }));
}

pub(super) fn focus_field(view: Res<ViewModel>, mut page: MessageWriter<ToPage>, mut told: Local<u32>) {
    let search = &view.search;
    if std::mem::replace(&mut *told, search.focus_count) == search.focus_count {
        return;
    }
    if search.query.is_empty() {
        page.write(ToPage::ResetField(search.focused));
    } else if search.focused {
        page.write(ToPage::FocusField);
    }
}

//! The vocabulary of panels. Each face has one renderer for it, so a new panel needs only a view.
//!
//! assets/site/model.d.ts has the same types.

use serde::Serialize;

use super::{
    actions::{Dial, UiAction},
    widgets::ButtonView,
};

/// A title over a column of blocks.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PanelView {
    pub title: String,
    pub subtitle: String,
    pub close: UiAction,
    /// These scroll when there is too little room, and on a phone they fold away.
    pub blocks: Vec<Block>,
    /// These stay in reach, so they should be few.
    pub footer: Vec<Block>,
}

/// One part of a panel. All text is plain, and a line break in it is kept.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase", tag = "kind", content = "with")]
pub enum Block {
    Heading(String),
    Text(String),
    /// Small print.
    Note(String),
    Warning(String),
    /// Such as "Open now", which is good, or "Closed".
    Status {
        text: String,
        good: bool,
    },
    Rule,
    /// Names and their values, in two columns.
    Facts(Vec<(String, String)>),
    Image(ImageView),
    Links(Vec<LinkView>),
    /// Side by side, on as many lines as they need.
    Buttons(Vec<ButtonView>),
    /// A tick box, whose action turns it the other way.
    Toggle(ButtonView),
    Slider(SliderView),
    /// A drop-down list, in which the pressed option is the chosen one.
    Choice(ChoiceView),
    /// The same with every option in sight. Any number may be pressed.
    Chips(ChoiceView),
    List(Vec<RowView>),
    /// Toggles, choices and buttons that share a line where they fit.
    Row(Vec<Block>),
}

/// One of the scene's pictures.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ImageView {
    /// Its name in the scene, which on a site is also its address.
    pub file: String,
    /// Empty if it only decorates.
    pub alt: String,
}

/// A link that leaves the campus.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LinkView {
    pub label: String,
    address: String,
}

/// A number between two limits. Moving it asks for [`UiAction::Set`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SliderView {
    pub label: String,
    pub dial: Dial,
    pub value: f32,
    pub(crate) range: [f32; 2],
    pub(crate) step: f32,
    /// The value in words, with its unit.
    pub reading: String,
}

/// Options, and what they are a choice of.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ChoiceView {
    /// It is always given to a screen reader, and is drawn only for a choice that has a line to itself.
    pub label: String,
    pub options: Vec<ButtonView>,
}

/// One line of a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RowView {
    pub label: String,
    /// Under the label.
    pub detail: String,
    /// At the end of the line, such as a distance or a key.
    pub note: String,
    pub chosen: bool,
    pub action: Option<UiAction>,
}

impl PanelView {
    pub(super) fn new(title: impl Into<String>, close: UiAction, blocks: Vec<Block>) -> Self {
        Self { title: title.into(), subtitle: String::new(), close, blocks, footer: Vec::new() }
    }

    /// Its blocks and then its footer's, with those of each [`Block::Row`] in that row's place.
    pub fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().chain(&self.footer).flat_map(|block| match block {
            Block::Row(blocks) => &blocks[..],
            _ => std::slice::from_ref(block),
        })
    }

    /// What the first button, toggle, option or row with this label asks for.
    pub fn action(&self, label: &str) -> Option<UiAction> {
        let among = |buttons: &[ButtonView]| Some(buttons.iter().find(|own| own.label == label)?.action.clone());
        self.all_blocks().find_map(|block| match block {
            Block::Buttons(buttons) => among(buttons),
            Block::Toggle(button) => among(std::slice::from_ref(button)),
            Block::Choice(choice) | Block::Chips(choice) => among(&choice.options),
            Block::List(rows) => rows.iter().find(|row| row.label == label)?.action.clone(),
            _ => None,
        })
    }
}

impl LinkView {
    /// None unless the address is a web page, a mailbox or a telephone number.
    pub fn new(label: impl Into<String>, address: &str) -> Option<Self> {
        let begins = |scheme: &str| address.get(..scheme.len()).is_some_and(|own| own.eq_ignore_ascii_case(scheme));
        let is_safe = ["http://", "https://", "mailto:", "tel:"].into_iter().any(begins);
        (is_safe && !address.contains(char::is_control)).then(|| Self { label: label.into(), address: address.into() })
    }

    /// To another page of the same site.
    pub(super) fn to_page(label: String, file: String) -> Self {
        Self { label, address: file }
    }

    pub fn address(&self) -> &str {
        &self.address
    }
}

impl RowView {
    pub(super) fn new(label: impl Into<String>, note: impl Into<String>, action: UiAction) -> Self {
        Self { label: label.into(), note: note.into(), action: Some(action), ..Self::default() }
    }
}

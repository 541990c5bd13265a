//! What a visitor can ask for, and the keys that ask for it.

use serde::{Deserialize, Serialize};

use crate::formats::{language::Language, settings::Settings};

/// Something that a key or a button can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Forward,
    Backward,
    Left,
    Right,
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    Run,
    Jump,
    Sink,
    Faster,
    Slower,
    MouseLook,
    Walk,
    Fly,
    Overview,
    Search,
    Map,
    WalkThere,
    Lost,
    Tour,
    NextStop,
    PreviousStop,
    Panorama,
    AddStop,
    Pick,
    Move,
    NudgeAway,
    NudgeCloser,
    NudgeLeft,
    NudgeRight,
    RotateLeft,
    RotateRight,
    Duplicate,
    Demolish,
    Plan,
    DrawBuilding,
    DrawPath,
    PlantTree,
    PlaceProp,
    Measure,
    Close,
    Undo,
    Redo,
    Save,
    SaveAs,
    Open,
    Help,
    Menu,
    FullScreen,
    Screenshot,
    Back,
    Quit,
}

/// An action, with its names and its usual keys.
pub struct Binding {
    pub action: Action,
    /// Its name in the settings file.
    pub name: &'static str,

    /// Key codes as the W3C names them, after any `Ctrl+` or `Ctrl+Shift+`.
    pub defaults: &'static [&'static str],
}

const fn bind(action: Action, name: &'static str, keys: &'static [&str]) -> Binding {
    Binding { action, name, defaults: keys }
}

/// Every action, under the messages that head them in the help.
pub(crate) const BINDINGS: [(&str, &[Binding]); 6] = {
    use Action::*;
    [
        (
            "keys-moving",
            &[
                bind(Forward, "forward", &["KeyW", "ArrowUp"]),
                bind(Backward, "backward", &["KeyS", "ArrowDown"]),
                bind(Left, "left", &["KeyA"]),
                bind(Right, "right", &["KeyD"]),
                bind(TurnLeft, "turn-left", &["ArrowLeft"]),
                bind(TurnRight, "turn-right", &["ArrowRight"]),
                bind(LookUp, "look-up", &["PageUp"]),
                bind(LookDown, "look-down", &["PageDown"]),
                bind(Run, "run", &["ShiftLeft", "ShiftRight"]),
                bind(Jump, "jump", &["Space"]),
                bind(Sink, "sink", &["KeyC"]),
                bind(Faster, "faster", &["Equal", "NumpadAdd"]),
                bind(Slower, "slower", &["Minus", "NumpadSubtract"]),
                bind(MouseLook, "mouse-look", &["KeyF"]),
            ],
        ),
        (
            "keys-finding",
            &[
                bind(Walk, "walk", &["Digit1"]),
                bind(Fly, "fly", &["Digit2"]),
                bind(Overview, "overview", &["Digit3"]),
                bind(Search, "search", &["Slash"]),
                bind(Map, "map", &["KeyM"]),
                bind(WalkThere, "walk-there", &["KeyG"]),
                bind(Lost, "lost", &["KeyR"]),
            ],
        ),
        (
            "keys-tours",
            &[
                bind(Tour, "tour", &["KeyT"]),
                bind(NextStop, "next-stop", &["KeyN"]),
                bind(PreviousStop, "previous-stop", &["KeyB"]),
                bind(Panorama, "panorama", &["KeyP"]),
                bind(AddStop, "add-stop", &["Ctrl+KeyB"]),
            ],
        ),
        (
            "keys-rearranging",
            &[
                bind(Pick, "pick", &["Enter"]),
                bind(Move, "move", &["KeyV"]),
                bind(NudgeAway, "nudge-away", &["KeyI"]),
                bind(NudgeCloser, "nudge-closer", &["KeyK"]),
                bind(NudgeLeft, "nudge-left", &["KeyJ"]),
                bind(NudgeRight, "nudge-right", &["KeyL"]),
                bind(RotateLeft, "rotate-left", &["KeyQ"]),
                bind(RotateRight, "rotate-right", &["KeyE"]),
                bind(Duplicate, "duplicate", &["Ctrl+KeyD"]),
                bind(Demolish, "demolish", &["Delete", "Backspace"]),
                bind(Undo, "undo", &["Ctrl+KeyZ"]),
                bind(Redo, "redo", &["Ctrl+KeyY", "Ctrl+Shift+KeyZ"]),
                bind(Save, "save", &["Ctrl+KeyS"]),
            ],
        ),
        (
            "keys-planning",
            &[
                bind(Plan, "plan", &["Digit4"]),
                bind(DrawBuilding, "draw-building", &["Digit5"]),
                bind(DrawPath, "draw-path", &["Digit6"]),
                bind(PlantTree, "plant-tree", &["Digit7"]),
                bind(PlaceProp, "place-prop", &["Digit8"]),
                bind(Measure, "measure", &["Digit9"]),
                bind(Close, "close", &["Digit0"]),
            ],
        ),
        (
            "keys-window",
            &[
                bind(Open, "open", &["Ctrl+KeyO"]),
                bind(SaveAs, "save-as", &["Ctrl+Shift+KeyS"]),
                bind(Help, "help", &["F1"]),
                bind(Menu, "menu", &["F10"]),
                bind(FullScreen, "full-screen", &["F11"]),
                bind(Screenshot, "screenshot", &["F12"]),
                bind(Back, "back", &["Escape"]),
                bind(Quit, "quit", &["Ctrl+KeyQ"]),
            ],
        ),
    ]
};

pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    BINDINGS.into_iter().flat_map(|(_, group)| group)
}

impl Binding {
    /// What it does, in a few words.
    pub fn description(&self, language: &Language) -> String {
        language.text(&format!("key-{}", self.name))
    }
    /// A usual key gives way where the settings use it for another action, as older settings may.
    pub fn keys<'a>(&self, settings: &'a Settings) -> Vec<&'a str> {
        let is_free = |usual: &&str| !settings.keys.values().flatten().any(|key| key == usual);
        match settings.keys.get(self.name) {
            Some(keys) => keys.iter().map(String::as_str).collect(),
            None => self.defaults.iter().copied().filter(is_free).collect(),
        }
    }

    /// Makes `key` this action's only key, and takes it from any other action.
    pub(crate) fn rebind(&self, settings: &mut Settings, key: &str) {
        for other in bindings().filter(|other| other.action != self.action) {
            let keys = other.keys(settings);
            if keys.contains(&key) {
                let rest = keys.into_iter().filter(|&own| own != key).map(str::to_owned).collect();
                settings.keys.insert(other.name.to_owned(), rest);
            }
        }
        settings.keys.insert(self.name.to_owned(), vec![key.to_owned()]);
    }
}

impl Action {
    /// Whether its key is found by position, whatever the layout prints there. The others go by the printed letter.
    pub(crate) fn is_positional(self) -> bool {
        use Action::*;
        matches!(self, Forward | Backward | Left | Right | TurnLeft | TurnRight | LookUp | LookDown | Run | Jump | Sink)
            || self.repeats()
    }

    /// Whether a published site leaves it out.
    pub(crate) fn is_for_staff(self) -> bool {
        use Action::*;
        matches!(
            self,
            AddStop | Duplicate | Demolish | Plan | DrawBuilding | DrawPath | PlantTree | PlaceProp | Measure | Close
        ) || matches!(self, Save | SaveAs | Open | Screenshot | Quit)
    }

    /// Whether it changes what is picked, and so acts only while moving or planning.
    pub(crate) fn edits_selection(self) -> bool {
        self.repeats() || matches!(self, Self::Duplicate | Self::Demolish)
    }

    /// Whether holding its key asks again.
    pub(crate) fn repeats(self) -> bool {
        use Action::*;
        matches!(self, NudgeAway | NudgeCloser | NudgeLeft | NudgeRight | RotateLeft | RotateRight)
    }

    /// Its first key as a person would write it, or nothing if it has none.
    pub fn hint(self, settings: &Settings) -> String {
        let key = bindings().find(|binding| binding.action == self).and_then(|own| own.keys(settings).first().copied());
        key.map(key_label).unwrap_or_default()
    }
}

/// `Ctrl+KeyZ` as `Ctrl+Z`.
pub(crate) fn key_label(key: &str) -> String {
    let (modifiers, code) = key.split_at(key.rfind('+').map_or(0, |plus| plus + 1));
    let name = match code {
        "Slash" => "/",
        "Equal" | "NumpadAdd" => "+",
        "Minus" | "NumpadSubtract" => "−",
        "Escape" => "Esc",
        "ShiftLeft" | "ShiftRight" => "Shift",
        _ => ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(code),
    };
    let modifiers = if cfg!(target_os = "macos") { modifiers.replace("Ctrl", "Cmd") } else { modifiers.to_owned() };
    modifiers + name
}

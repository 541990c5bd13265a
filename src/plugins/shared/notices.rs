//! What the visitor is told.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>().add_message::<SceneError>();
}

/// Why something that the scene names cannot be shown. The window says so, and a picture with no window fails.
#[derive(Message)]
pub(crate) struct SceneError(pub String);

/// Something to tell the visitor.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    /// A failure stays until it is dismissed, or until there is good news on its topic.
    pub failure: bool,
    pub(crate) topic: Option<&'static str>,
}

impl Notice {
    pub fn news(text: impl Into<String>) -> Self {
        Self { text: text.into(), failure: false, topic: None }
    }

    /// As one message, since each replaces the one before.
    pub(crate) fn warnings(lines: &[String]) -> Option<Self> {
        const SHOWN: usize = 4;
        let more = (lines.len() > SHOWN).then(|| format!("and {} more", lines.len() - SHOWN));
        let shown: Vec<String> = lines.iter().take(SHOWN).cloned().chain(more).collect();
        (!shown.is_empty()).then(|| Self::news(shown.join("\n")))
    }

    pub(crate) fn failure(what: &str, error: &anyhow::Error) -> Self {
        Self { text: format!("{what}: {error:#}"), failure: true, topic: None }
    }

    pub(crate) fn about(self, topic: &'static str) -> Self {
        Self { topic: Some(topic), ..self }
    }

    /// Whether this makes an `earlier` failure untrue.
    pub fn settles(&self, earlier: &Self) -> bool {
        !self.failure && self.topic.is_some() && self.topic == earlier.topic
    }
}

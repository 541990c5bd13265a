//! What makes a scene an institution's own: its brand and its languages.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::SceneFile;
use crate::formats::{
    document::{Document, KeyPath, is_default},
    language::{self, Language, Languages, LocalText},
    place::WebLink,
    style::{BrandColours, Colour},
};

/// The `[brand]` of a scene file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Brand {
    /// A picture, which may be clear in parts.
    pub logo: Option<String>,
    pub colour: Option<Colour>,
    /// Of the call to action and of trimmings.
    pub accent: Option<Colour>,
    /// A TrueType or OpenType file.
    pub font: Option<String>,
    /// Where the logo and the name lead.
    pub home: Option<String>,
    pub action: Option<CallToAction>,
    /// CSS that follows the pages' own.
    pub stylesheet: Option<String>,
    /// Where the site will be, since the preview of a shared link needs whole addresses.
    pub address: Option<String>,
    /// Whether lamp posts carry banners; they do if there is a logo or a colour, unless this is given.
    pub banners: Option<bool>,
}

/// What a visitor is invited to do next, such as "Book a visit".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a call to action, such as { text = \"Apply\", link = \"https://example.edu\" }"
)]
pub struct CallToAction {
    pub text: LocalText,
    pub link: String,
}

/// The `[languages]` of a scene file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageSettings {
    /// Codes, of which the first is for a visitor who reads none of them. All that there are, unless given.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) offered: Vec<String>,
    /// Fluent files by code, each of which adds a language or changes messages of one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) files: BTreeMap<String, String>,
}

impl Brand {
    pub fn colours(&self) -> BrandColours {
        BrandColours::new(self.colour, self.accent)
    }

    pub(crate) fn has_banners(&self) -> bool {
        self.banners.unwrap_or(self.logo.is_some() || self.colour.is_some())
    }

    /// Whether there is anything for a page's masthead or a video's title card.
    pub(crate) fn shows(&self) -> bool {
        self.logo.is_some() || self.colour.is_some() || self.home.is_some() || self.action.is_some()
    }

    /// The link of the logo and the name.
    pub fn home_link(&self) -> Option<WebLink> {
        link(self.home.as_ref()?).ok()
    }

    /// The text and the link of the call to action.
    pub fn action_in(&self, language: &Language) -> Option<(&str, WebLink)> {
        let action = self.action.as_ref()?;
        Some((action.text.get(language), link(&action.link).ok()?))
    }

    /// The whole address of one of the site's files.
    pub(crate) fn address_of(&self, name: &str) -> Option<String> {
        let site = link(self.address.as_ref()?).ok()?;
        let folder = site.address().split(['?', '#']).next()?.trim_end_matches("index.html").trim_end_matches('/');
        Some(format!("{folder}/{name}"))
    }
}

fn link(text: &str) -> Result<WebLink, String> {
    WebLink::read(text).next().unwrap_or_else(|| Err("this link is empty".to_owned()))
}

pub(super) fn check(file: &SceneFile, document: &Document) -> Result<()> {
    let Brand { home, action, address, .. } = &file.brand;
    let action_link = action.as_ref().map(|action| &action.link);
    let links: [(KeyPath, _); 3] = [
        (&[&"brand", &"home"], home.as_ref()),
        (&[&"brand", &"action", &"link"], action_link),
        (&[&"brand", &"address"], address.as_ref()),
    ];
    for (key, text) in links {
        let help = "begin it with https://, http://, mailto: or tel:";
        ensure!(
            text.is_none_or(|text| link(text).is_ok()),
            document.mistake(key, "this link cannot be followed", help)
        );
    }
    let is_on_web = file.brand.address_of("").is_none_or(|address| address.starts_with("http"));
    let help = "give the folder that the site will be in, such as \"https://example.edu/tour/\"";
    ensure!(is_on_web, document.mistake(&[&"brand", &"address"], "this is not the address of a site", help));
    let is_worded = action.as_ref().is_none_or(|action| !action.text.is_empty());
    let help = "say what the link does, such as \"Book a visit\"";
    ensure!(is_worded, document.mistake(&[&"brand", &"action", &"text"], "the call to action has no text", help));

    let LanguageSettings { offered, files } = &file.languages;
    if let Some(code) = files.keys().find(|code| !language::is_code(code)) {
        let message = format!("`{code}` is not the code of a language");
        return Err(document.mistake(&[&"languages", &"files", code], &message, "use a code such as cy, ja or pt-BR"));
    }
    let all = Languages { offered: Vec::new(), own: files.clone() };
    for (i, code) in offered.iter().enumerate() {
        let key: KeyPath = &[&"languages", &"offered", &i];
        let is_known = all.codes().contains(&code.as_str());
        ensure!(is_known, document.mistake(key, &format!("there is no language `{code}`"), &all.help()));
        ensure!(!offered[..i].contains(code), document.mistake(key, "this language is listed twice", "remove it"));
    }
    Ok(())
}

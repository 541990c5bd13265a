//! The pages of a site, and the links between them.

use super::html::Escaped;
use crate::formats::{
    language::{Language, Languages},
    link::DeepLink,
};

/// One of the pages that need no 3D.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SitePage {
    Places,
    /// By its index among the scene's tours.
    Tour(usize),
}

/// What pages a site has, for a reader of one language.
pub(crate) struct SiteMap<'a> {
    pub(crate) language: &'a Language,
    pub(crate) offered: &'a Languages,
    /// Every language that the pages are in.
    pub(crate) languages: &'a [Language],
    /// Each tour that has a page: its index, the name that links know it by, and its title.
    pub(crate) tours: Vec<(usize, String, String)>,
}

/// How the name of a page ends for a reader of a language. Unless the scene lists that one, they get its first.
pub(crate) fn ending(languages: &Languages, code: &str) -> String {
    if languages.offered.iter().skip(1).any(|own| own == code) { format!(".{code}.html") } else { ".html".to_owned() }
}

impl SiteMap<'_> {
    /// Such as `places.html` or `tour-2.fr.html`.
    pub(crate) fn file(&self, page: SitePage) -> String {
        self.file_in(page, self.language)
    }

    fn file_in(&self, page: SitePage, language: &Language) -> String {
        let stem = match page {
            SitePage::Places => "places".to_owned(),
            SitePage::Tour(index) if self.tours.first().is_some_and(|first| first.0 == index) => "tour".to_owned(),
            SitePage::Tour(index) => format!("tour-{}", index + 1),
        };
        stem + &ending(self.offered, language.code())
    }

    /// A link into the game, whose words are the message `id`. The script hides it where there is no 3D.
    pub(super) fn game_link(&self, link: &DeepLink, id: &str) -> String {
        let (link, words) = (link.to_string(), self.language.text(id));
        format!(r#"<a class="game" href="./#{}">{}</a>"#, Escaped(&link), Escaped(&words))
    }

    pub(super) fn navigation(&self, here: SitePage) -> String {
        let current = |is_here: bool| if is_here { r#" aria-current="page""# } else { "" };
        let link = |page: SitePage, more: &str, words: &str| {
            format!(r#"<a href="{}"{}{more} dir="auto">{}</a>"#, self.file(page), current(page == here), Escaped(words))
        };
        let mut html = self.game_link(&DeepLink::default(), "page-campus-in-3d");
        html += &link(SitePage::Places, "", &self.language.text("places"));
        for (index, name, title) in &self.tours {
            html += &link(SitePage::Tour(*index), &format!(r#" data-tour="{}""#, Escaped(name)), title);
        }
        for other in self.languages.iter().filter(|&other| other != self.language) {
            let (file, code, name) = (self.file_in(here, other), Escaped(other.code()), other.name());
            html +=
                &format!(r#"<a class="language" href="{file}" hreflang="{code}" lang="{code}">{}</a>"#, Escaped(&name));
        }
        format!(r#"<nav class="site" aria-label="{}">{html}</nav>"#, Escaped(&self.language.text("page-site")))
    }
}

//! What every page has round its own content: a head, a header and a footer, in the scene's brand.

use std::fmt;

use super::{
    brand,
    html::{Escaped, head},
};
use crate::{formats::language::Language, io::scene::Scene};

const STYLE: &str = include_str!("../../../assets/page/page.css");
/// Whatever a page holds, the browser fetches nothing for it from another host.
const POLICY: &str = "default-src 'none'; img-src 'self' data:; font-src 'self' data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The parts of a self-contained web page in the scene's brand. `title` and `lead` are plain text; the rest is used as
/// it is.
pub(crate) struct Page<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) language: &'a Language,
    pub(crate) title: &'a str,
    pub(crate) lead: &'a str,
    pub(crate) style: &'a str,
    pub(crate) script: &'a str,
    pub(crate) main: &'a str,
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { scene, language, style, script, main, .. } = self;
        let (name, title, lead) = (scene.campus.name_in(language), Escaped(self.title), Escaped(self.lead));
        let head = head(language, POLICY, &language.pair(name, self.title), self.lead);
        let branding = brand::head(scene, &format!("{STYLE}{style}"));
        let masthead = match scene.file.brand.shows() {
            true => brand::masthead(scene, language),
            false => format!(r#"<p class="kicker"><bdi>{}</bdi></p>"#, Escaped(name)),
        };
        let credits = scene.campus.report.credits.iter().cloned().chain([language.text("brand-made-with")]);
        let credits: String = credits.map(|credit| format!("<p><bdi>{}</bdi></p>", Escaped(&credit))).collect();
        let action = brand::action(scene, language);
        write!(
            f,
            r#"{head}{branding}</head>
<body>
<header>{masthead}<h1><bdi>{title}</bdi></h1><p class="lead">{lead}</p></header>
<main>
{main}
</main>
<footer>{action}{credits}</footer>
<script>{script}</script>
</body>
</html>
"#
        )
    }
}

//! The front page. Its style and its first script are in it, so that the picture and the progress bar show at once.

use include_dir::Dir;
use serde_json::{Map, Value, json};

use super::SiteFile;
use crate::io::{
    page::{Escaped, brand, ending, head},
    scene::Scene,
};

static ASSETS: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets/site");
/// The scripts that are part of the page. Every other is a module in a file of its own.
const FIRST: [&str; 2] = ["load.js", "site.js"];
/// A later one overrides an earlier.
const STYLES: [&str; 4] = ["site.css", "panels.css", "overlay.css", "layout.css"];
/// What the cover may have to say before the game has started, or once it has stopped.
const COVER_WORDS: [&str; 9] = [
    "cover-loading",
    "cover-building",
    "cover-tour",
    "places-all",
    "cover-reload",
    "cover-lost",
    "cover-crashed",
    "cover-failed",
    "cover-needs-server",
];
/// The browser itself refuses to contact any other host.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; font-src 'self' data:; style-src 'unsafe-inline'; \
    script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'";

/// The files that the front page refers to.
pub(crate) struct IndexAssets {
    pub(crate) program: SiteFile,
    pub(crate) pack: SiteFile,
    pub(crate) script: SiteFile,
    pub(crate) unpacker: SiteFile,
    pub(crate) cover: SiteFile,
    pub(crate) has_tour: bool,
}

fn asset(name: &str) -> &'static str {
    ASSETS.get_file(name).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

/// The modules that draw the interface, each with the name by which the others import it.
pub(super) fn modules() -> impl Iterator<Item = (&'static str, SiteFile)> {
    ASSETS.files().filter_map(|file| {
        let name = file.path().to_str().filter(|name| !FIRST.contains(name))?;
        Some((name, SiteFile::stamped(name.strip_suffix(".js")?, "js", file.contents().to_vec())))
    })
}

/// With nothing in it that could end its `script` element.
fn embedded(value: Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn cover_words(scene: &Scene) -> Map<String, Value> {
    let languages = &scene.languages;
    let words = |code: &str| {
        let language = languages.negotiate(&[code]);
        let words = COVER_WORDS.into_iter().map(|id| (id, language.text(id)));
        let action = scene.file.brand.action_in(&language).map_or("", |(text, _)| text);
        let own = [("direction", language.direction()), ("name", scene.campus.name_in(&language)), ("action", action)];
        let own = own.map(|(id, text)| (id, text.to_owned()));
        (code.to_owned(), words.chain(own).chain([("ending", ending(languages, code))]).collect())
    };
    languages.codes().into_iter().map(words).collect()
}

pub(crate) fn html(
    scene: &Scene,
    IndexAssets { program, pack, script, unpacker, cover, has_tour }: &IndexAssets,
) -> String {
    let (campus, language) = (&scene.campus, scene.languages.usual());
    let title = campus.name_in(&language);
    let (name, credit, cover) = (Escaped(title), campus.report.credits.join(" · "), &cover.name);
    let bytes = program.bytes.len() + pack.bytes.len();
    let parts = json!({ "program": program.name, "pack": pack.name, "script": script.name, "unpacker": unpacker.name, "bytes": bytes });
    let site = embedded(json!({ "parts": parts, "words": cover_words(scene) }));
    let (mut imports, mut preloads) = (Map::new(), String::new());
    for (name, file) in modules() {
        preloads += &format!(r#"<link rel="modulepreload" href="{}">"#, file.name);
        imports.insert(format!("./{name}"), format!("./{}", file.name).into());
    }
    let imports = embedded(json!({ "imports": imports }));
    let word = |id: &str| format!(r#"data-word="{id}">{}"#, Escaped(&language.text(id)));
    let pages = has_tour.then_some(("tour", "cover-tour")).into_iter().chain([("places", "places-all")]);
    let offer: String =
        pages.map(|(id, words)| format!(r#"<a id="{id}" href="{id}.html" {}</a> "#, word(words))).collect();
    let first = if *has_tour { "tour" } else { "places" };
    let without_script = format!(r#"<noscript><meta http-equiv="refresh" content="0; url={first}.html"></noscript>"#);
    let (credit, status, reload) = (Escaped(&credit), word("cover-loading"), word("cover-reload"));
    let description = match &scene.file.description {
        Some(own) => own.get(&language).to_owned(),
        None => language.format("cover-description", &[("name", title.into())]),
    };
    // The picture goes under a phone's notch, and the style keeps the panels clear of that.
    let head = head(&language, POLICY, title, &description).replacen(
        "initial-scale=1",
        "initial-scale=1, viewport-fit=cover",
        1,
    );
    let style = brand::head(scene, &STYLES.map(asset).concat());
    let home = brand::home(scene, &format!(r#"<h1><bdi id="name">{name}</bdi></h1>"#));
    let masthead = home + &brand::action(scene, &language).replacen("<a ", r#"<a data-word="action" "#, 1);
    let [load, start] = FIRST.map(asset);
    let script = start.replace(r#"import { get, load } from "./load.js";"#, load);
    format!(
        r#"{head}{without_script}{style}<script type="importmap">{imports}</script>
{preloads}
</head>
<body>
<main>
<canvas id="campus" tabindex="0" role="application" aria-label="{name}"></canvas>
<canvas id="photo" role="img" hidden></canvas>
<div id="screen"><div id="ui">
<div id="head">
<div id="top"><header id="masthead">{masthead}</header><div id="finder" role="search"></div></div>
<div id="categories"></div>
</div>
<div id="notices"><div id="failure" role="alert"></div><div id="news" role="status"></div></div>
<div id="sheets"></div>
<div id="advice"></div>
<div id="tools"></div>
<div id="side"></div>
<div id="corner"></div>
<div id="photo-tools"></div>
<div id="stick" aria-hidden="true"></div>
<p class="credits" dir="auto">{credit}</p>
<div id="spoken" class="unseen" role="status"></div>
</div></div>
<div id="cover">
<img src="{cover}" alt="" fetchpriority="high">
<section>
<h1><bdi data-word="name">{name}</bdi></h1>
<progress id="progress" value="0" aria-labelledby="status"></progress>
<p id="status" role="status" {status}</p>
<button id="reload" class="primary" type="button" {reload}</button>
<nav id="pages">{offer}</nav>
</section>
<p class="credits" dir="auto">{credit}</p>
</div>
</main>
<dialog id="share" aria-labelledby="share-title"></dialog>
<script id="site" type="application/json">{site}</script>
<script type="module">{script}</script>
</body>
</html>
"#
    )
}

//! The front page. Its style and script are in it, so that the picture and the progress bar show at once.

use serde_json::json;

use super::SiteFile;
use crate::{
    campus::Campus,
    io::page::{Escaped, head},
};

const STYLE: &str = include_str!("../../../assets/site/site.css");
const SCRIPT: &str = include_str!("../../../assets/site/site.js");
const LOAD: &str = include_str!("../../../assets/site/load.js");
/// The browser itself refuses to contact any other host.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; font-src data:; style-src 'unsafe-inline'; \
    script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'";

/// The files that the front page refers to.
pub(crate) struct IndexAssets {
    pub(crate) program: SiteFile,
    pub(crate) pack: SiteFile,
    pub(crate) script: SiteFile,
    pub(crate) cover: SiteFile,
    pub(crate) tour: Option<SiteFile>,
}

pub(crate) fn html(campus: &Campus, IndexAssets { program, pack, script, cover, tour }: &IndexAssets) -> String {
    let (name, credit, cover) = (Escaped(&campus.name), campus.report.credits.join(" · "), &cover.name);
    let bytes = program.bytes.len() + pack.bytes.len();
    let parts = json!({ "program": program.name, "pack": pack.name, "script": script.name, "bytes": bytes });
    let (mut offer, mut without_script) = (String::new(), String::new());
    if let Some(SiteFile { name, .. }) = tour {
        offer = format!(r#"<a id="tour" href="{name}">See the tour as a simple page</a>"#);
        without_script = format!(r#"<noscript><meta http-equiv="refresh" content="0; url={name}"></noscript>"#);
    }
    let (credit, script) = (Escaped(&credit), SCRIPT.replace(r#"import { get, load } from "./load.js";"#, LOAD));
    let head = head(
        &Default::default(),
        POLICY,
        &campus.name,
        &format!("Walk round {}, find your way and take the tour.", campus.name),
    );
    format!(
        r#"{head}<link rel="icon" href="data:,">{without_script}<style>{STYLE}</style>
</head>
<body>
<main>
<canvas id="campus" tabindex="0" role="application" aria-label="{name} in 3D. Arrow keys walk, and F1 lists the keys."></canvas>
<input id="search" type="search" hidden placeholder="Search the campus" aria-label="Search the campus" maxlength="200"
 dir="auto" autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="go">
</main>
<div id="cover">
<img src="{cover}" alt="" fetchpriority="high">
<section>
<h1 dir="auto">{name}</h1>
<progress id="progress" value="0" aria-labelledby="status"></progress>
<p id="status" role="status">Loading the campus…</p>
{offer}
</section>
<footer>{credit}</footer>
</div>
<dialog id="share"><form method="dialog">
<label>Copy this link <input id="link" readonly></label><button>Done</button>
</form></dialog>
<script type="module">const parts = {parts};
{script}</script>
</body>
</html>
"#
    )
}

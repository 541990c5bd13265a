//! A site served on loopback from a subfolder, with no headers of its own, and a visitor in Chromium.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use campus_roam::formats::{link::DeepLink, scene::View};
use serde_json::{Value, json};
use tempfile::TempDir;
use tiny_http::{Header, Response, Server};

use crate::{
    sharing::{browser::Browser, stderr},
    support,
};

const WEBGL: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader";
pub const DESKTOP: [u32; 2] = [1100, 680];
pub const PHONE: [u32; 2] = [390, 844];

pub struct Host {
    server: Arc<Server>,
    pub root: TempDir,
    /// Of the site's folder.
    pub address: String,
}

impl Host {
    pub fn publishing(input: &[&dyn AsRef<OsStr>]) -> Self {
        let viewer = std::env::var_os("CAMPUS_WEB_VIEWER").expect("CAMPUS_WEB_VIEWER names the viewer's folder");
        let root = TempDir::new().unwrap();
        let mut command = support::command();
        command.arg("publish").args(input).arg("--viewer").arg(viewer);
        let output = command.arg("-o").arg(root.path().join("open-day/campus")).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        Self::serving(root)
    }

    /// The site is in `open-day/campus` there.
    pub fn serving(root: TempDir) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let (serving, folder) = (server.clone(), root.path().to_owned());
        thread::spawn(move || serving.incoming_requests().for_each(|request| serve(request, &folder)));
        Self { address: format!("http://{}/open-day/campus/", server.server_addr()), server, root }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn serve(request: tiny_http::Request, root: &Path) {
    let path = root.join(request.url().split('?').next().unwrap().trim_start_matches('/'));
    let path = if path.is_dir() { path.join("index.html") } else { path };
    let kind = match path.extension().and_then(OsStr::to_str) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("jpg") => "image/jpeg",
        _ => "application/octet-stream",
    };
    let (status, bytes) = fs::read(path).map_or((404, Vec::new()), |bytes| (200, bytes));
    let kind = Header::from_bytes("Content-Type", kind).unwrap();
    _ = request.respond(Response::from_data(bytes).with_status_code(status).with_header(kind));
}

pub struct Visit {
    pub browser: Browser,
    /// What its screenshots are called.
    name: PathBuf,
}

impl Visit {
    pub fn new(name: &str, size: [u32; 2]) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("site");
        fs::create_dir_all(&folder).unwrap();
        Self { browser: Browser::start(WEBGL, size, if size == PHONE { 2 } else { 1 }), name: folder.join(name) }
    }

    /// A window of another size, with the browser's text at `text` times the usual.
    pub fn resize(&mut self, [width, height]: [u32; 2], text: u32) {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.browser.call("Emulation.setDeviceMetricsOverride", screen);
        self.browser.call("Page.setFontSizes", json!({ "fontSizes": { "standard": 16 * text } }));
        self.browser
            .wait_for(&format!("document.getElementById('screen').offsetHeight == {height} && innerWidth == {width}"));
    }

    /// Whether an element that the selector finds can be seen.
    pub fn shows(&mut self, selector: &str) -> bool {
        let visible = "own => own.checkVisibility({ visibilityProperty: true })";
        self.browser.eval(&format!("[...document.querySelectorAll({})].some({visible})", json!(selector))) == true
    }

    #[track_caller]
    pub fn until_shown(&mut self, selector: &str) {
        self.until(selector, |visit| visit.shows(selector));
    }

    #[track_caller]
    pub fn until_gone(&mut self, selector: &str) {
        self.until(&format!("rid of {selector}"), |visit| !visit.shows(selector));
    }

    /// The middle of the visible control that has this name or id, once there is one.
    #[track_caller]
    pub fn spot_of(&mut self, name: &str) -> [f64; 2] {
        let found = format!(
            "[...document.querySelectorAll('button, label, input, #stick')].find(own => own.checkVisibility()
                && [own.id, own.ariaLabel, own.querySelector('bdi')?.textContent, own.textContent].includes({}))",
            json!(name)
        );
        self.browser.wait_for(&format!("!!{found}"));
        self.browser.eval(&format!("{found}.scrollIntoView({{ block: 'nearest' }})"));
        let spot = format!("(box => [box.x + box.width / 2, box.y + box.height / 2])({found}.getBoundingClientRect())");
        serde_json::from_value(self.browser.eval(&spot)).unwrap()
    }

    /// With a finger on a phone, and otherwise with the mouse.
    #[track_caller]
    pub fn choose(&mut self, name: &str) {
        let spot = self.spot_of(name);
        if self.browser.eval("navigator.maxTouchPoints") == 0 { self.click(spot) } else { self.tap(spot) }
    }

    pub fn faults(&mut self) -> Vec<String> {
        faults(&mut self.browser)
    }

    pub fn open(&mut self, address: &str) {
        self.browser.visit(address);
        self.browser.wait_for("document.body.dataset.state == 'walkable' && location.hash.includes('heading')");
    }

    /// The address says where the visitor is.
    pub fn link(&mut self) -> DeepLink {
        self.browser.eval("location.hash").as_str().unwrap().parse().unwrap()
    }

    pub fn view(&mut self) -> View {
        self.link().at.unwrap()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let came = (0..1200).any(|_| {
            thread::sleep(std::time::Duration::from_millis(100));
            is_so(self)
        });
        self.browser.assert_had_no_error();
        assert!(came, "never {what}; the address is {}", self.browser.eval("location.hash"));
    }

    #[track_caller]
    pub fn until_title_has(&mut self, part: &str) {
        self.browser.wait_for(&format!("document.title.includes({})", json!(part)));
    }

    pub fn key(&mut self, kind: &str, key: &str, code: &str) {
        self.browser.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key, "code": code }));
    }

    pub fn press(&mut self, key: &str, code: &str) {
        ["keyDown", "keyUp"].iter().for_each(|kind| self.key(kind, key, code));
    }

    pub fn click(&mut self, [x, y]: [f64; 2]) {
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.browser.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn touch(&mut self, kind: &str, fingers: &[[f64; 2]]) {
        let points: Vec<Value> = (0..).zip(fingers).map(|(id, [x, y])| json!({ "id": id, "x": x, "y": y })).collect();
        self.browser.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }

    pub fn tap(&mut self, [x, y]: [f64; 2]) {
        // Waiting for a slow frame would make it a long press.
        self.browser
            .send("Input.dispatchTouchEvent", json!({ "type": "touchStart", "touchPoints": [{ "x": x, "y": y }] }));
        self.touch("touchEnd", &[]);
    }

    pub fn swipe(&mut self, from: &[[f64; 2]], to: &[[f64; 2]]) {
        self.touch("touchStart", from);
        self.touch("touchMove", to);
        self.touch("touchEnd", &[]);
    }

    /// Prints the frame rate over the next four seconds, with `held` down.
    pub fn count_frames(&mut self, what: &str, held: Option<[&str; 2]>) {
        const COUNT: &str = "(async () => {
            const next = () => new Promise(requestAnimationFrame).then(() => performance.now());
            const times = [await next()];
            while (times.at(-1) - times[0] < 4000) times.push(await next());
            return (times.length - 1) / (times.at(-1) - times[0]) * 1000;
        })()";
        held.into_iter().for_each(|[key, code]| self.key("keyDown", key, code));
        let rate = self.browser.eval(COUNT).as_f64().unwrap();
        held.into_iter().for_each(|[key, code]| self.key("keyUp", key, code));
        println!("{what}: {rate:.1} frames a second");
    }

    /// Kept for a person to look at.
    pub fn snapshot(&mut self, what: &str) -> Vec<u8> {
        let shot = self.browser.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        let bytes = STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        fs::write(format!("{}-{what}.png", self.name.display()), &bytes).unwrap();
        bytes
    }

    /// The same once the picture has settled. It must show more than a blank canvas would.
    pub fn screenshot(&mut self, what: &str) {
        self.browser.eval("new Promise(later => setTimeout(later, 500))");
        (0..3).for_each(|_| _ = self.browser.eval("new Promise(requestAnimationFrame)"));
        let bytes = self.snapshot(what);
        let picture = image::load_from_memory(&bytes).unwrap().into_rgb8();
        let colours: rustc_hash::FxHashSet<_> = picture.pixels().collect();
        assert!(colours.len() > 3000, "{what} has only {} colours", colours.len());
    }

    /// Nothing went wrong, and nothing was asked of anyone but `host`.
    pub fn assert_kept_to(&self, host: &Host) {
        self.browser.assert_had_no_error();
        assert_eq!(self.browser.requests().into_iter().find(|address| !address.starts_with(&host.address)), None);
    }
}

/// What axe-core finds, and whatever is off the screen, covered or out of reach.
pub fn faults(browser: &mut Browser) -> Vec<String> {
    if browser.eval("!window.axe") == true {
        let tools =
            std::env::var_os("WEB_TOOLS").expect("WEB_TOOLS names the folder that .ci/check-scripts has filled");
        let axe = fs::read_to_string(Path::new(&tools).join("node_modules/axe-core/axe.min.js")).unwrap();
        browser.eval(&format!("{axe}; 0"));
    }
    serde_json::from_value(browser.eval(include_str!("faults.js"))).unwrap()
}

//! The site in Firefox, driven over its Marionette protocol.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::visit::Host;
use crate::sharing::small_scene;

/// A port of its own choosing, WebGL on a software driver, and no name looked up, so that it calls nobody.
const PREFERENCES: &str = r#"user_pref("marionette.port", 0); user_pref("webgl.force-enabled", true);
    user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);"#;

struct Firefox {
    process: Child,
    replies: BufReader<TcpStream>,
    _profile: TempDir,
}

#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let mut attempts = (0..1200).inspect(|_| thread::sleep(Duration::from_millis(200)));
    attempts.find_map(|_| attempt()).unwrap_or_else(|| panic!("never {what}"))
}

impl Firefox {
    /// Under Xvfb, since it has no WebGL without a display.
    fn start() -> Self {
        let profile = TempDir::new().unwrap();
        fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let mut command = Command::new("xvfb-run");
        command.args([
            "-a",
            "firefox-esr",
            "--marionette",
            "--no-remote",
            "--width",
            "700",
            "--height",
            "520",
            "--profile",
        ]);
        let process = command
            .arg(profile.path())
            .env("HOME", profile.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let port: u16 = eventually("listening", || {
            fs::read_to_string(profile.path().join("MarionetteActivePort")).ok()?.trim().parse().ok()
        });
        let replies = BufReader::new(TcpStream::connect(("127.0.0.1", port)).unwrap());
        let mut firefox = Self { process, replies, _profile: profile };
        firefox.reply();
        firefox.call("WebDriver:NewSession", json!({}));
        firefox
    }

    fn reply(&mut self) -> Value {
        let mut length = Vec::new();
        self.replies.read_until(b':', &mut length).unwrap();
        let mut bytes = vec![0; String::from_utf8_lossy(&length).trim_end_matches(':').parse().unwrap()];
        self.replies.read_exact(&mut bytes).unwrap();
        serde_json::from_slice(&bytes).unwrap()
    }

    fn send(&mut self, command: &str, parameters: Value) -> std::io::Result<()> {
        let message = json!([0, 0, command, parameters]).to_string();
        write!(self.replies.get_mut(), "{}:{message}", message.len())
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        self.send(command, parameters).unwrap();
        let mut reply = self.reply();
        assert!(reply[2].is_null(), "{command}: {reply}");
        reply[3]["value"].take()
    }

    fn eval(&mut self, script: &str) -> Value {
        self.call("WebDriver:ExecuteScript", json!({ "script": format!("return {script}"), "args": [] }))
    }

    #[track_caller]
    fn wait_for(&mut self, condition: &str) {
        eventually(condition, || (self.eval(condition) == true).then_some(()));
    }

    fn type_in(&mut self, keys: &str) {
        let strokes =
            keys.chars().flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })));
        let keyboard = json!({ "type": "key", "id": "keys", "actions": strokes.collect::<Vec<_>>() });
        self.call("WebDriver:PerformActions", json!({ "actions": [keyboard] }));
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        _ = self.send("Marionette:Quit", json!({ "flags": ["eForceQuit"] }));
        _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER and firefox-esr"]
fn a_site_runs_in_firefox() {
    let scene = small_scene("start = { at = [52, 1] }");
    let (host, mut firefox) = (Host::publishing(&[&scene.path(), &"--quality", &"low"]), Firefox::start());
    firefox.call("WebDriver:Navigate", json!({ "url": host.address }));
    firefox.wait_for("'state' in document.body.dataset || location.pathname.endsWith('.html')");
    assert_eq!(firefox.eval("document.body.dataset.state"), "walkable");

    // WebDriver's name for Enter is a private letter.
    firefox.type_in("/south\u{e006}");
    firefox.wait_for("document.getElementById('news').textContent.includes('arrived at South Hall')");
    firefox.wait_for("document.querySelector('#card h2')?.textContent == 'South Hall'");

    let shot = firefox.call("WebDriver:TakeScreenshot", json!({ "full": false }));
    let bytes = STANDARD.decode(shot.as_str().unwrap()).unwrap();
    fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/firefox.png"), &bytes).unwrap();
    let picture = image::load_from_memory(&bytes).unwrap().into_rgb8();
    let colours: rustc_hash::FxHashSet<_> = picture.pixels().collect();
    assert!(colours.len() > 3000, "it has only {} colours", colours.len());
}

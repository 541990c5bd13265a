//! Headless Chromium, driven over its DevTools pipe.

use std::{
    io::{BufRead, BufReader, Write},
    os::unix::fs::MetadataExt,
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: &str = "--headless --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --remote-debugging-pipe";

pub struct Browser {
    chromium: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    events: Vec<Value>,
    _profile: TempDir,
}

impl Browser {
    pub fn open(page: &Path, size: [u32; 2]) -> Self {
        let mut browser = Self::start("--disable-gpu", size, 1);
        browser.visit(&format!("file://{}", page.display()));
        browser
    }

    /// Under 500 pixels wide, it is a phone. `density` is the screen's pixels along one of the page's.
    pub fn start(flags: &str, [width, height]: [u32; 2], density: u32) -> Self {
        let profile = TempDir::new().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium takes commands on descriptor 3 and answers on 4.
        let mut chromium = Command::new("sh")
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1"#, "sh"])
            .args(FLAGS.split(' ').chain(flags.split(' ')).chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(chromium.stdout.take().unwrap());
        let mut browser = Self { chromium, replies, session: None, calls: 0, events: Vec::new(), _profile: profile };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let mut attached = browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }));
        browser.session = Some(attached["sessionId"].take());
        for domain in ["Page", "Network", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": density, "mobile": width < 500 });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": width < 500 }));
        browser
    }

    pub fn visit(&mut self, address: &str) {
        self.eval("window.isLeft = true");
        self.call("Page.navigate", json!({ "url": address }));
        self.wait_for("!window.isLeft && document.readyState == 'complete'");
    }

    /// Does not wait for the answer.
    pub fn send(&mut self, method: &str, params: Value) {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.chromium.stdin.as_mut().unwrap(), "{request}\0").expect("chromium is on PATH");
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.ask(method, params).unwrap_or_else(|refusal| panic!("{method}: {refusal}"))
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.send(method, params);
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            bytes.pop().expect("chromium is on PATH, and answers");
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"] == self.calls {
                return if message["error"].is_null() { Ok(message["result"].take()) } else { Err(message) };
            }
            self.events.push(message);
        }
    }

    pub fn eval(&mut self, script: &str) -> Value {
        self.try_eval(script).unwrap_or_else(|refusal| panic!("{script}: {refusal}"))
    }

    /// Chromium refuses while one page gives way to another.
    fn try_eval(&mut self, script: &str) -> Result<Value, Value> {
        let mut outcome =
            self.ask("Runtime.evaluate", json!({ "expression": script, "returnByValue": true, "awaitPromise": true }))?;
        assert!(outcome["exceptionDetails"].is_null(), "{script}: {outcome}");
        Ok(outcome["result"]["value"].take())
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        for _ in 0..1200 {
            if self.try_eval(condition).is_ok_and(|value| value == true) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        self.assert_had_no_error();
        panic!("this never came true: {condition}");
    }

    pub fn press(&mut self, key: &str, code: u32) {
        for kind in ["keyDown", "keyUp"] {
            let text = if key == "Enter" { "\r" } else { "" };
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text }),
            );
        }
    }

    /// From the middle of an element, with the mouse or a finger.
    pub fn drag(&mut self, element: &str, [right, down]: [f64; 2], finger: bool) {
        const STEPS: u8 = 20;
        let bounds = self.eval(&format!("{element}.getBoundingClientRect().toJSON()"));
        let middle = |low: &str, high: &str| bounds[low].as_f64().unwrap().midpoint(bounds[high].as_f64().unwrap());
        for step in 0..=STEPS + 1 {
            let share = f64::from(step.min(STEPS)) / f64::from(STEPS);
            let (x, y) = (middle("left", "right") + right * share, middle("top", "bottom") + down * share);
            let stage = usize::from(step > 0) + usize::from(step > STEPS);
            if finger {
                let points = Vec::from_iter((stage < 2).then(|| json!({ "x": x, "y": y })));
                let kind = ["touchStart", "touchMove", "touchEnd"][stage];
                self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
            } else {
                let kind = ["mousePressed", "mouseMoved", "mouseReleased"][stage];
                self.call(
                    "Input.dispatchMouseEvent",
                    json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 }),
                );
            }
        }
    }

    /// No name became markup, nothing is wider than the screen, nothing was fetched and nothing went wrong.
    pub fn assert_is_tidy(&mut self) {
        assert_eq!(self.eval("[window.harmed, document.querySelector('img[src=x], b')].some(Boolean)"), false);
        assert_eq!(
            self.eval("document.documentElement.scrollWidth"),
            self.eval("document.documentElement.clientWidth")
        );
        assert_eq!(self.requests().len(), 1, "only the page itself");
        self.assert_had_no_error();
    }

    fn heard(&self, method: &str) -> impl Iterator<Item = &Value> {
        self.events.iter().filter(move |event| event["method"] == method).map(|event| &event["params"])
    }

    pub fn requests(&self) -> Vec<&str> {
        let addresses = self.heard("Network.requestWillBeSent").map(|sent| sent["request"]["url"].as_str().unwrap());
        addresses.filter(|address| !address.starts_with("data:")).collect()
    }

    #[track_caller]
    pub fn assert_had_no_error(&self) {
        assert_eq!(self.heard("Runtime.exceptionThrown").next(), None);
        assert_eq!(self.heard("Runtime.consoleAPICalled").find(|call| call["type"] == "error"), None);
        assert_eq!(self.heard("Log.entryAdded").find(|added| added["entry"]["level"] == "error"), None);
    }
}

impl Drop for Browser {
    /// Chromium ends, with all its processes, when the pipe closes.
    fn drop(&mut self) {
        _ = self.chromium.wait();
    }
}

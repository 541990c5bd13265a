//! The program in a window on an X server of its own, driven by real key and mouse events.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::support;

/// Only ends a test that has failed.
const LIMIT: Duration = Duration::from_secs(120);

/// Ends its process when the test does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Screen {
    game: Option<Running>,
    _server: Running,
    pub display: String,
    window: String,
    /// The program's home and working folder.
    home: TempDir,
}

impl Screen {
    pub fn new() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            game: None,
            _server: server,
            display: format!(":{number}"),
            window: String::new(),
            home: TempDir::new().unwrap(),
        }
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn start(&mut self, arguments: &[&dyn AsRef<OsStr>]) {
        let mut command = support::command();
        command.args(arguments).current_dir(self.home()).stderr(File::create(self.home().join("log")).unwrap());
        command.env("DISPLAY", &self.display).env("HOME", self.home()).env("CAMPUS_CONFIG_DIR", self.home());
        // Mesa looks there for a Wayland display, and complains if it is not set.
        command.env("XDG_RUNTIME_DIR", self.home());
        self.game = Some(Running(command.spawn().unwrap()));
    }

    /// Starts the program and waits until it can be played.
    pub fn open(&mut self, arguments: &[&dyn AsRef<OsStr>]) {
        self.start(arguments);
        self.window = self.until("a window", |screen| {
            screen.xdotool(&["search", "--name", "Campus Roam"]).lines().next().map(str::to_owned)
        });
        // There is no window manager to do it.
        self.send("windowfocus --sync WINDOW");
    }

    /// As a crash or a power cut would, with no chance to tidy up.
    pub fn kill(&mut self) {
        self.game = None;
    }

    /// Commands of `xdotool`.
    pub fn send(&self, commands: &str) -> String {
        self.xdotool(&commands.replace("WINDOW", &self.window).split(' ').collect::<Vec<_>>())
    }

    pub fn write(&self, text: &str) {
        self.xdotool(&["type", text]);
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("xdotool is installed").stdout).trim().to_owned()
    }

    pub fn title(&self) -> String {
        self.send("getwindowname WINDOW")
    }

    #[track_caller]
    pub fn until<T>(&mut self, what: &str, mut found: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let ended = self.game.as_mut().unwrap().0.try_wait().unwrap();
            if let Some(found) = found(self) {
                return found;
            }
            let hopeful = ended.is_none() && start.elapsed() < LIMIT;
            assert!(hopeful, "no {what}; the title is {:?}, the status {ended:?}\n{}", self.title(), self.log());
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    /// Sends `commands`, and waits for a title with `part` in it.
    #[track_caller]
    pub fn expect(&mut self, commands: &str, part: &str) -> String {
        self.send(commands);
        self.until(part, |screen| Some(screen.title()).filter(|title| title.contains(part)))
    }

    pub fn until_saved(&mut self) {
        self.until("save", |screen| screen.title().starts_with(|first| first != '*').then_some(()));
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        self.until("exit", |screen| screen.game.as_mut().unwrap().0.try_wait().unwrap())
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.home().join("log")).unwrap_or_default()
    }
}

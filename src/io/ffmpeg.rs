//! Running ffmpeg.

use std::{
    io::{self, BufRead, BufReader, ErrorKind},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
};

use anyhow::{Context, Result, bail};

/// Bytes. A damaged video that plays for days complains without end.
const MAX_LOG: usize = 1 << 20;

/// A running ffmpeg. Dropping it ends the process.
pub(crate) struct Ffmpeg {
    pub(crate) process: Child,
    /// It is kept in memory, since what it has to say may be that the disk is full.
    log: Arc<Mutex<String>>,
    listener: Option<JoinHandle<()>>,
}

impl Ffmpeg {
    pub(crate) fn command() -> Command {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error"]);
        command
    }

    /// If there is no ffmpeg, the error says that `job` needs it, and what to do `instead`.
    pub(crate) fn start(command: &mut Command, job: &str, instead: &str) -> Result<Self> {
        let mut process = match command.stderr(Stdio::piped()).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => bail!(
                "{job} needs ffmpeg, which is not on PATH. Install it with `apt install ffmpeg`, \
                 `brew install ffmpeg` or `winget install ffmpeg`, or {instead}"
            ),
            started => started.context("cannot start ffmpeg")?,
        };
        let messages = BufReader::new(process.stderr.take().context("ffmpeg has no messages")?);
        let log = Arc::new(Mutex::new(String::new()));
        let shared = Arc::clone(&log);
        let listener = thread::spawn(move || {
            for line in messages.split(b'\n').map_while(Result::ok) {
                let mut log = shared.lock().unwrap_or_else(PoisonError::into_inner);
                if log.len() < MAX_LOG {
                    log.extend([&*String::from_utf8_lossy(&line), "\n"]);
                }
            }
        });
        Ok(Self { process, log, listener: Some(listener) })
    }

    /// Until it has ended, and all that it printed has been read.
    pub(crate) fn wait(&mut self) -> io::Result<ExitStatus> {
        let status = self.process.wait()?;
        _ = self.listener.take().map(JoinHandle::join);
        Ok(status)
    }

    /// All that it has printed.
    pub(crate) fn log(&self) -> String {
        self.log.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Its first complaints, each on a new line.
    pub(crate) fn said(&self) -> String {
        // Each line may begin with the name and memory address of a part of ffmpeg.
        let plain = |line: &str| format!("\n  {}", line.split_once("] ").map_or(line, |(_, rest)| rest));
        self.log().lines().take(3).map(plain).collect()
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

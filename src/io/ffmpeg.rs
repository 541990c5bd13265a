//! Running ffmpeg.

use std::{
    fs,
    io::ErrorKind,
    process::{Child, Command},
};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

/// A running ffmpeg. Dropping it ends the process.
pub struct Ffmpeg {
    pub process: Child,
    log: NamedTempFile,
}

impl Ffmpeg {
    pub fn command() -> Command {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error"]);
        command
    }

    /// If there is no ffmpeg, the error says that `job` needs it, and what to do `instead`.
    pub fn start(command: &mut Command, job: &str, instead: &str) -> Result<Self> {
        let log = NamedTempFile::new().context("cannot make a temporary file for ffmpeg's messages")?;
        match command.stderr(log.reopen()?).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => bail!(
                "{job} needs ffmpeg, which is not on PATH. Install it with `apt install ffmpeg`, \
                 `brew install ffmpeg` or `winget install ffmpeg`, or {instead}"
            ),
            started => Ok(Self { process: started.context("cannot start ffmpeg")?, log }),
        }
    }

    /// All that it has printed.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap_or_default()).into_owned()
    }

    /// Its first complaints, each on a new line.
    pub fn said(&self) -> String {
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

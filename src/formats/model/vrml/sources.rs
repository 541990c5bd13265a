//! The files of a world, and what is said about places in them.

use std::{borrow::Cow, collections::BTreeSet, rc::Rc};

use anyhow::{Context, Error, Result, anyhow};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;

use super::limits::MAX_NAME;
use crate::formats::{
    limits::MAX_BYTES,
    model::{FileResolver, mistake},
    names, text, unpack,
};

const MOST_WARNINGS: usize = 100;

/// A byte of one of the files.
#[derive(Clone, Copy, Debug, Default)]
pub struct SourceLocation {
    file: u32,
    offset: u32,
}

impl SourceLocation {
    pub(crate) const START: Self = Self { file: 0, offset: 0 };
}

/// One of a world's files, unpacked.
pub(crate) struct Source<'a> {
    index: u32,
    pub(crate) name: String,
    /// Unpacked, and with no byte order mark.
    pub(crate) bytes: Cow<'a, [u8]>,
}

impl Source<'_> {
    pub(crate) fn at(&self, offset: usize) -> SourceLocation {
        SourceLocation { file: self.index, offset: offset as u32 }
    }

    pub(crate) fn error(&self, offset: usize, message: &str) -> Error {
        mistake::at(&self.name, &self.bytes, offset, message)
    }

    fn check_header(&self) -> Result<()> {
        let start = self.bytes.trim_ascii_start();
        let head: Vec<u8> = start.iter().take(40).filter(|byte| **byte > b' ').map(u8::to_ascii_uppercase).collect();
        let begins = |ways: &[&str]| ways.iter().any(|way| head.starts_with(way.as_bytes()));
        let message = if begins(&["#VRMLV2", "#VRML2", "#VRML97"]) {
            return Ok(());
        } else if begins(&["#VRMLV1", "#VRML1"]) {
            "this is VRML 1.0, and only VRML97 is read; convert it with `vrml1to2 old.wrl new.wrl` \
             or Coin's `ivvrml -2`"
        } else if begins(&["#X3D"]) {
            "this is X3D, and only VRML97 is read; export it again as VRML97 or glTF"
        } else if start.is_empty() {
            "the file is empty"
        } else {
            "this is not VRML97, whose first line is `#VRML V2.0 utf8`"
        };
        Err(self.error(0, message))
    }
}

/// A file that a URL was found to mean.
pub(crate) struct ResolvedUrl {
    pub(crate) name: String,
    /// What follows `#`.
    pub(crate) fragment: String,
    /// Whether it lies just where the URL says.
    pub(crate) exact: bool,
}

/// Opens a world's files within the limits, and collects warnings about them.
pub(crate) struct Sources<'a> {
    pub(crate) files: &'a FileResolver<'a>,
    opened: Vec<Rc<Source<'a>>>,
    /// Bytes in all.
    pub(crate) size: usize,
    said: FxHashSet<String>,
    pub(crate) warnings: Vec<String>,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(files: &'a FileResolver<'a>) -> Self {
        Self { files, opened: Vec::new(), size: 0, said: FxHashSet::default(), warnings: Vec::new() }
    }

    pub(crate) fn open(&mut self, name: &str) -> Result<Rc<Source<'a>>> {
        self.add(name, self.files.read(name).with_context(|| name.to_owned())?.into())
    }

    pub(crate) fn add(&mut self, name: &str, mut bytes: Cow<'a, [u8]>) -> Result<Rc<Source<'a>>> {
        if unpack::is_stream(&bytes) {
            bytes = unpack::stream(&bytes, "unpack it first").with_context(|| name.to_owned())?.into();
        }
        bytes = match bytes {
            Cow::Borrowed(bytes) => text::unmarked(bytes),
            Cow::Owned(bytes) => text::unmarked(&bytes).into_owned().into(),
        };
        // Text copied from a web page is laid out with no-break spaces.
        if memchr::memmem::find(&bytes, "\u{a0}".as_bytes()).is_some()
            && let Ok(text) = str::from_utf8(&bytes)
        {
            bytes = text.replace('\u{a0}', " ").into_bytes().into();
        }
        let source = Rc::new(Source { index: self.opened.len() as u32, name: name.to_owned(), bytes });
        source.check_header()?;
        self.size += source.bytes.len();
        self.opened.push(Rc::clone(&source));
        self.check_size(source.at(0))?;
        if let Some(offset) = stray_byte(&source.bytes) {
            let message = "this is not UTF-8, as VRML97 must be, so a letter in a name or a Text shows as a code \
                           such as %E9; save it again as UTF-8";
            self.warn(source.at(offset), message);
        }
        Ok(source)
    }

    pub(crate) fn check_size(&self, at: SourceLocation) -> Result<()> {
        if self.size as u64 > MAX_BYTES {
            return Err(self.error(at, &format!("the world's files are past the limit of {} MiB", MAX_BYTES >> 20)));
        }
        Ok(())
    }

    pub(crate) fn name(&self, at: SourceLocation) -> &str {
        &self.opened[at.file as usize].name
    }

    /// Whether a URL names the main file.
    pub(crate) fn is_own_name(&self, url: &str) -> bool {
        let [own, other] = [self.name(SourceLocation::START), url].map(|path| names::split(path).1);
        own.eq_ignore_ascii_case(other)
    }

    pub(crate) fn error(&self, at: SourceLocation, message: &str) -> Error {
        self.opened[at.file as usize].error(at.offset as usize, message)
    }

    /// Each message is given once, at its first place.
    pub(crate) fn warn(&mut self, at: SourceLocation, message: &str) {
        if self.said.len() <= MOST_WARNINGS && !self.said.contains(message) {
            self.said.insert(message.to_owned());
            let warning = if self.said.len() > MOST_WARNINGS { anyhow!("and more") } else { self.error(at, message) };
            self.warnings.push(warning.to_string());
        }
    }

    pub(crate) fn list_unsupported(&mut self, types: &BTreeSet<String>) {
        if !types.is_empty() {
            let names = types.iter().take(MOST_WARNINGS);
            let names: Vec<&str> =
                names.map(|name| if name == "Script" { "Script (never run)" } else { name }).collect();
            self.warnings.insert(0, format!("unsupported nodes are left out: {}", names.join(", ")));
        }
    }

    /// The files on disk that `urls` mean, in order. For a web address, that is a copy beside the model.
    pub(crate) fn links(&self, at: SourceLocation, urls: &[String]) -> Vec<ResolvedUrl> {
        let from = self.name(at);
        let link = |url: &String| {
            let url = url.trim();
            let (before, fragment) = url.rsplit_once('#').unwrap_or((url, ""));
            let decoded = percent_decode_str(before).decode_utf8_lossy();
            // Exporters write names as they are, so a `%` or a `#` may be part of one.
            [&*decoded, before, url].into_iter().find_map(|path| {
                let path = without_scheme(path);
                let name = self.files.find(from, path)?;
                let exact = name.eq_ignore_ascii_case(&plainest(&format!("{from}/../{path}")));
                Some(ResolvedUrl { name, fragment: fragment.to_owned(), exact })
            })
        };
        urls.iter().take(16).filter(|url| url.len() < 4096).filter_map(link).collect()
    }

    pub(crate) fn missing(&mut self, at: SourceLocation, what: &str, urls: &[String]) {
        if let Some(url) = urls.iter().take(16).rfind(|url| !url.trim().is_empty()) {
            let remote = url.contains("://") && !url.starts_with("file:");
            let hint = if remote { "; nothing is downloaded, so put a copy beside the model" } else { "" };
            let url: String = url.chars().filter(|letter| !letter.is_control()).take(MAX_NAME).collect();
            self.warn(at, &format!("the {what} `{url}` is missing{hint}"));
        }
    }
}

/// The first that is not UTF-8, other than after a `#`, since in a comment it does no harm.
fn stray_byte(bytes: &[u8]) -> Option<usize> {
    str::from_utf8(bytes).err()?;
    let mut start = 0;
    for line in bytes.split(|&byte| byte == b'\n' || byte == b'\r') {
        if let Err(error) = str::from_utf8(&line[..memchr::memchr(b'#', line).unwrap_or(line.len())]) {
            return Some(start + error.valid_up_to());
        }
        start += line.len() + 1;
    }
    None
}

fn without_scheme(url: &str) -> &str {
    url.split_once("://").map_or(url.strip_prefix("file:").unwrap_or(url), |(_, rest)| rest)
}

/// With no needless `.` or `..`, so that a file has one name however it is reached.
fn plainest(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

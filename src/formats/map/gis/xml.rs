//! XML as a tree of elements, without their namespaces.
//!
//! The `kml` crate does not serve: it never returns from a file that is cut within a placemark, recurses without
//! limit, and drops a field that is written as CDATA.

use anyhow::{Result, anyhow, bail, ensure};
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use crate::formats::{limits, unpack::DAMAGED};

/// Elements inside one another.
const DEEPEST: usize = 100;

#[derive(Default)]
pub(super) struct Element {
    pub(super) tag: String,
    /// Its attribute `name`, or else `id`.
    pub(super) label: Option<String>,
    pub(super) text: String,
    pub(super) children: Vec<Element>,
}

impl Element {
    fn new(start: &BytesStart) -> Self {
        let attribute = |key| {
            let found = start.attributes().with_checks(false).flatten().find(|attribute| attribute.key.0 == key)?;
            Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
        };
        Self { tag: local(start).into(), label: attribute("name").or_else(|| attribute("id")), ..Self::default() }
    }

    pub(super) fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// The text of the first child of that name.
    pub(super) fn text_of<'a>(&'a self, tag: &'a str) -> Option<&'a str> {
        self.all(tag).next().map(|child| child.text.trim())
    }
}

fn local<'a>(start: &'a BytesStart) -> &'a str {
    start.name().0.rsplit(':').next().unwrap_or_default()
}

/// The name of the root element.
pub(super) fn root(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(start) | Event::Empty(start) => return Some(local(&start).into()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Element> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let line = |offset: u64| 1 + text.bytes().take(offset as usize).filter(|&byte| byte == b'\n').count();
    let (mut open, mut count) = (Vec::<Element>::new(), 0);
    loop {
        let event = reader.read_event();
        let event = event.map_err(|error| anyhow!("{DAMAGED} (line {}: {error})", line(reader.error_position())))?;
        match (event, open.last_mut()) {
            (Event::Start(start), _) => {
                count += 1;
                limits::check_elements(count)?;
                ensure!(open.len() < DEEPEST, "its elements are nested past the limit of {DEEPEST} deep");
                open.push(Element::new(&start));
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parent.children.push(child),
                (root, _) => return root.ok_or_else(|| anyhow!(DAMAGED)),
            },
            (Event::Text(piece), Some(element)) => element.text.push_str(&piece.xml10_content()),
            (Event::CData(piece), Some(element)) => element.text.push_str(&piece.xml10_content()),
            (Event::GeneralRef(name), Some(element)) => element.text.push_str(&unescaped(&format!("&{};", &*name))),
            (Event::Eof, _) => bail!("{DAMAGED} (it ends at line {}, within an element)", line(text.len() as u64)),
            _ => {}
        }
    }
}

/// Text with an entity that XML does not define stays as it is.
pub(super) fn unescaped(text: &str) -> String {
    let text = text.replace("&nbsp;", " ");
    unescape(&text).map_or_else(|_| text.clone(), String::from)
}

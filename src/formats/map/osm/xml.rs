//! OpenStreetMap XML, as the website, JOSM, Overpass and the command-line tools write it.

use std::{borrow::Cow, str::FromStr};

use anyhow::{Result, anyhow, bail};
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event, attributes::Attribute},
};

use super::{ElementHeader, Elements, Member, Position, StringInterner, Vertex, check_remark};
use crate::formats::{
    limits,
    map::{KINDS, SkippedElement, unread},
    unpack::DAMAGED,
};

pub(crate) fn read(text: &str) -> Result<Elements> {
    let mut reader = Reader::from_str(text);
    let mut parser = Parser::default();
    let (mut depth, mut whole) = (0, false);
    let line = |offset: u64| 1 + text.bytes().take(offset as usize).filter(|&byte| byte == b'\n').count();
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) if depth == 1 && tag.name().0 == "remark" => {
                check_remark(&reader.read_text(tag.name()).map_err(|_| anyhow!(DAMAGED))?.xml10_content())?;
            }
            Ok(Event::Start(tag)) => {
                parser.open(&tag, depth)?;
                depth += 1;
            }
            Ok(Event::Empty(tag)) => {
                parser.open(&tag, depth)?;
                parser.close(depth)?;
                whole = depth == 0;
            }
            Ok(Event::End(_)) => {
                depth -= 1;
                parser.close(depth)?;
                whole = depth == 0;
            }
            Ok(Event::Eof) if whole && depth == 0 => return Ok(parser.elements),
            Ok(Event::Eof) => bail!("{DAMAGED} (it ends at line {}, before </osm>)", line(text.len() as u64)),
            Ok(_) => {}
            Err(error) => bail!("{DAMAGED} (line {}: {error})", line(reader.error_position())),
        }
    }
}

#[derive(Default)]
struct Parser {
    elements: Elements,
    words: StringInterner,
    header: ElementHeader,
    /// Of the element being read; none between elements and inside a bad one.
    body: Option<Body>,
}

enum Body {
    Node(Option<Position>),
    Way(Vec<Vertex>),
    Relation(Vec<Member>),
}

impl Parser {
    fn open(&mut self, tag: &BytesStart, depth: i32) -> Result<()> {
        match (depth, tag.name().0, &mut self.body) {
            (0, name, _) => {
                check_root(name)?;
                let [owner] = attributes(tag, ["copyright"]);
                let owner = owner.as_ref().map(|owner| unescaped(owner).into_owned());
                self.elements.credit = owner.filter(|owner| !owner.to_lowercase().contains("openstreetmap"));
            }
            (1, "node" | "way" | "relation", _) => self.begin_element(tag),
            (1, "bounds", _) => {
                let edges = attributes(tag, ["minlon", "minlat", "maxlon", "maxlat"]);
                self.elements.declare_bounds(edges.map(|edge| number(&edge)));
            }
            (1, "bound", _) => {
                let [edges] = attributes(tag, ["box"]);
                let mut edges = raw(&edges).split(',').map(|edge| edge.trim().parse().ok());
                let [south, west, north, east] = [(); 4].map(|()| edges.next().flatten());
                self.elements.declare_bounds([west, south, east, north]);
            }
            (1, "error", _) => bail!("the server stopped before the end of the map; download it again"),
            (2, "tag", Some(_)) => {
                if let [Some(key), Some(value)] = attributes(tag, ["k", "v"]) {
                    self.words.add_tag(&mut self.header.tags, &unescaped(&key), &unescaped(&value));
                }
            }
            (2, "nd", Some(Body::Way(vertices))) => vertices.push(vertex(tag)),
            (2, "member", Some(Body::Relation(members))) => {
                let [kind, id, role] = attributes(tag, ["type", "ref", "role"]);
                members.extend(Member::new(raw(&kind), number(&id).unwrap_or_default(), raw(&role), Vec::new()));
            }
            (3, "nd", Some(Body::Relation(members))) => {
                if let Some(member) = members.last_mut() {
                    member.vertices.push(vertex(tag));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn begin_element(&mut self, tag: &BytesStart) {
        let kind = tag.name().0;
        let [id, lat, lon, version, visible, action] =
            attributes(tag, ["id", "lat", "lon", "version", "visible", "action"]);
        let Some(id) = number(&id) else {
            self.elements
                .skipped
                .push(SkippedElement::new(format!("{kind}/{}", raw(&id)), "its id is not a whole number"));
            return;
        };
        let deleted = raw(&visible) == "false" || raw(&action) == "delete";
        self.header =
            ElementHeader { id, version: number(&version).unwrap_or_default(), deleted, ..ElementHeader::default() };
        self.body = Some(match kind {
            "node" => Body::Node(position(&lat, &lon)),
            "way" => Body::Way(Vec::new()),
            _ => Body::Relation(Vec::new()),
        });
    }

    fn close(&mut self, depth: i32) -> Result<()> {
        if depth != 1 {
            return Ok(());
        }
        let header = std::mem::take(&mut self.header);
        match self.body.take() {
            Some(Body::Node(at)) => self.elements.nodes.push((header, at)),
            Some(Body::Way(vertices)) => self.elements.ways.push((header, vertices)),
            Some(Body::Relation(members)) => self.elements.relations.push((header, members)),
            None => {}
        }
        limits::check_elements(self.elements.count())
    }
}

fn check_root(name: &str) -> Result<()> {
    match unread::by_root(&name.to_lowercase()) {
        Some(cure) => bail!("{cure}"),
        None if name.eq_ignore_ascii_case("osm") => Ok(()),
        None => bail!("this XML holds <{name}>, not <osm>; {KINDS}"),
    }
}

fn attributes<'a, const N: usize>(tag: &'a BytesStart, keys: [&str; N]) -> [Option<Attribute<'a>>; N] {
    let mut found = [const { None }; N];
    for attribute in tag.attributes().with_checks(false).flatten() {
        if let Some(index) = keys.iter().position(|key| *key == attribute.key.0) {
            found[index] = Some(attribute);
        }
    }
    found
}

fn raw<'a>(attribute: &'a Option<Attribute>) -> &'a str {
    attribute.as_ref().map_or("", |attribute| attribute.value.trim_ascii())
}

fn number<T: FromStr>(attribute: &Option<Attribute>) -> Option<T> {
    raw(attribute).parse().ok()
}

/// A bare `&`, typed by hand, stays as it is.
fn unescaped<'a>(attribute: &Attribute<'a>) -> Cow<'a, str> {
    attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| attribute.value.clone())
}

fn position(lat: &Option<Attribute>, lon: &Option<Attribute>) -> Option<Position> {
    Position::new(number(lat)?, number(lon)?)
}

fn vertex(tag: &BytesStart) -> Vertex {
    let [node, lat, lon] = attributes(tag, ["ref", "lat", "lon"]);
    Vertex::new(number(&node), position(&lat, &lon))
}

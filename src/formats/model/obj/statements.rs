//! What an OBJ file says, before its faces are cut into triangles.

use std::ops::Range;

use anyhow::Result;
use glam::{DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::lines::{Lines, quoted};
use crate::formats::model::{
    Model, Topology,
    limits::{MAX_COORDINATE, MAX_CORNERS, MAX_NODES, MAX_TRIANGLES, MAX_VERTICES, at_most, is_sane},
    mesh_builder::{FaceCorner, NormalSource},
};

/// Statements that change nothing that is drawn.
const IGNORED: [&[u8]; 9] = [b"mg", b"lod", b"bevel", b"c_interp", b"d_interp", b"usemap", b"maplib", b"vp", b"end"];
const FREE_FORM: [&[u8]; 11] =
    [b"cstype", b"deg", b"bmat", b"step", b"curv", b"curv2", b"surf", b"parm", b"trim", b"hole", b"scrv"];

/// A face, a line or a set of points.
pub(crate) struct Element {
    pub(crate) corners: Range<u32>,
    pub(crate) material: u32,
    pub(crate) topology: Topology,
}

/// An object, or a group in one.
pub struct Group {
    pub(crate) name: Option<String>,
    pub(crate) parent: Option<usize>,
    pub(crate) elements: Vec<Element>,
}

/// The parsed contents of an OBJ file.
#[derive(Default)]
pub(crate) struct Statements {
    pub(crate) positions: Vec<DVec3>,
    /// As far as the last position that has one.
    colours: Vec<Option<Vec3>>,
    pub(crate) uvs: Vec<Vec2>,
    /// Zero where the file's is of no use.
    pub(crate) normals: Vec<Vec3>,
    pub(crate) corners: Vec<FaceCorner>,
    pub(crate) groups: Vec<Group>,
    pub(crate) materials: Vec<Option<String>>,
    pub(crate) libraries: Vec<String>,
    state: ParserState,
}

#[derive(Default)]
struct ParserState {
    /// The names in force of the object, the group and the material.
    names: [Option<String>; 3],
    /// The group and the material that they stand for, once an element has needed them.
    chosen: Option<(usize, u32)>,
    groups: FxHashMap<(Option<usize>, Option<String>), usize>,
    materials: FxHashMap<Option<String>, u32>,
    /// A bit for each smoothing group.
    bits: FxHashMap<String, u32>,
    smoothing: u32,
    triangles: usize,
    /// The highest position that an element uses, and where in the file.
    highest: (u32, usize),
    /// The kinds of fault that have been reported.
    reported: Vec<&'static str>,
}

impl Statements {
    pub(crate) fn parse(mut lines: Lines, model: &mut Model) -> Result<Self> {
        let mut file = Self::default();
        while let Some(keyword) = lines.keyword() {
            let start = lines;
            let fault = file.statement(keyword, &mut lines)?;
            if let Some(fault) = fault.filter(|fault| !file.state.reported.contains(fault)) {
                file.state.reported.push(fault);
                model.warn(start.mistake(format!("{} {fault}", quoted(keyword))).to_string());
            }
            let within =
                at_most(file.positions.len().max(file.uvs.len()).max(file.normals.len()), MAX_VERTICES, "vertices")
                    .and_then(|()| at_most(file.state.triangles, MAX_TRIANGLES, "triangles"))
                    .and_then(|()| {
                        at_most(file.groups.len().max(file.materials.len()), MAX_NODES, "groups or materials")
                    });
            within.map_err(|error| start.mistake(error))?;
        }
        let ((highest, mark), count) = (file.state.highest, file.positions.len());
        if highest as usize > count {
            lines.mark = mark;
            return Err(lines.mistake(format!("there is no vertex {highest}: the file has {count}")));
        }
        Ok(file)
    }

    /// Tells why it was left out, if it was.
    fn statement(&mut self, keyword: &[u8], lines: &mut Lines) -> Result<Option<&'static str>> {
        let mut numbers = [0.0; 6];
        let name = |lines: &mut Lines| Some(lines.rest()).filter(|name| !name.is_empty() && name != "(null)");
        match keyword {
            b"v" | b"V" => {
                let start = *lines;
                let count = lines.numbers(&mut numbers)?;
                let [position, colour] = [0, 3].map(|first| DVec3::from_slice(&numbers[first..]));
                if count < 3 || !is_sane(position.as_vec3()) {
                    return Err(start.mistake(format!("a vertex needs three numbers, none past {MAX_COORDINATE:e}")));
                }
                if count == 6 {
                    self.colours.resize(self.positions.len(), None);
                    self.colours.push(Some(colour.as_vec3()));
                }
                self.positions.push(position);
            }
            b"vt" | b"VT" => {
                lines.numbers(&mut numbers[..2])?;
                let uv = DVec3::new(numbers[0], 1.0 - numbers[1], 0.0).as_vec3();
                self.uvs.push(if is_sane(uv) { uv.truncate() } else { Vec2::ZERO });
            }
            b"vn" | b"VN" => {
                lines.numbers(&mut numbers[..3])?;
                self.normals.push(DVec3::from_slice(&numbers).normalize_or_zero().as_vec3());
            }
            b"f" | b"F" | b"fo" => return self.element(Topology::Triangles, lines),
            b"l" | b"L" => return self.element(Topology::Lines, lines),
            b"p" | b"P" => return self.element(Topology::Points, lines),
            b"o" | b"O" => (self.state.names[0], self.state.names[1], self.state.chosen) = (name(lines), None, None),
            b"g" | b"G" => (self.state.names[1], self.state.chosen) = (name(lines), None),
            b"s" | b"S" => {
                let (group, bit) = (lines.rest().to_lowercase(), 1 << (self.state.bits.len() % 32));
                let is_off = matches!(&*group, "" | "0" | "off" | "null");
                self.state.smoothing = if is_off { 0 } else { *self.state.bits.entry(group).or_insert(bit) };
            }
            _ => match &*keyword.to_ascii_lowercase() {
                b"usemtl" => (self.state.names[2], self.state.chosen) = (name(lines), None),
                b"mtllib" => self.libraries.extend(name(lines)),
                word if IGNORED.contains(&word) => {}
                word if FREE_FORM.contains(&word) => {
                    return Ok(Some("is left out: export curved surfaces as polygons"));
                }
                // Skipping what may have been a vertex would spoil every face after it.
                word if word[0] == b'v' && word.get(1).is_some_and(|next| !next.is_ascii_alphabetic())
                    || !word.is_ascii() =>
                {
                    return Err(lines.mistake(format!("{} is not an OBJ statement", quoted(keyword))));
                }
                _ => return Ok(Some("is not an OBJ statement, and is left out with any other such line")),
            },
        }
        Ok(None)
    }

    fn element(&mut self, topology: Topology, lines: &mut Lines) -> Result<Option<&'static str>> {
        let first = self.corners.len();
        let own = if self.state.smoothing == 0 {
            NormalSource::Flat(first as u32)
        } else {
            NormalSource::Groups(self.state.smoothing)
        };
        while let Some(word) = lines.word() {
            let counts = [self.positions.len(), self.uvs.len(), self.normals.len()];
            let Some([Some(position), uv, normal]) = indices(word, counts) else {
                let form = "is not a corner: write a vertex's number, counted from 1, as 7, 7/2, 7//3 or 7/2/3";
                return Err(lines.mistake(format!("{} {form}", quoted(word))));
            };
            if position >= self.state.highest.0 {
                self.state.highest = (position + 1, lines.mark);
            }
            self.corners.push(FaceCorner { position, uv, shade: normal.map_or(own, NormalSource::Given) });
            let most = if topology == Topology::Triangles { MAX_CORNERS } else { MAX_TRIANGLES };
            at_most(self.corners.len() - first, most, "corners in one face or line")
                .map_err(|error| lines.mistake(error))?;
            if word.contains(&b'#') {
                lines.rest();
            }
        }
        let count = (self.corners.len() - first + 1).saturating_sub(topology.corners());
        if count == 0 {
            self.corners.truncate(first);
            return Ok(Some("has too few corners, and is left out with any other such line"));
        }
        self.state.triangles += count;
        self.add(first, topology);
        Ok(None)
    }

    /// Makes the corners from `first` on an element.
    fn add(&mut self, first: usize, topology: Topology) {
        let (group, material) = self.state.chosen.unwrap_or_else(|| {
            let [object, group, material] = self.state.names.clone();
            let parent = object.is_some().then(|| self.group(None, object));
            let group = parent.filter(|_| group.is_none()).unwrap_or_else(|| self.group(parent, group));
            let material = *self.state.materials.entry(material).or_insert_with_key(|name| {
                self.materials.push(name.clone());
                self.materials.len() as u32 - 1
            });
            (group, material)
        });
        self.state.chosen = Some((group, material));
        self.groups[group].elements.push(Element {
            corners: first as u32..self.corners.len() as u32,
            material,
            topology,
        });
    }

    fn group(&mut self, parent: Option<usize>, name: Option<String>) -> usize {
        *self.state.groups.entry((parent, name)).or_insert_with_key(|(_, name)| {
            self.groups.push(Group { name: name.clone(), parent, elements: Vec::new() });
            self.groups.len() - 1
        })
    }

    /// For a scan that has nothing but vertices.
    pub(crate) fn show_as_points(&mut self) {
        let point = |position| FaceCorner { position, uv: None, shade: NormalSource::Flat(0) };
        self.corners.extend((0..self.positions.len() as u32).map(point));
        self.add(0, Topology::Points);
    }

    /// Empty, or one for each position. They run to 1, or in some files to 255.
    pub(crate) fn colours(&self) -> Vec<[u8; 4]> {
        let scale = if self.colours.iter().flatten().any(|colour| colour.max_element() > 1.5) { 1.0 } else { 255.0 };
        let bytes = |colour: Vec3| (colour * scale).round().extend(255.0).to_array().map(|channel| channel as u8);
        let count = if self.colours.is_empty() { 0 } else { self.positions.len() };
        (0..count).map(|i| self.colours.get(i).copied().flatten().map_or([255; 4], bytes)).collect()
    }
}

/// The position, texture coordinate and normal that a corner names, from 0, when so many of each have been read.
fn indices(word: &[u8], counts: [usize; 3]) -> Option<[Option<u32>; 3]> {
    let (mut found, mut rest) = ([None; 3], word);
    for (slot, count) in found.iter_mut().zip(counts) {
        let is_relative = rest.first() == Some(&b'-');
        rest = &rest[usize::from(matches!(rest.first(), Some(b'-' | b'+')))..];
        let mut number = 0_u32;
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            (number, rest) = (number.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?, after);
        }
        if number > 0 {
            *slot = if is_relative { (count as u32).checked_sub(number) } else { Some(number - 1) };
        }
        match rest {
            [] | [b'#', ..] => return Some(found),
            [b'/', after @ ..] => rest = after,
            _ => return None,
        }
    }
    None
}

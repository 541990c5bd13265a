//! The points in a GPX file.

use anyhow::{Context, Result, bail, ensure};
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use crate::formats::geodesy::LatLon;

/// A waypoint, or a point of a route or a track.
#[derive(Clone, Debug, Default)]
pub(crate) struct GpxPoint {
    pub(crate) at: LatLon,
    pub(crate) name: Option<String>,
    pub(crate) text: Option<String>,
}

/// The contents of a GPX file.
#[derive(Debug, Default)]
pub(crate) struct Gpx {
    pub(crate) name: Option<String>,
    pub(crate) waypoints: Vec<GpxPoint>,
    /// All the routes, one after another.
    pub(crate) route: Vec<GpxPoint>,
    /// All the tracks and their segments, likewise.
    pub(crate) track: Vec<GpxPoint>,
}

pub(crate) fn parse(text: &str) -> Result<Gpx> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read_elements(&mut reader).with_context(|| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        format!("line {}", read.filter(|&byte| byte == b'\n').count() + 1)
    })
}

fn read_elements(reader: &mut Reader<&[u8]>) -> Result<Gpx> {
    let mut gpx = Gpx::default();
    let (mut open, mut content, mut point) = (Vec::<String>::new(), String::new(), GpxPoint::default());
    loop {
        match reader.read_event()? {
            Event::Start(element) => {
                let name = element.local_name().as_ref().to_owned();
                ensure!(!open.is_empty() || name == "gpx", "this is not a GPX file: it begins with <{name}>");
                if matches!(&*name, "wpt" | "rtept" | "trkpt") {
                    point = GpxPoint { at: position(&element)?, ..GpxPoint::default() };
                }
                open.push(name);
                content.clear();
            }
            Event::Text(text) => content += &text.xml10_content(),
            Event::CData(text) => content += &text.xml10_content(),
            Event::GeneralRef(entity) => content += &quick_xml::escape::unescape(&format!("&{};", &*entity))?,
            Event::End(_) => {
                let closed = open.pop().unwrap_or_default();
                let Some(parent) = open.last() else { return Ok(gpx) };
                let text = || Some(content.trim().to_owned()).filter(|text| !text.is_empty());
                match (&**parent, &*closed) {
                    ("wpt" | "rtept" | "trkpt", "name") => point.name = text(),
                    ("wpt" | "rtept" | "trkpt", "desc") => point.text = text().or(point.text),
                    ("wpt" | "rtept" | "trkpt", "cmt") => point.text = point.text.or_else(text),
                    ("gpx" | "metadata" | "rte" | "trk", "name") => gpx.name = gpx.name.or_else(text),
                    (_, "wpt") => gpx.waypoints.push(std::mem::take(&mut point)),
                    (_, "rtept") => gpx.route.push(std::mem::take(&mut point)),
                    (_, "trkpt") => gpx.track.push(std::mem::take(&mut point)),
                    _ => {}
                }
            }
            Event::Eof if open.is_empty() => bail!("this is not a GPX file: it has no <gpx> element"),
            Event::Eof => bail!("the file is cut off before </gpx>; export it again"),
            _ => {}
        }
    }
}

fn position(element: &BytesStart) -> Result<LatLon> {
    let degrees = |key: &str| -> Result<f64> {
        let text = element.try_get_attribute(key)?.with_context(|| format!("a point has no `{key}`"))?.value;
        text.trim().parse().with_context(|| format!("{key}=\"{text}\" is not a number of degrees"))
    };
    LatLon::try_from([degrees("lat")?, degrees("lon")?]).map_err(anyhow::Error::msg)
}

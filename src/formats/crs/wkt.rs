//! Well-known text, as in a `.prj` file: Esri's, OGC's first version and its second.

use anyhow::{Context, Result, bail};

use super::{Crs, DEGREE, Datum, EPSG, Projection, ProjectionMethod};

const DEEPEST: usize = 16;

/// `KEYWORD["word", 1, CHILD[...]]`.
#[derive(Default)]
struct WktNode<'a> {
    keyword: &'a str,
    words: Vec<&'a str>,
    children: Vec<WktNode<'a>>,
}

pub(crate) fn read(text: &str) -> Result<Crs> {
    let root = parse(text).context("the coordinate system's WKT is malformed")?;
    let projected = root.find(&["PROJCS", "PROJCRS"]);
    let system = projected.or(root.find(&["GEOGCS", "GEOGCRS", "GEODCRS"])).context("the WKT holds no map system")?;
    let unit = system.unit().unwrap_or(if projected.is_some() { 1.0 } else { DEGREE });
    // GDAL adds a PROJ string where the first version cannot say it all, as for Web Mercator.
    let extension =
        system.child(&["EXTENSION"]).filter(|node| node.name() == "proj4").and_then(|node| node.words.get(1));
    let mut crs = match (system.code().map(Crs::from_epsg), extension) {
        (Some(Ok(crs)), _) => crs,
        (_, Some(definition)) => Crs::from_proj(definition)?,
        _ => {
            let projection = projected.map(|system| projection(system, unit)).transpose()?;
            Crs::from_parts(&datum(system), projection.as_ref().map(Projection::proj_string).as_deref(), unit)?
        }
    };
    crs.vertical_unit = root.find(&["VERTCS", "VERT_CS", "VERTCRS"]).and_then(height_unit).or(crs.vertical_unit);
    Ok(crs)
}

fn height_unit(system: &WktNode) -> Option<f64> {
    let down = system.axes() == ["down"] || system.parameter(&["direction"]).and_then(|it| it.number(1)) == Some(-1.0);
    system.unit().map(|unit| if down { -unit } else { unit })
}

fn datum(system: &WktNode) -> Datum {
    let degrees = system.find(&["GEOGCS", "BASEGEOGCRS", "BASEGEODCRS"]).unwrap_or(system);
    let named = |node: &WktNode| EPSG.datum_named(node.words.first()?);
    let coded = degrees.code().and_then(|code| Some(EPSG.systems.get(&code)?.datum));
    let shift = degrees.find(&["TOWGS84"]).map(|node| node.words.iter().flat_map(|word| word.parse()).collect());
    let ellipsoid = degrees.find(&["SPHEROID", "ELLIPSOID"]);
    Datum {
        code: coded.or_else(|| named(degrees.find(&["DATUM"])?)).or_else(|| named(degrees)),
        ellipsoid: ellipsoid.and_then(|node| Some(Datum::radii(node.measure(1.0)?, node.number(2)?))),
        shift: shift.unwrap_or_default(),
        prime_meridian: degrees.find(&["PRIMEM"]).and_then(|node| node.measure(DEGREE)).unwrap_or_default() / DEGREE,
    }
}

/// `unit` is the system's, in metres.
fn projection(system: &WktNode, unit: f64) -> Result<Projection> {
    let holder = system.child(&["CONVERSION"]).unwrap_or(system);
    let method = holder.child(&["PROJECTION", "METHOD"]).context("the WKT names no projection")?;
    let radians = system.find(&["GEOGCS"]).and_then(WktNode::unit).unwrap_or(DEGREE);
    let measured = |starts: &[&str], usual: f64| holder.parameter(starts)?.measure(usual);
    let angle = |starts: &[&str]| Some((measured(starts, radians)?.to_degrees() * 1e10).round() / 1e10);
    let offset = |starts: &[&str]| measured(starts, unit);
    let origin = angle(&["latitudeofori", "latitudeofcen", "latitudeofnat", "latitudeofproj"]);
    // A cone may touch at one latitude and count from another.
    let touching = origin.filter(|_| holder.parameter(&["latitudeoffalse"]).is_some());
    let axes = match system.axes()[..] {
        ["west", "south"] => "ws",
        ["south", "west"] => "sw",
        _ if method.name().contains("southorient") => "ws",
        // Esri turns Krovak to the north by a scale of -1.
        _ if measured(&["xscale"], 1.0) == Some(1.0) => "sw",
        _ => "en",
    };
    Ok(Projection {
        method: method_named(method)?,
        latitude: angle(&["latitudeoffalse"]).or(origin),
        longitude: angle(&["centralmeridian", "longitudeof"]),
        parallels: [
            angle(&["standardparallel1", "latitudeof1st", "latitudeofstandard"]).or(touching),
            angle(&["standardparallel2", "latitudeof2nd"]),
        ],
        scale: measured(&["scalefactor", "ellipsoidscaling"], 1.0),
        azimuth: angle(&["azimuth"]),
        grid_angle: angle(&["rectifiedgridangle", "anglefromrectified", "xyplanerotation"]),
        false_origin: [offset(&["falseeasting", "eastingat"]), offset(&["falsenorthing", "northingat"])],
        axes,
    })
}

fn method_named(node: &WktNode) -> Result<ProjectionMethod> {
    let name = node.name();
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    Ok(match () {
        _ if has(&["transversemercator", "gausskruger"]) => ProjectionMethod::TransverseMercator,
        _ if has(&["obliquemercator", "skeworthomorphic", "swissoblique"]) && !has(&["twopoint", "laborde"]) => {
            ProjectionMethod::ObliqueMercator { from_centre: has(&["center", "variantb", "swiss"]) }
        }
        _ if has(&["auxiliarysphere", "pseudomercator"]) => ProjectionMethod::WebMercator,
        _ if name.starts_with("mercator") => ProjectionMethod::Mercator,
        _ if has(&["lambertconformal", "lambertconicconformal"]) => ProjectionMethod::LambertConformal,
        _ if has(&["lambertazimuthal"]) => ProjectionMethod::LambertAzimuthal,
        _ if has(&["albers"]) => ProjectionMethod::Albers,
        _ if has(&["equidistantconic"]) => ProjectionMethod::EquidistantConic,
        _ if has(&["polarstereo", "northpole", "southpole"]) => ProjectionMethod::PolarStereographic,
        _ if has(&["obliquestereo", "doublestereo"]) => ProjectionMethod::ObliqueStereographic,
        _ if has(&["stereographic"]) => ProjectionMethod::Stereographic,
        _ if has(&["equirectangular", "equidistantcylindrical", "platecarree"]) => ProjectionMethod::Equirectangular,
        _ if has(&["cassini"]) => ProjectionMethod::Cassini,
        _ if has(&["polyconic"]) => ProjectionMethod::Polyconic,
        _ if has(&["sinusoidal"]) => ProjectionMethod::Sinusoidal,
        _ if has(&["krovak"]) => ProjectionMethod::Krovak,
        _ => bail!("the projection {:?} is not supported", node.words.first().unwrap_or(&"")),
    })
}

/// A nameless node that holds the text's own.
fn parse(mut text: &str) -> Option<WktNode<'_>> {
    let mut open = vec![WktNode::default()];
    loop {
        text = text.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if text.is_empty() {
            return open.pop().filter(|_| open.is_empty());
        } else if let Some(quoted) = text.strip_prefix('"') {
            let word;
            (word, text) = quoted.split_once('"')?;
            open.last_mut()?.words.push(word);
        } else if let Some(rest) = text.strip_prefix(']') {
            let node = open.pop()?;
            open.last_mut()?.children.push(node);
            text = rest;
        } else {
            let word;
            (word, text) = text.split_at(text.find(['[', ']', ',']).unwrap_or(text.len()));
            match text.strip_prefix('[') {
                Some(_) if open.len() > DEEPEST => return None,
                Some(rest) => {
                    open.push(WktNode { keyword: word.trim(), ..WktNode::default() });
                    text = rest;
                }
                None => open.last_mut()?.words.push(word.trim()),
            }
        }
    }
}

impl WktNode<'_> {
    fn is(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.keyword))
    }

    fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    /// At any depth.
    fn find(&self, keywords: &[&str]) -> Option<&Self> {
        self.child(keywords).or_else(|| self.children.iter().find_map(|child| child.find(keywords)))
    }

    /// In lower case, with only its letters and digits.
    fn name(&self) -> String {
        self.words.first().unwrap_or(&"").to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect()
    }

    fn number(&self, index: usize) -> Option<f64> {
        self.words.get(index)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Its number in metres or radians, by its own unit or else by `usual`.
    fn measure(&self, usual: f64) -> Option<f64> {
        Some(self.number(1)? * self.unit().unwrap_or(usual))
    }

    /// In metres or radians.
    fn unit(&self) -> Option<f64> {
        let own = self.child(&["UNIT", "LENGTHUNIT", "ANGLEUNIT", "SCALEUNIT"]);
        own.map_or_else(|| self.child(&["AXIS"])?.unit(), |unit| unit.number(1))
    }

    /// The way that each runs, other than up.
    fn axes(&self) -> Vec<&'static str> {
        let way = |axis: &Self| {
            let way = axis.words.get(1)?;
            ["east", "north", "west", "south", "down"].into_iter().find(|known| known.eq_ignore_ascii_case(way))
        };
        self.children.iter().filter(|child| child.is(&["AXIS"])).filter_map(way).collect()
    }

    fn parameter(&self, starts: &[&str]) -> Option<&Self> {
        let mut parameters = self.children.iter().filter(|node| node.is(&["PARAMETER"]));
        parameters.find(|node| starts.iter().any(|start| node.name().starts_with(start)))
    }

    fn code(&self) -> Option<u16> {
        self.child(&["AUTHORITY", "ID"]).filter(|authority| authority.name() == "epsg")?.words.get(1)?.parse().ok()
    }
}

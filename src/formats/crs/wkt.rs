//! Well-known text, as in a `.prj` file: Esri's, OGC's first version and its second.

use anyhow::{Context, Result, bail};

use super::{Crs, Datum, Method, Projection};

const DEEPEST: usize = 16;

/// `KEYWORD["word", 1, CHILD[...]]`.
#[derive(Default)]
struct Node<'a> {
    keyword: &'a str,
    words: Vec<&'a str>,
    children: Vec<Node<'a>>,
}

pub fn read(text: &str) -> Result<Crs> {
    let root = parse(text).context("the coordinate system's WKT is malformed")?;
    let projected = root.find(&["PROJCS", "PROJCRS"]);
    let system = projected.or(root.find(&["GEOGCS", "GEOGCRS", "GEODCRS"])).context("the WKT holds no map system")?;
    let mut crs = match system.code().map(Crs::from_epsg) {
        Some(Ok(crs)) => crs,
        _ => Crs::from_parts(&datum(system), projected.map(projection).transpose()?.as_ref())?,
    };
    let vertical = root.find(&["VERTCS", "VERT_CS", "VERTCRS"]);
    crs.vertical_unit =
        vertical.and_then(|system| system.find(&["UNIT", "LENGTHUNIT"])?.number(1)).or(crs.vertical_unit);
    Ok(crs)
}

fn datum(system: &Node) -> Datum {
    let degrees = system.find(&["GEOGCS", "BASEGEOGCRS", "BASEGEODCRS"]).unwrap_or(system);
    let named = || Datum::code_of(degrees.find(&["DATUM"])?.words.first()?);
    let shift = degrees.find(&["TOWGS84"]).map(|node| node.words.iter().flat_map(|word| word.parse()).collect());
    Datum {
        code: degrees.code().or_else(named),
        ellipsoid: degrees.find(&["SPHEROID", "ELLIPSOID"]).and_then(|node| Some([node.number(1)?, node.number(2)?])),
        shift: shift.unwrap_or_default(),
        prime_meridian: degrees.find(&["PRIMEM"]).and_then(|node| node.number(1)).unwrap_or_default(),
    }
}

fn projection(system: &Node) -> Result<Projection> {
    let holder = system.child(&["CONVERSION"]).unwrap_or(system);
    let method = holder.child(&["PROJECTION", "METHOD"]).context("the WKT names no projection")?;
    let parameter = |starts: &[&str]| {
        let mut parameters = holder.children.iter().filter(|node| node.is(&["PARAMETER"]));
        parameters.find(|node| starts.iter().any(|start| node.name().starts_with(start)))
    };
    let unit = system.child(&["UNIT", "LENGTHUNIT"]).or_else(|| system.child(&["AXIS"])?.child(&["LENGTHUNIT"]));
    let unit = unit.and_then(|unit| unit.number(1)).unwrap_or(1.0);
    let radians = system.find(&["GEOGCS"]).and_then(|degrees| degrees.child(&["UNIT"])?.number(1));
    // A parameter may bring a unit of its own.
    let measured = |starts: &[&str], usual: f64| {
        let node = parameter(starts)?;
        Some(node.number(1)? * node.children.first().and_then(|unit| unit.number(1)).unwrap_or(usual))
    };
    let angle = |starts: &[&str]| {
        let degrees = measured(starts, radians.unwrap_or(1.0_f64.to_radians()))?.to_degrees();
        Some((degrees * 1e10).round() / 1e10)
    };
    let offset = |starts: &[&str]| Some(measured(starts, unit)? / unit);
    Ok(Projection {
        method: method_named(method)?,
        latitude: angle(&["latitudeofori", "latitudeofcen", "latitudeofnat", "latitudeoffalse", "latitudeofproj"]),
        longitude: angle(&["centralmeridian", "longitudeof"]),
        parallels: [
            angle(&["standardparallel1", "latitudeof1st", "latitudeofstandard"]),
            angle(&["standardparallel2", "latitudeof2nd"]),
        ],
        scale: measured(&["scalefactor"], 1.0),
        azimuth: angle(&["azimuth"]),
        grid_angle: angle(&["rectifiedgridangle", "anglefromrectified", "xyplanerotation"]),
        false_origin: [offset(&["falseeasting", "eastingat"]), offset(&["falsenorthing", "northingat"])],
        unit,
    })
}

fn method_named(node: &Node) -> Result<Method> {
    let name = node.name();
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    Ok(match () {
        _ if has(&["transversemercator", "gausskruger"]) && !has(&["south"]) => Method::TransverseMercator,
        _ if has(&["obliquemercator", "skeworthomorphic", "swissoblique"]) && !has(&["twopoint"]) => {
            Method::ObliqueMercator { from_centre: has(&["center", "variantb", "swiss"]) }
        }
        _ if has(&["auxiliarysphere", "pseudomercator"]) => Method::WebMercator,
        _ if name.starts_with("mercator") => Method::Mercator,
        _ if has(&["lambertconformal", "lambertconicconformal"]) => Method::LambertConformal,
        _ if has(&["lambertazimuthal"]) => Method::LambertAzimuthal,
        _ if has(&["albers"]) => Method::Albers,
        _ if has(&["equidistantconic"]) => Method::EquidistantConic,
        _ if has(&["polarstereo", "northpole", "southpole"]) => Method::PolarStereographic,
        _ if has(&["obliquestereo", "doublestereo"]) => Method::ObliqueStereographic,
        _ if has(&["stereographic"]) => Method::Stereographic,
        _ if has(&["equirectangular", "equidistantcylindrical", "platecarree"]) => Method::Equirectangular,
        _ if has(&["cassini"]) => Method::Cassini,
        _ if has(&["polyconic"]) => Method::Polyconic,
        _ if has(&["sinusoidal"]) => Method::Sinusoidal,
        _ if has(&["krovak"]) => Method::Krovak,
        _ => bail!("the projection {:?} is not supported", node.words.first().unwrap_or(&"")),
    })
}

/// A nameless node that holds the text's own.
fn parse(mut text: &str) -> Option<Node<'_>> {
    let mut open = vec![Node::default()];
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
                    open.push(Node { keyword: word.trim(), ..Node::default() });
                    text = rest;
                }
                None => open.last_mut()?.words.push(word.trim()),
            }
        }
    }
}

impl Node<'_> {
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

    fn code(&self) -> Option<u16> {
        self.child(&["AUTHORITY", "ID"]).filter(|authority| authority.name() == "epsg")?.words.get(1)?.parse().ok()
    }
}

//! The files that people take for a map and that are not read, each with the way to convert it.

const GEODATABASE: &str = "this is an Esri file geodatabase, which is not read; export it as a GeoPackage from \
    ArcGIS or QGIS, or with `ogr2ogr estate.gpkg FILE.gdb`";
#[cfg(not(target_family = "wasm"))]
pub(super) const WORKBOOK: &str = "this is a workbook; save the sheet as CSV UTF-8";
pub(super) const CITY_JSON: &str = "this is CityJSON, which is a survey; give it with --survey, beside a map";
const DWG: &str = "this is an AutoCAD DWG drawing, which is not read; export its outlines as a shapefile with \
    MAPEXPORT, or import it into QGIS and save them as a GeoPackage";
const DXF: &str = "this is a DXF drawing, which is not read; convert its layer of outlines with \
    `ogr2ogr -a_srs EPSG:ITS_CODE -nlt POLYGON -where \"Layer='ITS_LAYER'\" outlines.gpkg FILE.dxf`, or in QGIS";
const IFC: &str = "this is an IFC building model, which is not read; convert it with `IfcConvert FILE.ifc model.glb`, \
    and place that as a landmark";

/// By a file's first bytes.
pub(super) fn by_start(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes) {
        [b'L', b'A', b'S', b'F', ..] => "this is a LAS or LAZ point cloud; give it with --survey, beside a map",
        [b'A', b'C', b'1', b'0', _, _, 0, ..] => DWG,
        start if is_dxf(start) => DXF,
        start if start.starts_with(b"ISO-10303-21") => IFC,
        [b'P', b'A', b'R', b'1', ..] => {
            "this is Parquet, which is not read; convert it with `ogr2ogr map.gpkg FILE.parquet`, or download \
             Overture's data again with `-f geojson`"
        }
        [b'f', b'g', b'b', 3, ..] => {
            "this is FlatGeobuf, which is not read; convert it with `ogr2ogr map.gpkg FILE.fgb`"
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "this is an old Excel workbook, or a Revit or MicroStation file; save a sheet as CSV UTF-8, and export \
             outlines as a GeoPackage or a shapefile"
        }
        [0xfd, b'7', b'z', ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [b'7', b'z', 0xbc, ..]
        | [b'R', b'a', b'r', b'!', ..] => "the file is packed in a way other than zip, gzip or bzip2; unpack it first",
        [b'P', b'K', 3, 4, ..] => "this is a zip archive; unpack it and give the map inside",
        [0xff, 0xe0, 4, b'o', b'5', ..] => "this is an o5m file; convert it with `osmium cat FILE -o map.osm.pbf`",
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            "this is a TIFF, not a map; give elevation with --dem, or a surface model with --survey, beside a map"
        }
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'%', b'P', b'D', b'F', ..] => {
            "this is a picture, not map data; export the area from openstreetmap.org, or use `campus new --place`"
        }
        _ => return None,
    })
}

/// By the name of an XML file's root element, in lower case.
pub(super) fn by_root(name: &str) -> Option<&'static str> {
    Some(match name.rsplit(':').next()? {
        "osmchange" => "this is a list of changes (osmChange), not a map; apply it to one with `osmium apply-changes`",
        "html" | "head" | "body" => {
            "this is a web page, probably a server's error message, not a map; download the map again"
        }
        "gpx" => "this is a GPX track, not a map; it can become a tour, in a scene that has a map",
        "citymodel" => {
            "this is CityGML, which is not read; convert it with `citygml-tools to-cityjson FILE`, and give the \
             result with --survey"
        }
        "featurecollection" => {
            "this is GML, which is not read; convert it with `ogr2ogr map.gpkg FILE.gml`, or in QGIS"
        }
        "ifcxml" | "iso_10303_28" => IFC,
        _ => return None,
    })
}

/// By the ending of a file or a folder, in lower case.
pub(crate) fn by_ending(ending: &str) -> Option<&'static str> {
    matches!(ending, "gdb" | "gdbtable" | "gdbtablx").then_some(GEODATABASE)
}

/// As text, it begins with a section or with a comment, each after its group code.
fn is_dxf(bytes: &[u8]) -> bool {
    let mut lines = bytes[..bytes.len().min(64)].split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    matches!((lines.next(), lines.next()), (Some(b"0"), Some(b"SECTION")) | (Some(b"999" | b"AutoCAD Binary DXF"), _))
}

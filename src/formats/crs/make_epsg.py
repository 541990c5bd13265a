"""Writes epsg.json.gz beside this file, from the EPSG dataset in the database of the installed pyproj."""

import gzip
import json
import math
import re
import sqlite3
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pyproj import CRS, Transformer, datadir
from pyproj.crs.datum import Ellipsoid, PrimeMeridian
from pyproj.exceptions import ProjError
from pyproj.transformer import TransformerGroup

DATABASE = sqlite3.connect(Path(datadir.get_data_dir()) / "proj.db")
WGS84 = CRS(4326)
# Within a metre of WGS 84. Some European datums have a shift only to this.
ETRS89 = CRS(4258)
# Kosovo's. Its box takes in Skopje, which it puts 1.6 km from where the datum's seven other shifts do.
UNSOUND = "MGI 1901 to WGS 84 (14)"
ARC_SECOND = math.radians(1 / 3600)
# The table keeps these apart from the projection.
NOT_OF_THE_PROJECTION = re.compile(
    r" \+(datum|ellps|a|b|rf|R|pm|towgs84|nadgrids|units|to_meter|no_defs|type|wktext)\b\S*"
)


class Shift(NamedTuple):
    offshore: bool
    # Its accuracy, and the size of its area.
    rank: tuple[float, float]
    area: list[float]
    helmert: list[float]


def rows(table: str, columns: str, condition: str = "1") -> list[Any]:
    query = f"SELECT {columns} FROM {table} WHERE auth_name = 'EPSG' AND code < 32767 AND {condition} ORDER BY code"
    return DATABASE.execute(query).fetchall()


def degrees_east(meridian: Any) -> float:
    return math.degrees(meridian.longitude * meridian.unit_conversion_factor)


def geocentric(crs: CRS, lon: Any, lat: Any, height: Any) -> Any:
    assert crs.ellipsoid
    axes = f"+a={crs.ellipsoid.semi_major_metre} +b={crs.ellipsoid.semi_minor_metre}"
    return np.array(Transformer.from_pipeline(f"+proj=cart {axes}").transform(lon, lat, height)).T


def shift(crs: CRS, operation: Transformer) -> Shift:
    """Any chain of steps as one position-vector Helmert transformation, which is linear in its seven parameters."""
    area = operation.area_of_use
    assert crs.prime_meridian and area
    east = area.east + 360 * (area.east < area.west)
    grid = np.meshgrid(np.linspace(area.west, east, 5)[1:4], np.linspace(area.south, area.north, 5)[1:4])
    lon, lat, height = grid[0].ravel(), grid[1].ravel(), np.zeros(9)
    meridian = degrees_east(crs.prime_meridian)
    unit = math.degrees(crs.axis_info[0].unit_conversion_factor)
    with_heights = Transformer.from_pipeline(re.sub(r"step (inv )?proj=(push|pop) v_3", "", operation.definition))
    before = geocentric(crs, lon, lat, height)
    moved = geocentric(WGS84, *with_heights.transform((lon - meridian) / unit, lat / unit, height)) - before
    equations = np.vstack([np.c_[np.eye(3), np.cross(np.eye(3), at).T * ARC_SECOND, at * 1e-6] for at in before])
    helmert = np.linalg.lstsq(equations, moved.ravel())[0]
    accuracy = operation.accuracy if operation.accuracy >= 0 else math.inf
    assert np.abs(equations @ helmert - moved.ravel()).max() < max(accuracy, 0.1), operation.description
    size = (east - area.west) * (math.sin(math.radians(area.north)) - math.sin(math.radians(area.south)))
    box = [area.west, area.south, east, area.north]
    return Shift("- offshore" in (area.name or ""), (accuracy, size), box, [round(x, 4) + 0 for x in helmert])


def holds(outer: list[float], inner: list[float]) -> bool:
    return all(outer[i] <= inner[i] and inner[i + 2] <= outer[i + 2] for i in (0, 1))


def shifts(crs: CRS, target: CRS) -> list[list[list[float]]]:
    """Those that need no grid file, in the order in which PROJ prefers them."""
    try:
        operations = TransformerGroup(crs, target, always_xy=True, allow_ballpark=False).transformers
    except IndexError:  # pyproj's, when PROJ cannot run the best one and no grid file is to blame.
        return []
    usable = (one for one in operations if "grid" not in one.definition and UNSOUND not in one.description)
    found = [shift(crs, one) for one in usable if one.area_of_use]
    ranked: list[Shift] = []
    for one in found:
        beaten = (i for i, other in enumerate(ranked) if not one.offshore and one.rank < other.rank)
        ranked.insert(next(beaten, len(ranked)), one)
    used = (one for i, one in enumerate(ranked) if not any(holds(better.area, one.area) for better in ranked[:i]))
    return [[one.area, one.helmert] for one in used]


def datums() -> dict[int, Any]:
    found = {}
    systems = rows("geodetic_crs", "deprecated, code, datum_code", "type LIKE 'geographic%'")
    for _, code, datum in sorted(systems, key=lambda row: (row[0], CRS(row[1]).type_name, row[1])):
        if datum not in found:
            [(name, ellipsoid, meridian)] = rows(
                "geodetic_datum", "name, ellipsoid_code, prime_meridian_code", f"code = {datum}"
            )
            crs = CRS(code).to_2d()
            found[datum] = [name, ellipsoid, meridian, shifts(crs, WGS84) or shifts(crs, ETRS89)]
    return found


def datum_names() -> dict[str, int]:
    """What EPSG and Esri call each datum and its system of degrees, less the names that two datums share."""
    meanings: dict[str, dict[bool, set[int]]] = defaultdict(lambda: defaultdict(set))
    for table, datum in (("geodetic_datum", "t.code"), ("geodetic_crs", "t.datum_code")):
        query = f"""SELECT {datum}, t.name, alt_name FROM {table} t
            LEFT JOIN alias_name a ON table_name = '{table}' AND a.auth_name = 'EPSG' AND a.code = t.code
            WHERE t.auth_name = 'EPSG' AND NOT deprecated"""
        for code, *names in DATABASE.execute(query):
            for is_alias, name in zip((False, True), names):
                meanings[re.sub(r"^d_|^gcs_|[^a-z0-9+]", "", (name or "").lower())][is_alias].add(code)
    best = {name: codes[False] or codes[True] for name, codes in meanings.items()}
    return {name: min(codes) for name, codes in best.items() if name and len(codes) == 1}


def projection(crs: CRS) -> str | None:
    """Without its ellipsoid or unit. None where it has no PROJ string that is sure to be right."""
    try:
        text = crs.to_proj4()
    except ProjError:
        return None
    geod = crs.get_geod()
    assert crs.coordinate_operation and geod
    # PROJ took this on a sphere before version 9.8, so files differ by up to 25 km.
    if crs.coordinate_operation.method_name == "Equidistant Cylindrical":
        return None
    # The modified form adds less than a metre.
    text = text.replace("mod_krovak", "krovak")
    # Web Mercator and the equal-area sphere have a radius of their own.
    radius = math.sqrt(geod.polygon_area_perimeter([0, 90, 0], [0, 0, 90])[0] * 2 / math.pi)
    bare = NOT_OF_THE_PROJECTION.sub("", text).replace("+R_A", f"+R={radius:.3f}")
    return bare + " +R=6378137" * ("@null" in text)


def table() -> dict[str, Any]:
    heights, systems, projections = {}, {}, {}
    for (code,) in rows("vertical_crs", "code"):
        [axis] = CRS(code).axis_info
        heights[code] = axis.unit_conversion_factor * (1 if axis.direction == "up" else -1)
    for code, datum in rows("geodetic_crs", "code, datum_code", "type LIKE 'geographic%'"):
        systems[code] = [datum, CRS(code).axis_info[0].unit_conversion_factor, None]
    for _, code, base, conversion in sorted(
        rows("projected_crs", "deprecated, code, geodetic_crs_code, conversion_code")
    ):
        crs = CRS(code)
        systems[code] = [systems[base][0], crs.axis_info[0].unit_conversion_factor, conversion]
        if conversion not in projections and (text := projection(crs)):
            projections[conversion] = text
    ellipsoids = {code: Ellipsoid.from_epsg(code) for (code,) in rows("ellipsoid", "code")}
    meridians = {code: PrimeMeridian.from_epsg(code) for (code,) in rows("prime_meridian", "code")}
    return {
        "systems": systems,
        "compounds": {code: parts for code, *parts in rows("compound_crs", "code, horiz_crs_code, vertical_crs_code")},
        "heights": heights,
        "projections": projections,
        "datums": datums(),
        "datum_names": datum_names(),
        "ellipsoids": {code: [one.semi_major_metre, one.semi_minor_metre] for code, one in ellipsoids.items()},
        "meridians": {code: degrees_east(one) for code, one in meridians.items()},
        "units": dict(rows("unit_of_measure", "code, conv_factor", "type IN ('length', 'angle') AND conv_factor")),
    }


if __name__ == "__main__":
    # pyproj warns of each grid file that it lacks, and of each PROJ string.
    warnings.simplefilter("ignore")
    text = json.dumps(table(), separators=(",", ":"), sort_keys=True)
    Path(__file__).with_name("epsg.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))

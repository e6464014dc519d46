"""Writes the table that tells the plan reader what each SRID measures in. It needs pyproj:

    python tools/srids/srids.py > scene/internal/floorplan/srids.txt
"""

import collections
import math
import statistics
import textwrap

import pyproj
from pyproj.database import get_database_metadata, query_crs_info

UNITS = {"metre": "m", "foot": "ft", "US survey foot": "us-ft", "degree": "degrees"}
WEB_MERCATOR = (3857, 3785, 102100, 102113, 900913)
# A projection is refused if it changes lengths by more than this share over most of its area.
MAX_STRETCH = 0.05


def stretch(crs):
    """Returns the median error of scale over the area of use, or 0 if PROJ cannot tell."""
    area = crs.area_of_use
    try:
        project = pyproj.Proj(crs)
    except pyproj.exceptions.ProjError:
        return 0
    if area is None or crs.prime_meridian.longitude != 0:
        return 0
    width = (area.east - area.west) % 360 or 360
    shares = (0.1, 0.3, 0.5, 0.7, 0.9)
    errors = []
    for i in shares:
        for j in shares:
            f = project.get_factors(area.west + i * width, area.south + j * (area.north - area.south))
            errors.append(max(abs(f.tissot_semimajor - 1), abs(f.tissot_semiminor - 1)))
    return statistics.median([e for e in errors if math.isfinite(e)] or [0])


def kind(crs):
    if crs.is_compound:
        crs = crs.sub_crs_list[0]
    if not (crs.is_projected or crs.is_geographic or crs.is_engineering):
        return None
    if crs.is_geographic and abs(crs.ellipsoid.semi_major_metre / 6378137 - 1) > 0.001:
        return None  # Another planet.
    if crs.is_projected and stretch(crs) > MAX_STRETCH:
        return "stretched"
    return UNITS.get(crs.axis_info[0].unit_name)


kinds = dict.fromkeys(WEB_MERCATOR, "mercator")
for authority in "EPSG", "ESRI":
    for info in query_crs_info(auth_name=authority, allow_deprecated=True):
        if int(info.code) not in kinds:
            kinds[int(info.code)] = kind(pyproj.CRS.from_authority(authority, info.code))

runs = collections.defaultdict(list)
for code, name in sorted(kinds.items()):
    if name and runs[name] and runs[name][-1][1] == code - 1:
        runs[name][-1][1] = code
    elif name:
        runs[name].append([code, code])

print("# Written by tools/srids/srids.py. Each line is a kind of coordinates, then SRIDs that have it.")
print(f"# Worked out from IOGP's EPSG dataset {get_database_metadata('EPSG.VERSION')} and Esri's codes, as PROJ {pyproj.proj_version_str} has them.")
for name, spans in sorted(runs.items()):
    words = " ".join(str(a) if a == b else f"{a}-{b}" for a, b in spans)
    for line in textwrap.wrap(words, 120, break_on_hyphens=False):
        print(name, line)

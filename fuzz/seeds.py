"""Writes a few small files for each fuzz target to start from, into the folder given."""

import base64
import gzip
import io
import sqlite3
import struct
import sys
import zipfile
import zlib
from pathlib import Path

ASC = "ncols 3\nnrows 2\nxllcenter 5\nyllcorner 0\ncellsize 1,5\nNODATA_value -3.4e38\n1 2 3\n4 nan 6\n"
ROS = "image: map.pgm\nresolution: 0.05\nnegate: 0\nfree_thresh: 0.196\nmode: trinary\norigin:"
WGS_84 = (
    'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563],TOWGS84[0,0,0]],'
    'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]'
)
UTM = (
    f'PROJCS["T",{WGS_84},PROJECTION["Transverse_Mercator"],PARAMETER["central_meridian",15],'
    'PARAMETER["false_easting",500000],UNIT["m",1]]'
)
ESRI = "NROWS 3\nNCOLS 4\nBYTEORDER I\n"
ENVI = "ENVI\nsamples = 4\nlines = 3\nbands = 1\ndata type = 4\ninterleave = bip\nbyte order = 1\n"
LAMBERT = {
    "grid_mapping_name": "lambert_conformal_conic",
    "standard_parallel": [33, 45],
    "longitude_of_central_meridian": [15],
    "latitude_of_projection_origin": [40],
    "earth_radius": [6371000],
}
POINT = '{"type":"Feature","properties":{"name":"A"},"geometry":{"type":"Point","coordinates":[15,0.0001]}}'


def npy(descr, fortran_order, cells):
    header = repr({"descr": descr, "fortran_order": fortran_order, "shape": (2, 3)}).encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + cells


def png(depth, colour, row, *more):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = (b"IHDR", struct.pack(">IIBBBBB", 2, 2, depth, colour, 0, 0, 0))
    chunks = [header, *more, (b"IDAT", zlib.compress((b"\0" + row) * 2, 0)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*parts) for parts in chunks)


def zstd(block):
    """One frame, with one short block that is stored as it is."""
    return b"\x28\xb5\x2f\xfd\x20" + struct.pack("<BHx", len(block), len(block) << 3 | 1) + block


def tiff(*images):
    """Each image is its one block, and its tags beside those of a grey image of 2 by 2."""
    file, link = bytearray(b"II*\0\0\0\0\0"), 4
    for block, own in images:
        offsets, counts = (324, 325) if 322 in own else (273, 279)
        tags = {256: [2], 257: [2], 258: [8], 262: [1], offsets: [len(file)], counts: [len(block)], **own}
        file += block
        entries = b""
        for code, values in sorted(tags.items()):
            if isinstance(values, str):
                kind, body, values = 2, values.encode() + b"\0", values + "\0"
            else:
                kind, letter = (12, "d") if isinstance(values[0], float) else (3, "H")
                body = struct.pack(f"<{len(values)}{letter}", *values)
            value = body if len(body) <= 4 else struct.pack("<I", len(file))
            file += body if len(body) > 4 else b""
            entries += struct.pack("<HHI4s", code, kind, len(values), value)
        file[link : link + 4] = struct.pack("<I", len(file))
        file += struct.pack("<H", len(tags)) + entries + bytes(4)
        link = len(file) - 4
    return bytes(file)


def geokeys(*keys):
    return [1, 1, 0, len(keys), *(number for key in keys for number in key)]


def tiffs():
    cells = bytes([1, 2, 3, 0])
    placed = {33550: [10.0, 10.0, 0.0], 33922: [0.0, 0.0, 0.0, 5e5, 900.0, 0.0]}
    coded = geokeys((1024, 0, 1, 1), (1025, 0, 1, 2), (3072, 0, 1, 32633))
    keys = [(1024, 0, 1, 1), (2048, 0, 1, 4326), (3075, 0, 1, 7), (3076, 0, 1, 9002), (3078, 34736, 1, 0)]
    spelled = geokeys(*keys)
    conic = geokeys(
        *[(1024, 0, 1, 1), (2050, 0, 1, 6267), (2057, 34736, 1, 0), (2062, 34736, 3, 1), (3075, 0, 1, 8)],
        *[(3076, 0, 1, 9003), (3078, 34736, 1, 4), (3079, 34736, 1, 5), (4096, 0, 1, 5715)],
    )
    wkt = f"ESRI PE String = {UTM}|"
    cited = geokeys((1024, 0, 1, 32767), (3073, 34737, len(wkt), 0))
    # Codes of 9 bits, from the one that clears the table to the one that ends the block.
    lzw = (int("".join(f"{code:09b}" for code in [256, *cells, 257]), 2) << 2).to_bytes(7, "big")
    scale = '<Item name="SCALE" sample="0" role="scale">0.5</Item>'
    return [
        tiff((cells, {**placed, 34735: coded, 42113: "0", 42112: scale})),
        tiff((cells, {34264: [1.0, 0.5] * 8, 34735: spelled, 34736: [30.0]})),
        tiff((cells, {**placed, 34735: conic, 34736: [6378206.4, 1.0, 2.0, 3.0, 33.0, 45.0]})),
        tiff((cells, {**placed, 34735: cited, 34737: wkt})),
        tiff((cells, {}), (b"\x80\xc0", {254: [4], 258: [1], 262: [4]})),
        tiff((cells * 2, {258: [8, 8], 277: [2], 284: [1], 338: [2]})),
        tiff((b"\3" + cells, {259: [32773], 278: [2]})),
        tiff((lzw, {259: [5], 317: [2]})),
        tiff((zstd(cells), {259: [50000]})),
        tiff((b"", {42113: "9"})),
        tiff((cells * 4, {258: [8] * 4, 262: [2], 277: [4], 338: [2]})),
        tiff((zlib.compress(cells * 256), {258: [32], 259: [8], 317: [3], 322: [16], 323: [16], 339: [3]})),
    ]


def netcdf(mapping, **attributes):
    """A classic file with a variable `z` of 2 by 3, its coordinates, and a grid mapping."""

    def counted(count, body):
        return struct.pack(">I", count) + body + bytes(-len(body) % 4)

    def name(text):
        return counted(len(text), text.encode())

    def listed(tag, items):
        return struct.pack(">II", tag, len(items)) + b"".join(items)

    def typed(value):
        if isinstance(value, str):
            return b"\0\0\0\2" + name(value)
        return b"\0\0\0\6" + counted(len(value), struct.pack(f">{len(value)}d", *value))

    variables = [
        ("y", [0], {"units": "km"}, [10, 20]),
        ("x", [1], {"units": "km"}, [1, 2, 3]),
        ("crs", [], mapping, [0]),
        ("z", [0, 1], {"grid_mapping": "crs", **attributes}, range(6)),
    ]

    def header(start):
        entries = []
        for key, axes, own, numbers in variables:
            entry = name(key) + counted(len(axes), struct.pack(f">{len(axes)}I", *axes))
            entry += listed(12, [name(key) + typed(value) for key, value in own.items()])
            entries.append(entry + struct.pack(">III", 4, 4 * len(numbers), start))
            start += 4 * len(numbers)
        dimensions = listed(10, [name("y") + b"\0\0\0\2", name("x") + b"\0\0\0\3"])
        return b"CDF\1" + bytes(4) + dimensions + bytes(8) + listed(11, entries)

    return header(len(header(0))) + struct.pack(">12i", *(it for variable in variables for it in variable[3]))


def hdf5():
    """A variable `z` of 2 by 3 in one deflated chunk. It has the oldest layout, which has no checksums."""

    def header(*messages):
        padded = [(kind, body + bytes(-len(body) % 8)) for kind, body in messages]
        body = b"".join(struct.pack("<HH4x", kind, len(body)) + body for kind, body in padded)
        return struct.pack("<BxHII4x", 1, len(messages), 1, len(body)) + body

    chunk = zlib.compress(struct.pack("<6i", *range(6)))
    at_root, at_z, at_tree, at_chunk, nowhere = 96, 176, 384, 480, b"\xff" * 8
    opening = b"\x89HDF\r\n\x1a\n" + struct.pack("<5x2Bx2H12x", 8, 8, 4, 16)
    opening += nowhere + struct.pack("<Q", at_chunk + len(chunk)) + nowhere + struct.pack("<8xQ", at_root)
    root = header((2, bytes(2) + 2 * nowhere), (6, b"\1\0\1z" + struct.pack("<Q", at_z)))
    z = header(
        (1, struct.pack("<2B6x2Q", 1, 2, 2, 3)),
        (3, struct.pack("<2B2xI2H", 0x10, 8, 4, 0, 32)),
        (11, struct.pack("<2B6x4HI", 1, 1, 1, 0, 0, 1, 6)),
        (8, struct.pack("<3BQ3I", 3, 2, 3, at_tree, 2, 3, 4)),
    )
    tree = b"TREE\1\0\1\0" + 2 * nowhere + struct.pack("<I28xQ8x3Q", len(chunk), at_chunk, 2, 3, 4)
    file = opening
    for at, part in [(at_root, root), (at_z, z), (at_tree, tree), (at_chunk, chunk)]:
        file = file.ljust(at, b"\0") + part
    return file


def zipped(method, files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


def flagged(flag, *files, flag_bytes=1):
    return [bytes([flag]) * flag_bytes + (file.encode() if isinstance(file, str) else file) for file in files]


def vectors() -> list[bytes]:
    """A triangle as a shapefile with its table, without and with its system, and as a GeoPackage."""
    ring = struct.pack("<8d", 500_001, 1, 500_029, 1, 500_015, 19, 500_001, 1)
    shape = struct.pack("<i32x3i", 5, 1, 4, 0) + ring
    header = struct.pack(">i20xi", 9994, 54 + len(shape) // 2) + struct.pack("<2i64x", 1000, 5)
    table = struct.pack("<B3xIHH20x11sc4xB15x", 3, 1, 65, 2, b"name", b"C", 1) + b"\r a"
    database = sqlite3.connect(":memory:")
    database.executescript("""
        PRAGMA page_size = 512;
        CREATE TABLE gpkg_contents (a);
        CREATE TABLE gpkg_geometry_columns AS SELECT 'a' AS table_name, 'g' AS column_name, 0 AS srs_id;
        CREATE TABLE gpkg_spatial_ref_sys (srs_id, organization, organization_coordsys_id, definition);
        CREATE TABLE a (g, name);""")
    database.execute(
        "INSERT INTO a VALUES (?, 'a')", [struct.pack("<2sxB4xB3I", b"GP", 1, 1, 3, 1, 4) + ring]
    )
    database.commit()
    files = [header + struct.pack(">2i", 1, len(shape) // 2) + shape, table, b"", UTM.encode(), b"1252"]
    return [b"\n--\n".join(files[:2]), b"\n--\n".join(files), database.serialize()]


def levels():
    tiles = struct.pack("<2I", 1, 2**31 + 2)
    packed = {
        "": tiles,
        "zlib": zlib.compress(tiles),
        "gzip": gzip.compress(tiles, mtime=0),
        "zstd": zstd(tiles),
    }
    size, keys = 'width="2" height="1"', '"width":2,"height":1'
    datas = [
        '<data><tile gid="1"/><tile/></data>',
        f'<data encoding="csv"><chunk x="-2" y="0" {size}>1,2</chunk></data>',
        *(
            f'<data encoding="base64" compression="{name}">{base64.b64encode(it).decode()}</data>'
            for name, it in packed.items()
        ),
    ]
    layer = f'{{"type":"tilelayer","name":"a","chunks":[{{"x":-2,"y":0,{keys},"data":[1,2]}}]}}'
    cells = '{"__identifier":"a","__type":"IntGrid","__cWid":2,"__cHei":1,"intGridCsv":[0,1]}'
    return [
        *(
            f'<map infinite="{int("chunk" in it)}" {size}><group><layer name="a" {size}>{it}</layer></group></map>'
            for it in datas
        ),
        f'{{"infinite":true,{keys},"layers":[{{"type":"group","layers":[{layer}]}}]}}',
        f'{{"worlds":[{{"levels":[{{"identifier":"L","layerInstances":[{cells}]}}]}}]}}',
    ]


def tides():
    """Plain columns, and then the layout of each agency."""
    event = '{"EventType":"%sWater","DateTime":"2024-07-01T%s:00:00","IsApproximateTime":true,"Height":%s}'
    return [
        (
            "Units: Feet\nTime Zone: LST_LDT\n\nDate\tDay\tTime\tPred\tHigh/Low\n"
            "2016/11/06\tSun\t01:18 AM\t1.46\tL\n2016/11/06\tSun\t07:01 PM\t3.10\tH\n"
        ),
        '"Date","Time (GMT)","Predicted (ft)"\n"1/2/17","00:00","1.8"\n"1/13/17","00:06","1"\n',
        '{"predictions":[{"t":"2017-01-01T00:00-08:00","v":"1.5"},{"t":"2017-01-01T07:00Z","v":2}]}',
        '{"units":"m","data":[[0,1.5],[60,null],[120,2]]}',
        "# hours level_m\n0 1.5\n1 NA\n2 -999\n3 2\n",
        "Date Time Height (cm)\n1 Jan 2017 6:30 pm PST 12\n2 Jan 2017 6:30 pm PST 14\n",
        "Heights in mm above LAT\nyear,month,day,hour,level,F\n2017,11,5,1,5,0\n2017,11,5,1,6,1\n2017,11,5,2,7,0",
        "9,Port,41°00'S,174°00'E\nStd or Daylight Time,Heights in m\n3,Su,4,2016,03:45,2.6,10:00,0.6,,\n",
        (
            "A02#Daten-Art:#V#\nA03#PegelNr.:#P#\nC03#N:#PNP#\nC05#E:# m#\nD01#PNP:#- 5.00 #\n"
            "VB2#P# #H#Mo# 1. 7.2024# 4:00# 6.5 # #183#+ 1:00#\nVB2#P# #N#Mo# 1. 7.2024#10:15# 3.5 #7#183#+ 1:00#"
        ),
        "DOCK   TZ: UT(GMT)/BST   Units: METRES   Datum: CD\n01/07/2015  02:00  2.5\n01/07/2015  08:15  8.2\n",
        f"[{event % ('High', '04', 4.5)},{event % ('Low', '10', 0.5)}]",
        (
            "The data refer to Chart Datum\nCycle Date Time ASLVBG02 Residual\n"
            "1) 2020/07/01 00:00:00 5.0 0.1\n2) 2020/07/01 00:15:00 5.2M 0.1\n"
        ),
    ]


SEEDS = {
    "text": flagged(
        0,
        "2 3\n1 2.5 3\n4 -5 6e3\n",
        ',0,1\r\n0,5,"6"\r\n1,,#N/A\r\n',
        "Höhe\n1,5;2\n;\n".encode("cp1252"),
        "a\tb\n1\tNA\n".encode("utf-16"),
        "2 2\n12\n34\n",
        "S.#\n#.G\n",
        '[[1, null],\n ["2", NaN]]',
        flag_bytes=2,
    ),
    "headed_text": flagged(0, ASC)
    + flagged(1, "type octile\nheight 2\nwidth 3\nmap\n.@T\nWSG\n")
    + flagged(2, ROS + " [-10.0, -10.0, 0.5]\n", ROS + "\n- 1\n- 2\n- 0\n")
    + flagged(3, "10\n0\n0\n-10\n500005\n895\n")
    + flagged(131, *levels()),
    "binary": flagged(
        0,
        npy(">i2", True, bytes(12)),
        npy("<u8", False, bytes(48)),
        "P2\n# made by hand\n2 1\n300\n1 2\n",
        b"P5 2 2 255\n\0\1\2\3",
        png(2, 3, b"\x10", (b"PLTE", b"\0\0\0\xff\0\0"), (b"tRNS", b"\0")),
        png(16, 0, b"\1\2\3\4", (b"tRNS", b"\1\2")),
        png(8, 6, b"\1\2\3\0\5\5\5\xff"),
        gzip.compress(b"1,2\n3,4\n", mtime=0),
    )
    + flagged(254, png(8, 4, b"\xfe\xff\xcd\0"), png(2, 3, b"\x10", (b"PLTE", b"\0\0\0\xff\xff\xff")))
    + flagged(255, "N57E011.hgt"),
    "xyz": flagged(
        0,
        "X Y Z\n5 15 1.5\n15 15 2\n5 5 NA\n",
        "Survey\nlat;lon;depth;error\n50,5;7;1;0\n50,5;7,25;;0\n",
        "0.000278,0,1\n0.000556,0,2\n0.001111,0,3\n0.001389,0,4\n",
    ),
    "raw": flagged(
        0,
        ESRI
        + "NBANDS 2\nNBITS 16\nLAYOUT BIL\nTOTALROWBYTES 16\nULXMAP 5\nULYMAP 9\nXDIM 1\nYDIM 2\nNODATA -1",
        ENVI + "data gain values = {2}\nmap info = {UTM, 1, 1, 5e5, 9, 2, 2, 33, North, WGS-84, rotation=30}",
        ENVI
        + f"map info = {{Geographic Lat/Lon, 1, 1, 7, 50, 1, 1}}\ncoordinate system string = {{{WGS_84}}}",
    )
    + flagged(4, ESRI + "xllcorner 0\nyllcenter 5\ncellsize 1\nProjection GEOGRAPHIC\nDatum WGS84"),
    "containers": flagged(
        0,
        netcdf(LAMBERT, scale_factor=[0.5], valid_range=[0.5, 2], missing_value=[4], positive="down"),
        netcdf({"crs_wkt": WGS_84, "GeoTransform": "0.5 1 0 25 0 -10"}, _Unsigned="true", units="ft"),
        zipped(zipfile.ZIP_DEFLATED, {"d/a.asc": ASC, "d/a.prj": WGS_84, "notes.txt": "1"}),
        zipped(zipfile.ZIP_STORED, {"z.bil": bytes(12), "z.hdr": ESRI}),
        zipped(zipfile.ZIP_STORED, {"m.yaml": ROS + " [0, 0, 0]", "map.pgm": "P2 1 1 255 254"}),
        hdf5(),
    )
    + flagged(
        24, zipped(zipfile.ZIP_STORED, {"a.nc": netcdf(LAMBERT), "b.npy": npy("|u1", False, bytes(6))})
    ),
    "tiff": flagged(0, *tiffs()) + flagged(255, tiffs()[0]),
    "systems": [
        WGS_84,
        f'PROJCS["M",{WGS_84},PROJECTION["Mercator_1SP"],PARAMETER["scale_factor",1],UNIT["foot",0.3048]]',
        UTM,
        'GEOGCRS["G",DATUM["D",ELLIPSOID["E",6378137,298.25]],CS[ellipsoidal,2],ID["EPSG",4326]]',
        "+proj=utm +zone=33 +south +datum=WGS84 +units=m",
        "+proj=lcc +lat_1=33 +lat_2=45 +lon_0=15 +a=6378137 +rf=298 +towgs84=1,2,3",
        "+proj=eqc +lat_ts=30 +R=6371000 +pm=paris +axis=end +vunits=ft",
        "+proj=omerc +lat_0=4 +lonc=15 +alpha=53 +gamma=53 +k=0.99 +datum=NAD27 +to_meter=0.3",
        "EPSG:2263",
        "EPSG:32633+5715",
        f'{WGS_84},VERTCS["D",VDATUM["Mean_Sea_Level"],PARAMETER["Direction",-1],UNIT["Foot",0.3048]]',
        (
            "<PAMDataset><SRS>EPSG:2263</SRS><GeoTransform>1,2,0,3,0,-2</GeoTransform><PAMRasterBand band='1'>"
            "<NoDataValue>1</NoDataValue><Scale>2</Scale><UnitType>ft</UnitType></PAMRasterBand></PAMDataset>"
        ),
        "Projection UTM\nZone 33\nDatum WGS84\nUnits METERS\nZunits FEET\n",
    ],
    "records": [
        "from_row,from_col,to_row,to_col\n0,1,1,2\n",
        "name,lon1,lat1,lon2,lat2,x1,y1,x2,y2\nA,15.0001,0.0001,15.0002,0,500011,11,500022,0\n",
        "from_row,from_col,to_row,to_col,cost,one_way\n0,1,1,2,0.5,yes\n",
        "version 1\n0\ta.map\t3\t2\t1\t0\t2\t1\t1.41\n",
        "slope (deg),speed (km/h)\n-1,3\n0,5\n1,0\n",
        "grade;pace\n-10%;10 min/km\n10%;inf\n",
        "class;name;friction\n11;Water;inf\n41;Forest;2,5\nTotal;;3\n",
        'name,lon,lat,x,y\n"A, B",15,0.0001,500005,15\n',
        "# row col\n0 0\n5 1\n",
        "0,1,0\n0,0,2\n",
        '{"type":"FeatureCollection","features":[' + POINT + "]}",
        '{"type":"MultiPoint","crs":{"properties":{"name":"EPSG:32633"}},"coordinates":[[500005,15]]}',
        *tides(),
    ],
    "vectors": [
        *vectors(),
        '{"type":"Polygon","coordinates":[[[15,0],[15.0002,0],[15,0.0001]]]}',
        '{"type":"LineString","coordinates":[[15,0],[190,89],[-170,-90]]}',
        '<gpx><wpt lon="15" lat="0"><name>a</name></wpt><rte><rtept lon="15" lat="1"/></rte></gpx>',
        (
            "<kml><Folder><name>a</name><Placemark><name>a</name><Polygon><coordinates>15,0 16,0,9 15,1"
            "</coordinates></Polygon><Track><coord>15 0 1</coord></Track></Placemark></Folder></kml>"
        ),
    ],
    "words": [
        *("2 2 1\n1 0\n0 1\n", "1 2\n1234567 -8.5\n", "xy:500005,15", "lonlat:0.0001,15", "2,1", "top-left"),
        *("0.3m/h", "5kn", "10x20ft", "us-ft", "#=wall,46=1,.=nodata", ">=0.5", "41,42", "3,2=inf"),
        *("1h30min", "2017-11-05T01:30:00.5-08:00", "Sun 5th Nov 2017 1:30 am PDT"),
        *("1/2/17 0630", "Europe/London", "GMT-8", "0°0'0.3\"N, 15°0.01'E", "30deg", "latin2"),
    ],
}

for target, files in SEEDS.items():
    folder = Path(sys.argv[1], target)
    folder.mkdir(parents=True, exist_ok=True)
    for number, file in enumerate(files):
        (folder / f"seed-{number}").write_bytes(file.encode() if isinstance(file, str) else file)

"""A small file of votes, and ways to save a table."""

import gzip
import io
import json
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import xlsxwriter

from tests.support.label_files import table

HEADER = ["model_a", "model_b", "winner", "judge", "age"]
# DuckDB's program is installed beside the tests' Python.
WITH_DUCKDB = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}


def some_votes(count=48):
    chance = random.Random(2)
    return [
        [
            *chance.sample(["Ünï", "b, large", "c"], 2),
            chance.choice(["model_a", "model_a", "tie", "model_b"]),
            n // 2,
            ["18-34", "55+", ""][n // 2 % 3],
        ]
        for n in range(count)
    ]


def as_csv(rows):
    return table(rows).encode()


def as_json_lines(rows):
    records = (
        {name: None if cell == "" else cell for name, cell in zip(rows[0], row, strict=True)} for row in rows[1:]
    )
    return "\n".join(map(json.dumps, records)).encode()


def as_gzip(content):
    return gzip.compress(content, mtime=0)


def as_zip(parts, compression=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def as_workbook(sheets, inline=False, merged=()):
    """Excel keeps its texts in one shared list, and pandas writes them inline. A tuple is a formula and its result."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"constant_memory": inline}) as book:
        rounded = book.add_format({"num_format": "0.0"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for cells in merged:
                sheet.merge_range(cells, "")
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    formula, *result = cell if isinstance(cell, tuple) else [cell]
                    sheet.write(y, x, formula, rounded, *result)
    return out.getvalue()


def as_parquet(json_lines):
    query = "COPY (FROM read_json('/dev/stdin')) TO '/dev/stdout' (FORMAT parquet, ROW_GROUP_SIZE 2048)"
    command = [Path(sys.executable).parent / "duckdb", "-c", query]
    return subprocess.run(command, input=json_lines, capture_output=True, check=True).stdout

"""Runs exported functions and queries on files as Python's tools load them. Prints each case's answers by tool, as JSON."""
import csv
import io
import json
import sqlite3
import sys

import pandas as pd


def by_function(case):
    module = {}
    exec(case["python"], module)

    def read(**options):
        return pd.read_csv(io.StringIO(case["file"]), decimal=case["mark"], **options)

    loaded = {
        "csv.DictReader, text": csv.DictReader(io.StringIO(case["file"])),
        "pandas records, typed": read().to_dict("records"),
    }
    if case["tidy"]:
        frame = read(dtype_backend="numpy_nullable")
        for column in case["columns"]:
            if column["type"] in ("date", "timestamp"):
                frame[column["name"]] = pd.to_datetime(frame[column["name"]], format="ISO8601")
        loaded["NumPy scalars, pd.NA and Timestamps, typed"] = [{name: frame[name].iloc[i] for name in frame} for i in frame.index]
    return {tool: [module["predict"](row) for row in rows] for tool, rows in loaded.items()}


def by_query(case, table):
    """Binding texts is what SQLite's .import does: a column's type then converts those that it can."""
    base = sqlite3.connect(":memory:")
    base.execute(table["create"])
    base.executemany(f"INSERT INTO data VALUES ({', '.join('?' * len(table['rows'][0]))})", table["rows"])
    cursor = base.execute(case["sql"])
    return [[column[0] for column in cursor.description], *cursor.fetchall()]


with open(sys.argv[1], encoding="utf-8") as file:
    cases = json.load(file)
print(json.dumps([
    {"functions": by_function(case), "queries": {table["tool"]: by_query(case, table) for table in case["tables"]}}
    for case in cases
]))

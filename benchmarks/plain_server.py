"""The plain way to build this, as the peer of the throughput benchmark: Flask, pgmpy and one insert a query."""

import gzip
import json
import os
from pathlib import Path

from flask import Flask, request
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader
from sqlalchemy import create_engine, text

app = Flask(__name__)
database = create_engine(os.environ["DATABASE_URL"])
source = gzip.decompress(Path(os.environ["NETWORK"]).read_bytes()).decode()
inference = VariableElimination(BIFReader(string=source).get_model())


@app.post("/queries")
def ask():
    query = request.get_json()
    result = inference.query(query["variables"], query["evidence"], show_progress=False).values.tolist()
    with database.begin() as connection:
        record = {"request": json.dumps(query), "result": json.dumps(result)}
        connection.execute(text("INSERT INTO query_log (request, result) VALUES (:request, :result)"), record)
    return {"result": result}

"""The OpenAPI document and its page, which loads nothing from another host."""

import functools
from collections.abc import Sequence
from importlib.metadata import distribution

from flask import Blueprint, Response, send_from_directory

from bayeshall.api import openapi
from bayeshall.api.replies import text_reply
from bayeshall.api.routing import PREFIX, Operation
from bayeshall.store.log import json_text


def blueprint(operations: Sequence[Operation]) -> Blueprint:
    pages = Blueprint("documentation", __name__, static_folder="static", static_url_path="/docs/static")
    swagger = str(distribution("flask-openapi-swagger").locate_file("flask_openapi_swagger/templates/swagger"))
    document_text = functools.cache(lambda: json_text(openapi.document(operations)))

    @pages.get("/openapi.json")
    @pages.get(f"{PREFIX}/openapi.json")
    def document() -> Response:
        return text_reply(document_text())

    @pages.get("/docs")
    def page() -> Response:
        return pages.send_static_file("docs.html")

    @pages.get("/docs/swagger/<path:filename>")
    def swagger_file(filename: str) -> Response:
        return send_from_directory(swagger, filename)

    return pages

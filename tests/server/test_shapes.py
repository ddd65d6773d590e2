"""The routes' types, from which the screens' TypeScript is generated."""

import msgspec
import pytest

from coreclue.server.app import create_app
from coreclue.server.routes.shapes import shapes


@pytest.fixture(scope="module")
def definitions():
    return msgspec.json.schema_components(shapes(create_app(None)), ref_template="{name}")[1]


@pytest.mark.parametrize(
    ("path", "request_type", "reply_type"),
    [
        ("/seats", "SeatWanted", "SeatKey"),
        ("/screen/import", "ImportChoice", "Imported"),  # read by a helper
        ("/screen/chances", "Command", "Chances"),
        ("/screen/invite/renew", "Nothing", None),
        ("/host/uploads/convert", "Conversion", "Raw"),
        ("/api/tables", "TableWanted", "TableLinks"),
    ],
)
def test_a_posts_types_are_read_from_its_handler(definitions, path, request_type, reply_type):
    types = definitions[definitions["Posts"]["properties"][path]["$ref"]]["properties"]
    assert (types["request"]["$ref"], types["reply"].get("$ref")) == (request_type, reply_type)


def test_a_get_has_its_reply_and_pages_are_left_out(definitions):
    gets = definitions["Gets"]["properties"]
    assert gets["/screen/check"] == {"$ref": "Report"}
    assert gets["/handouts/{digest:str}"] == {"$ref": "Raw"}
    assert "/host" not in gets

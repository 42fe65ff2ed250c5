"""Holds the events on standard input against the JSON Schemas in a folder, and loads them with openlineage-python."""
import collections
import copy
import json
import pathlib
import sys
import types
import typing

import attr
from jsonschema import Draft202012Validator, ValidationError
from openlineage.client import event_v2, facet_v2
from openlineage.client.generated import lineage
from openlineage.client.serde import Serde
from referencing import Registry, Resource

SCHEMAS = {schema["$id"]: schema for path in pathlib.Path(sys.argv[1]).rglob("*.json") if "$id" in (schema := json.loads(path.read_text()))}
REGISTRY = Registry().with_resources((uri, Resource.from_contents(schema)) for uri, schema in SCHEMAS.items())
FACETS = {
    "sql": facet_v2.sql_job.SQLJobFacet,
    "sourceCodeLocation": facet_v2.source_code_location_job.SourceCodeLocationJobFacet,
    "lineage": lineage.LineageJobFacet,
    "schema": facet_v2.schema_dataset.SchemaDatasetFacet,
    "columnLineage": facet_v2.column_lineage_dataset.ColumnLineageDatasetFacet,
    "datasetType": facet_v2.dataset_type_dataset.DatasetTypeDatasetFacet,
    "documentation": facet_v2.documentation_dataset.DocumentationDatasetFacet,
    "tags": facet_v2.tags_dataset.TagsDatasetFacet,
}
tally = collections.Counter()


def validate(value, uri):
    Draft202012Validator({"$ref": uri}, registry=REGISTRY, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(value)


def load(kind, value):
    """The client has no reader, so this fills its classes, which are generated from the schemas, by their type hints."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        return load(arguments[0], value)
    if origin is list:
        return [load(arguments[0], item) for item in value]
    if origin is dict:
        return {key: load(arguments[1], item) for key, item in value.items()}
    if not attr.has(kind):
        assert value in arguments if origin is typing.Literal else isinstance(value, kind), (kind, value)
        return value
    hints = typing.get_type_hints(kind)
    arguments = {}
    for key, item in value.items():
        if key == "facets":
            arguments[key] = {name: load_facet(name, facet) for name, facet in item.items()}
        elif key in ("schemaURL", "_schemaURL"):
            assert item == kind._get_schema(), (item, kind._get_schema())
        else:
            arguments[key.lstrip("_")] = load(hints[key], item)
    return kind(**arguments)


def load_facet(name, facet):
    has_schema = facet["_schemaURL"].split("#")[0] in SCHEMAS
    if has_schema:
        validate(facet, facet["_schemaURL"])
    tally[f"{name} ({'schema and class' if has_schema else 'class'})"] += 1
    return load(FACETS[name], facet)


def without_empty(value):
    """The client fills in empty defaults."""
    if isinstance(value, dict):
        return {key: inner for key, item in value.items() if (inner := without_empty(item)) not in ([], {})}
    return [without_empty(item) for item in value] if isinstance(value, list) else value


def check(event):
    uri, kind = event["schemaURL"].split("#/$defs/")
    validate(event, uri)
    validate(event, event["schemaURL"])
    loaded = load(getattr(event_v2, kind), event)
    assert without_empty(json.loads(Serde.to_json(loaded))) == without_empty(event), event
    tally[kind] += 1


events = [json.loads(line) for line in sys.stdin]
for event in events:
    check(event)
expected = {"JobEvent", "DatasetEvent", "lineage (class)", "sourceCodeLocation (class)", "tags (class)", "datasetType (class)",
            "documentation (class)", *(f"{name} (schema and class)" for name in ("sql", "schema", "columnLineage"))}
assert set(tally) == expected, tally
print(", ".join(f"{count} {what}" for what, count in tally.most_common()))

# The check must be able to fail.
for facet, key in [("sql", "query"), ("sourceCodeLocation", "url")]:
    broken = copy.deepcopy(events[0])
    del broken["job"]["facets"][facet][key]
    try:
        check(broken)
    except (ValidationError, TypeError):
        continue
    sys.exit(f"A {facet} facet without its {key} passed.")

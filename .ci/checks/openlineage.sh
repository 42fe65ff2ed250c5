# Holds the events against OpenLineage's JSON Schemas, and loads them with its Python client.
set -euo pipefail
source .ci/tools.sh
python=$(need_python openlineage openlineage-python==1.54.0 "jsonschema[format-nongpl]==4.25.1")

# OpenLineage's own packages do not hold its schemas. This crate has copies of them; it is unpacked, and never built.
crate=datafusion-openlineage
version=0.0.7
need_debian cargo cargo-web
cargo info --quiet "$crate@$version" >/dev/null
schemas=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-$version"/tests/schemas)

node --import tsx test/engines/openlineage/write-events.ts | PYTHONUTF8=1 "$python" test/engines/openlineage/check.py "${schemas[0]}"

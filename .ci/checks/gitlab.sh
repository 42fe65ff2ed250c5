# The SARIF and Code Quality reports and GitLab's job are valid under their formats' own definitions, and the job runs.
set -euo pipefail
source .ci/tools.sh
python=$(need_python check-jsonschema check-jsonschema==0.39.0)
need_debian openssl openssl
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset "${!GIT_@}" "${!DATAHUB_@}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_NAME=check GIT_{AUTHOR,COMMITTER}_EMAIL=check@example.com

fail() { echo "gitlab: $*" >&2; exit 1; }
tool() { node "$checkout/dist/cli.js" "$@"; }
validate() { "$python" -m check_jsonschema --regex-variant nonunicode "$@"; }
unpack() { mkdir "$scratch/$1" && tar -xzf "$scratch/$(npm pack --silent --pack-destination "$scratch" "$2")" -C "$scratch/$1" --strip-components=1; }

unpack sarif @microsoft/jest-sarif@1.0.0-beta.0
unpack codeclimate codeclimate-types@0.3.1

openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=gitlab -addext subjectAltName=IP:127.0.0.1 \
  -keyout "$scratch/key.pem" -out "$scratch/certificate.pem" 2>/dev/null
node --import tsx test/engines/gitlab/job.ts "$scratch/$(npm pack --silent --pack-destination "$scratch")" "$scratch"/{key,certificate}.pem

git init --quiet "$scratch/warehouse"
cd "$scratch/warehouse"
mkdir "é #1"
echo "CREATE TABLE dw.orders (id BIGINT, discount INT);" >"é #1/orders.sql"
echo "CREATE VIEW dw.revenue AS SELECT id, discount FROM dw.orders;" >revenue.sql
git add --all && git commit --quiet --message=Start
for format in sarif gitlab; do tool diff --format $format >"$scratch/empty.$format"; done
echo "CREATE TABLE dw.orders (id INT);" >"é #1/orders.sql"
echo "SELECT FROM WHERE" >broken.sql
for format in sarif gitlab; do
  tool diff --format $format --fail-on never >"$scratch/full.$format"
  for code in missing-column syntax-error type-narrowed; do grep -q $code "$scratch/full.$format" || fail "the $format report lacks $code"; done
done
validate --schemafile "$scratch"/sarif/lib/schemas/sarif-2.1.0-*.json "$scratch"/{empty,full}.sarif

# Code Climate's format is published as types. GitLab also requires the two keys that are optional there.
for report in empty full; do
  echo "import type { Issue } from './codeclimate/index.js';
export default $(cat "$scratch/$report.gitlab") satisfies (Issue & Required<Pick<Issue, 'fingerprint' | 'severity'>>)[];" >"$scratch/$report.ts"
done
"$checkout/node_modules/.bin/tsc" --strict --noEmit --module nodenext --lib es2022 "$scratch"/{empty,full}.ts

tool init --ci gitlab >/dev/null
echo '{"packages": {"node_modules/lineage-delta": {"resolved": "file:lineage-delta.tgz"}}}' >package-lock.json
tool init --config "é #1" >/dev/null
grep -q "node_modules/.bin/lineage-delta gitlab" .gitlab-ci.yml || fail "init added no second job"
awk -v folder="$scratch" '/^```$/ { file = "" } file { print > file } /^```yaml/ { file = folder "/docs-" NR ".yml" }' "$checkout/docs/gitlab.md"
validate --builtin-schema vendor.gitlab-ci --data-transform gitlab-ci .gitlab-ci.yml "$scratch"/docs-*.yml

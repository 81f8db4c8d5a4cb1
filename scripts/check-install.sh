#!/usr/bin/env bash
# Installs the package in an empty folder and uses it there: on a local model, then on an agent with a measure of its own.
# Usage: scripts/check-install.sh <tarball or git URL> <promptfoo version>
set -euo pipefail
package=$1
promptfoo=$2
fixtures=$(realpath "$(dirname "$0")/../test/fixtures")

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export ONNXRUNTIME_NODE_INSTALL=skip PROMPTFOO_CONFIG_DIR=$folder/.promptfoo SOCIAL_LAB_STORE=$folder/.calls
export PROMPTFOO_DISABLE_TELEMETRY=1 PROMPTFOO_DISABLE_UPDATE=1 PROMPTFOO_DISABLE_SHARING=1

npm init --yes > /dev/null
npm install --save-dev --no-audit --no-fund "promptfoo@$promptfoo" "$package" typescript@5 @types/node@20
echo "Node $(node --version), promptfoo $(npx promptfoo --version)"

npx social-lab init --full --model local:HuggingFaceTB/SmolLM2-135M-Instruct --rounds 1 --turns 1
npx social-lab plan
# This shard holds one debate of each protocol.
export SHARD=24/24
# So small a model gets cases wrong, which is for the gate to judge.
export PROMPTFOO_PASS_RATE_THRESHOLD=0
SOCIAL_LAB_RUN=first npx promptfoo eval --repeat 1
npx social-lab baseline results.jsonl --allow-partial -o baseline.json
SOCIAL_LAB_RUN=second npx promptfoo eval --repeat 1 --no-table --output second.jsonl

verdict=0
npx social-lab gate second.jsonl --allow-partial --baseline baseline.json || verdict=$?
if [ "$verdict" != 3 ]; then
  echo "So few debates must be inconclusive (3), but the gate gave $verdict." >&2
  exit 1
fi
npx social-lab report second.jsonl --allow-partial --baseline baseline.json -o report.html
test -s report.html

cp "$fixtures/consumer.mts" .
npx tsc --strict --module nodenext --target es2022 --skipLibCheck consumer.mts
node consumer.mjs

rm -r promptfooconfig.yaml baseline.json .github
cp "$fixtures/installed-agent.mjs" agent.mjs
sed -n '/^\/\/ hedging.mjs$/,/^});$/p' node_modules/promptfoo-social-lab/docs/measures.md > hedging.mjs
npx social-lab init --model file://agent.mjs --turns 1
echo 'defaultTest: { assert: [{ type: javascript, value: file://hedging.mjs }] }' >> promptfooconfig.yaml
npx social-lab check --record --repeat 2

verdict=0
HEDGE=1 npx social-lab check --markdown verdict.md || verdict=$?
if [ "$verdict" != 1 ] || ! grep -q 'Regression.*on hedging' verdict.md; then
  echo "An agent that hedges must fail the check (1) on that measure, but it gave $verdict." >&2
  exit 1
fi

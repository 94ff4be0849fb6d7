#!/usr/bin/env bash
# The GitHub Action's check. Its inputs come in the environment, and each reaches skewlab as one argument.
set -euo pipefail

arguments=("--fail-on=$INPUT_FAIL_ON")
[[ -z $INPUT_SURVIVE ]] || arguments+=("--survive=${INPUT_SURVIVE// /}")
[[ -z $INPUT_IGNORE ]] || arguments+=("--ignore=${INPUT_IGNORE// /}")
[[ -z $INPUT_BASELINE ]] || arguments+=("--baseline=$INPUT_BASELINE")
[[ $INPUT_NO_NEW_NODES != true ]] || arguments+=(--no-new-nodes)
[[ $INPUT_FIXES != true ]] || arguments+=(--fixes)
arguments+=(--)
while IFS= read -r path; do
  [[ -z $path ]] || arguments+=("$path")
done <<<"$INPUT_PATHS"

reports=$(mktemp -d "$RUNNER_TEMP/skewlab.XXXXXX")

# The report quotes the manifests, whose text must not be taken for workflow commands.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$token"
status=0
skewlab check "${arguments[@]}" </dev/null 2>&1 || status=$?
echo "::$token::"

# Past 1 the input was refused, and there is no report.
if ((status <= 1)); then
  for format in sarif markdown; do
    skewlab check -o "$format" "${arguments[@]}" </dev/null >"$reports/report.$format" 2>/dev/null || (($? == 1))
    echo "$format=$reports/report.$format" >>"$GITHUB_OUTPUT"
  done
  cat "$reports/report.markdown" >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"

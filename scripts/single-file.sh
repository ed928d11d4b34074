#!/usr/bin/env bash
# Trunk runs this after each build. It writes the whole site as one file that opens from disk, by
# putting each file that index.html names in its place as a data URL.
set -euo pipefail
cd "$TRUNK_STAGING_DIR"

readonly OFFLINE_FILE=markov-risk-lab.html

media_type() {
  case $1 in
    *.js) echo text/javascript ;;
    *.wasm) echo application/wasm ;;
    *.svg) echo image/svg+xml ;;
    *.woff2) echo font/woff2 ;;
  esac
}

inline_files() {
  local line reference="^(.*[\"'])([A-Za-z0-9_./-]+\.(js|wasm|svg|woff2))([\"'].*)$"
  while IFS= read -r line || [[ -n $line ]]; do
    if [[ $line =~ $reference ]]; then
      printf '%sdata:%s;base64,' "${BASH_REMATCH[1]}" "$(media_type "${BASH_REMATCH[2]}")"
      base64 <"${BASH_REMATCH[2]}" | tr -d '\n'
      line=${BASH_REMATCH[4]}
    fi
    printf '%s\n' "$line"
  done
}

edits=(
  # Preloading would hold each file twice.
  -e 's/<link rel="(module)?preload"[^>]*>//g'
  # Under `trunk serve` the page has a script that would keep calling the server.
  -e 's/<script>"use strict";/<script type="text\/plain">/'
  # One tag a line, so that no line names two files.
  -e $'s/<link /\\\n&/g'
)
sed -E "${edits[@]}" index.html | inline_files >"$OFFLINE_FILE"

# Share offers the file only on a page that names it.
page=$(sed "s/<html /<html data-offline-file=\"$OFFLINE_FILE\" /" index.html)
printf '%s\n' "$page" >index.html

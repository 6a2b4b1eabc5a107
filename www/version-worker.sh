#!/bin/sh
# Trunk hashes the page's file names but not the worker's. This moves the worker into a folder named after its
# contents, so that a cache never gives a new page an old worker.
set -eu
cd "$TRUNK_STAGING_DIR"

set -- worker.js crashes.js eulerscope-worker.js eulerscope-worker_bg.wasm
folder=worker-$(cat "$@" | cksum | tr ' ' -)
mkdir -p "$folder/snippets"
mv "$@" "$folder"
mv snippets/wasm-bindgen-rayon-* "$folder/snippets"
# Trunk may have the page preload the snippets, which only the worker uses.
sed -e "s|content=\"worker.js\"|content=\"$folder/worker.js\"|" \
  -e 's|<link rel="modulepreload" href="[^"]*/wasm-bindgen-rayon-[^>]*>||' index.html >index.new
mv index.new index.html

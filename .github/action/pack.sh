#!/usr/bin/env bash
# Packs a release archive and its checksum, as binary.sh and cargo-binstall expect them.
#
#   pack.sh BUILD_FOLDER TARGET OUTPUT_FOLDER
set -euo pipefail

file=cargo-see-estimate
case $2 in *-windows-*) file=$file.exe ;; esac
archive=cargo-see-estimate-$2.tar.gz
mkdir -p "$3"
tar -czf "$3/$archive" LICENSE-* -C "$1" "$file"
cd "$3"
if command -v sha256sum >/dev/null; then sha256sum "$archive"; else shasum -a 256 "$archive"; fi >"$archive.sha256"

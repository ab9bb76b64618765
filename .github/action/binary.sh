#!/usr/bin/env bash
# Gets the action its binary. It must run on macOS's bash 3.2 and in Git Bash on Windows.
#
#   binary.sh find          Sets the output `binary`: one on PATH, one got earlier, or a verified release.
#                           Failing those, it also sets `folder` and `cache-key`, for a build.
#   binary.sh build FOLDER  Builds the action's own source into FOLDER.
set -euo pipefail

name='cargo-see-estimate'
file=$name
if [ "${RUNNER_OS:-}" = Windows ]; then file=$name.exe; fi

# A Windows path with forward slashes, which bash and native programs both take.
portable() {
  if command -v cygpath >/dev/null; then cygpath --mixed "$1"; else printf '%s\n' "$1"; fi
}

output() { printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"; }

manifest() { sed -n "s/^$1 = \"\(.*\)\".*/\1/p" Cargo.toml | head -n 1; }

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -c 1-64
}

# The targets that the release workflow builds.
target() {
  case "${RUNNER_OS:-}-${RUNNER_ARCH:-}" in
    Linux-X64) echo x86_64-unknown-linux-musl ;;
    Linux-ARM64) echo aarch64-unknown-linux-musl ;;
    macOS-X64) echo x86_64-apple-darwin ;;
    macOS-ARM64) echo aarch64-apple-darwin ;;
    Windows-X64 | Windows-ARM64) echo x86_64-pc-windows-msvc ;;
    *) return 1 ;;
  esac
}

source_hash() {
  find . -type f \( -path './src/*' -o -path './calibration/*' -o -path './templates/*' -o -path './Cargo.*' -o -path ./build.rs \) -print0 |
    LC_ALL=C sort -z | xargs -0 cat | sha256
}

# No token is sent: a release that is not public is built instead.
download() {
  local folder=$1 archive url scratch
  [ -n "${ACTION_REPOSITORY:-}" ] && archive=$name-$(target).tar.gz || return 1
  url=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$(manifest version)/$archive
  scratch=$(mktemp -d "$temp/$name-XXXXXX") || return 1
  # A runner that may not reach the server gives up within twenty seconds, and builds.
  local get=(curl --fail --silent --location --retry 2 --connect-timeout 5)
  "${get[@]}" --max-time 30 --output "$scratch/sum" "$url.sha256" || return 1
  "${get[@]}" --max-time 300 --output "$scratch/archive" "$url" || return 1
  if [ "$(sha256 <"$scratch/archive")" != "$(cut -c 1-64 "$scratch/sum")" ]; then
    echo "::warning::The checksum of $archive does not match, so the action is built from its source instead."
    return 1
  fi
  (cd "$scratch" && tar -xzf archive "$file") && place "$scratch/$file" "$folder"
}

# Moved into place in one step, since jobs on a self-hosted runner share the folder.
place() { mkdir -p "$2" && cp "$1" "$2/$file.$$" && mv -f "$2/$file.$$" "$2/$file"; }

find_binary() {
  local key folder
  if command -v "$name" >/dev/null; then
    output binary "$name"
    return
  fi
  # A build for one Linux need not run on an older one, nor in a container.
  key=$name-${RUNNER_OS:-}-${RUNNER_ARCH:-}-$({ source_hash; cat /etc/os-release 2>/dev/null || true; } | sha256 | cut -c 1-32)
  folder=$(portable "${RUNNER_TOOL_CACHE:-$temp}")/$key
  output binary "$folder/$file"
  if [ ! -x "$folder/$file" ] && ! download "$folder"; then
    output folder "$folder"
    output cache-key "$key"
  fi
}

build() {
  local wanted present cargo=(cargo)
  wanted=$(manifest rust-version)
  present=$(rustc --version 2>/dev/null | cut -d . -f 2 || true)
  if [ "${present:-0}" -lt "$(echo "$wanted" | cut -d . -f 2)" ]; then
    if ! command -v rustup >/dev/null; then
      echo "::error::Building $name needs Rust $wanted. Install that, or $name itself, in an earlier step."
      exit 2
    fi
    rustup toolchain install "$wanted" --profile minimal --no-self-update
    cargo=(rustup run "$wanted" cargo)
  fi
  # The job's own flags and target are meant for its code, not ours.
  unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS CARGO_BUILD_TARGET
  # Optimising takes minutes, often once for each pull request, and saves a tenth of a second on a usual one.
  export CARGO_PROFILE_RELEASE_OPT_LEVEL=0
  "${cargo[@]}" build --release --locked --bin "$name" --target-dir "$temp/$name-target" \
    --config "profile.release.package.$name.strip='symbols'"
  place "$temp/$name-target/release/$file" "$1"
}

temp=$(portable "$RUNNER_TEMP")
# From here, the workspace's rust-toolchain.toml and .cargo/config.toml do not apply.
cd "$(portable "$GITHUB_ACTION_PATH")"
case "${1:-}" in
  find) find_binary ;;
  build) build "$2" ;;
  *) echo "usage: binary.sh find | build FOLDER" >&2 && exit 2 ;;
esac

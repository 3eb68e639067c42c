# What the scripts share. Source it; it leaves the current folder alone.
# shellcheck shell=bash

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The distribution's own, which sees the packages that apt installs.
python=/usr/bin/python3

say() { printf '%s\n' "$*" >&2; }

die() {
    say "error: $*"
    exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local log status=0
    log=$(mktemp)
    "$@" >"$log" 2>&1 </dev/null || status=$?
    ((status == 0)) || tail -n 80 "$log" >&2
    rm -f "$log"
    return "$status"
}

# Installs those of the Debian or Ubuntu packages that are missing.
need_packages() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        say "This isn't Debian or Ubuntu, so see to it yourself that these are installed: $*"
        return
    fi
    local installed
    installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    say "Installing ${missing[*]}"
    if ((EUID != 0)); then
        sudo true
        as_root=(sudo)
    fi
    quietly "${as_root[@]}" apt-get update || say "Some package lists are out of date."
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

need_build_packages() {
    need_packages g++ cmake ninja-build pkg-config libcli11-dev libfmt-dev nlohmann-json3-dev libglm-dev libstb-dev \
        libsndfile1-dev libhwy-dev libpugixml-dev libmpg123-dev libutf8proc-dev libcsv-dev libspng-dev \
        zlib1g-dev libzip-dev libzstd-dev libebur128-dev libsonic-dev \
        clang lld # These two build the DLL of apps/sadx.
}

has_recent_node() {
    command -v npm >/dev/null && printf '%s\n' v18.18 "$(node --version)" | sort --check=quiet --version-sort
}

need_node_modules() {
    has_recent_node || need_packages nodejs npm
    has_recent_node || die "this needs Node.js 18.18 or later, which is newer than this system's; see nodejs.org"
    if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
        say "Installing the npm packages"
        (cd "$root" && quietly npm ci --ignore-scripts --no-audit --no-fund)
    fi
}

# build PRESET [-DOPTION=VALUE…] [TARGET…]
build() {
    local preset=$1 argument options=() targets=()
    shift
    for argument in "$@"; do
        if [[ $argument == -D* ]]; then options+=("$argument"); else targets+=("$argument"); fi
    done
    if ((${#options[@]} > 0)) || [[ ! -f $root/build/$preset/build.ninja ]]; then
        say "Building build/$preset; the first time takes several minutes"
        quietly cmake -S "$root" --preset "$preset" "${options[@]}"
    fi
    quietly cmake --build "$root/build/$preset" --parallel "$(nproc)" --target "${targets[@]:-all}"
}

need_emscripten() {
    need_packages emscripten zstd
    export EMSDK_PYTHON=$python
    # Debian's Emscripten keeps its JavaScript modules where only Debian's own Node.js looks.
    export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
}

need_test_packages() {
    need_build_packages
    need_packages libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev \
        python3-pytest python3-pytest-xdist python3-numpy python3-jsonschema python3-pil python3-soundfile \
        libopenblas0-serial ffmpeg sox espeak-ng time git strace
    need_packages dolphin-emu wit xdelta3 genisoimage libarchive-tools
    need_packages gettext libreoffice-calc-nogui fonts-dejavu-core
}

need_sanitizer_packages() {
    need_packages clang llvm
    need_packages "libclang-rt-$(clang++ -dumpversion | cut -d. -f1)-dev"
}

need_lint_packages() {
    need_test_packages
    need_sanitizer_packages
    need_packages clang-format clang-tidy shellcheck mypy
    need_node_modules
}

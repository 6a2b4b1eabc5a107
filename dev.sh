#!/bin/sh
# Usage: ./dev.sh start | build | test | bench [PART...] | python [ARGUMENT...] | wheel | COMMAND...
#   start    build the page, and serve it at http://127.0.0.1:8080
#   build    write the static site to dist/
#   test     run the linters and all the tests
#   bench    run the benchmarks
#   python   run Python with the package, PyTorch and pandas
#   wheel    write the wheel to target/wheels/, and try it and an install from git in clean environments
#   COMMAND  run anything else with the toolchain, such as `./dev.sh cargo fmt`
# Each installs what it needs into .toolchain/ on first use.
set -eu
cd "$(dirname "$0")"

MICROMAMBA=2.3.3-0
RUST=1.96.0
PACKAGES="rust=$RUST rust-std-wasm32-unknown-unknown=$RUST rust-src=$RUST c-compiler=2.0.0 trunk=0.21.14"
PACKAGES="$PACKAGES binaryen=121 xz-tools=5.8.3 nodejs=22.22.3 python=3.12.15"
TEST_TOOLS="actionlint=1.7.12 parallel=20260922"
TORCH="pytorch-cpu=2.13.0 numpy=2.5.4 python=3.12.15 pip"
PREFIX=$PWD/.toolchain
# The environment with PyTorch, which the package is installed in.
PYTHON=$PREFIX/torch/bin/python

fail() {
  echo "dev.sh: $*" >&2
  exit 1
}

# once NAME VERSION COMMAND...: runs the command unless it has already succeeded for this version.
once() {
  stamp=$PREFIX/$1.stamp version=$2
  shift 2
  if [ "$(cat "$stamp" 2>/dev/null)" != "$version" ]; then
    "$@"
    echo "$version" >"$stamp"
  fi
}

fetch_micromamba() {
  case "$(uname -s)-$(uname -m)" in
    Linux-x86_64) platform=linux-64 ;;
    Linux-aarch64) platform=linux-aarch64 ;;
    Darwin-x86_64) platform=osx-64 ;;
    Darwin-arm64) platform=osx-arm64 ;;
    *) fail "please install micromamba, mamba or conda first" ;;
  esac
  mkdir -p "$(dirname "$1")"
  curl --fail --location --output "$1.part" \
    "https://github.com/mamba-org/micromamba-releases/releases/download/$MICROMAMBA/micromamba-$platform"
  chmod +x "$1.part"
  mv "$1.part" "$1"
}

# create_environment FOLDER PACKAGE...
create_environment() {
  folder=$1
  shift
  if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
    # Outside the prefix, which has to be absent when it is created.
    export MAMBA_ROOT_PREFIX="$PWD/.micromamba"
    conda=$MAMBA_ROOT_PREFIX/bin/micromamba-$MICROMAMBA
    [ -x "$conda" ] || fetch_micromamba "$conda"
  fi
  echo "Installing into $folder" >&2
  rm -rf "$folder"
  "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
}

# What `conda activate` does, in a way that needs no particular one of the three installers.
activate_toolchain() {
  export CONDA_PREFIX="$PREFIX" PATH="$PREFIX/bin:$PATH"
  set +eu
  for script in "$PREFIX"/etc/conda/activate.d/*.sh; do
    # shellcheck disable=SC1090
    . "$script"
  done
  set -eu
}

install_node_packages() {
  [ -d node_modules ] || rm -f "$PREFIX/npm.stamp"
  once npm "$(cksum package-lock.json)" npm ci --no-audit --no-fund
}

web() {
  install_node_packages
  # Not on conda-forge, and must match the crate exactly.
  bindgen=$(cargo pkgid wasm-bindgen)
  once wasm-bindgen "$bindgen" \
    cargo install wasm-bindgen-cli --version "${bindgen##*@}" --locked --debug --bin wasm-bindgen --root "$PREFIX"
  # Threads need std rebuilt with atomics, which stable Rust only allows with RUSTC_BOOTSTRAP.
  RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort trunk --skip-version-check "$@"
}

install_references() {
  python -m venv --clear "$PREFIX/venv"
  "$PREFIX/venv/bin/pip" install --quiet --requirement bench/requirements.txt
}

install_chromium() {
  sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  # Ubuntu's package is only a pointer to a snap.
  if grep -qs '^ID=debian' /etc/os-release && $sudo apt-get update -qq; then
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install --yes -qq chromium
  else
    npx playwright-core install --no-shell chromium
  fi
}

install_test_tools() {
  install_node_packages
  once pip "$(cksum bench/requirements.txt)" install_references
  # shellcheck disable=SC2086 # One word for each package.
  once tools "$TEST_TOOLS" create_environment "$PREFIX/tools" $TEST_TOOLS
  PATH=$PREFIX/venv/bin:$PREFIX/tools/bin:$PATH
  node tests/browser/chromium.js || install_chromium
}

create_torch_environment() {
  rm -f "$PREFIX/package.stamp"
  # shellcheck disable=SC2086 # One word for each package.
  create_environment "$PREFIX/torch" $TORCH
  "$PYTHON" -m pip install --quiet --requirement python/requirements.txt
}

install_torch() {
  # pip takes a conda environment for the system's.
  export PIP_ROOT_USER_ACTION=ignore
  once torch "$TORCH $(cksum python/requirements.txt)" create_torch_environment
  # For maturin. It comes last, since the environment has a linker of its own.
  PATH=$PATH:$PREFIX/torch/bin
}

install_package() {
  sources=$(find Cargo.* pyproject.toml crates python -name __pycache__ -prune -o -type f -exec cksum {} + | cksum)
  once package "$sources" "$PYTHON" -m pip install --quiet --no-build-isolation --no-deps --force-reinstall .
}

build_command() {
  # Naming the package's crate gives both the same features, so that they share what is compiled.
  cargo build --locked --release -p eulerscope-cli -p eulerscope-python --bin eulerscope
}

# try_install SOURCE: installs it in a new environment outside the checkout, and compares its results with the command's.
try_install() (
  root=$PWD scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
  python -m venv venv
  venv/bin/pip install --quiet "$1"
  venv/bin/python -I "$root/python/tests/clean_install.py"
)

lint() {
  cargo fmt --all --check
  cargo clippy --locked --workspace --all-targets -- -D warnings
  cargo clippy --locked --target wasm32-unknown-unknown -p eulerscope-page -p eulerscope-worker -- -D warnings
  npx eslint --max-warnings 0 .
  npx tsc --project www/tsconfig.json
  npx tsc --project www/tsconfig.workers.json
  npx tsc --project www/tsconfig.build.json
  actionlint .github/workflows/*.yml
  ruff check bench tests crates python examples
  ruff format --check bench tests crates python examples
  mypy --exclude "torch_controller|python_calls" bench
  mypy --python-executable "$PYTHON" python/eulerscope bench/torch_controller.py bench/python_calls.py
}

# shellcheck disable=SC2086 # One word for each package.
once packages "$PACKAGES" create_environment "$PREFIX" $PACKAGES
activate_toolchain

case "${1:-start}" in
  start) web serve ;;
  build) web build ;;
  test)
    install_test_tools
    install_torch
    lint
    cargo test --locked --workspace
    # Inputs that nothing was tuned to, with answers fresh from GUDHI and Ripser.
    python tests/reference/make_cases.py target/fresh-cases 1
    CASES=$PWD/target/fresh-cases cargo test --locked --workspace --test cases reference_profile
    python tests/reference/make_layers.py target/fresh-layers 1
    LAYERS=$PWD/target/fresh-layers cargo test --locked --workspace --test controller reference_betti
    build_command
    # Each ends in a long link on one core, so they are built side by side.
    install_package &
    web build
    wait $!
    "$PYTHON" -m pytest
    # One file at a time: each test keeps every core busy.
    node --test --test-concurrency=1 tests/browser/*.test.js
    ;;
  bench)
    shift
    install_test_tools
    case " $* " in *" lab "* | *" python "*) install_torch ;; esac
    case " $* " in *" python "*) install_package ;; esac
    build_command
    web build
    python bench/run.py "$@"
    ;;
  python)
    shift
    install_torch >&2
    install_package >&2
    exec "$PYTHON" "$@"
    ;;
  wheel)
    install_torch
    build_command
    rm -rf target/wheels
    maturin build --locked --release --out target/wheels
    try_install "$PWD"/target/wheels/*.whl
    try_install "git+file://$PWD"
    ;;
  *) exec "$@" ;;
esac

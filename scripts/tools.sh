# shellcheck shell=bash
# Finds or installs each tool that ./dev needs. Tools go to the user's cache folder, so that a new
# checkout does not pay for them again.

readonly TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/markov-risk-lab
readonly RUST_VERSION=1.96.0
readonly WASM=wasm32-unknown-unknown
BINDGEN_VERSION=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
readonly BINDGEN=$TOOLS/wasm-bindgen-$BINDGEN_VERSION
export PATH=$TOOLS/toolchain/bin:$BINDGEN/bin:$PATH:$HOME/.cargo/bin:$TOOLS/trunk/bin:$TOOLS/shellcheck/bin
export PATH=$TOOLS/node/bin:$PATH

has() { command -v "$1" >/dev/null; }

announce() { echo "dev: installing $1 into $2" >&2; }

give_up() {
  echo "dev: $1" >&2
  exit 1
}

# from_conda FOLDER PACKAGE...
from_conda() {
  has micromamba || return 1
  announce "${*:2} (conda-forge)" "$TOOLS/$1"
  micromamba create --quiet --yes --prefix "$TOOLS/$1" --channel conda-forge "${@:2}"
}

# from_system PACKAGE...: asks for a password where the system's packages need one.
from_system() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  if has apt-get; then
    announce "$* (apt-get)" "the system"
    "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -qq --yes "$@" >/dev/null
  elif has brew; then
    announce "$* (Homebrew)" "$(brew --prefix)"
    brew install "$@"
  else
    return 1
  fi
}

rust_from_rustup() {
  if ! has rustup; then
    announce rustup "$HOME/.cargo"
    curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none || return 1
  fi
  if ! rustup target list --installed --toolchain "$RUST_VERSION" 2>/dev/null | grep -q "$WASM"; then
    announce "Rust $RUST_VERSION with its WebAssembly target" "$(rustup show home)"
    rustup toolchain install "$RUST_VERSION" --no-self-update --profile minimal \
      --component clippy,rustfmt --target "$WASM" || return 1
  fi
  export RUSTUP_TOOLCHAIN=$RUST_VERSION
}

need_rust() {
  has cc || from_system build-essential || give_up "Rust needs a C linker; install your system's C compiler."
  [[ -x $TOOLS/toolchain/bin/cargo ]] && return
  # conda-forge has Trunk and wasm-opt ready built, and serves machines that cannot reach GitHub.
  if ! from_conda toolchain "rust=$RUST_VERSION" "rust-std-$WASM=$RUST_VERSION" trunk binaryen; then
    rust_from_rustup || give_up "neither micromamba nor rustup could install Rust $RUST_VERSION for $WASM."
  fi
  hash -r
}

need_web_tools() {
  need_rust
  if ! has trunk; then
    announce Trunk "$TOOLS/trunk"
    cargo install --locked trunk --version '^0.21' --root "$TOOLS/trunk"
  fi
  # conda-forge has no wasm-bindgen. With rustup's toolchain, Trunk downloads it and wasm-opt.
  if [[ -x $TOOLS/toolchain/bin/cargo && ! -x $BINDGEN/bin/wasm-bindgen ]]; then
    announce "wasm-bindgen $BINDGEN_VERSION (a few minutes)" "$BINDGEN"
    cargo install --locked wasm-bindgen-cli --version "$BINDGEN_VERSION" --bin wasm-bindgen --root "$BINDGEN"
  fi
}

need_shellcheck() {
  has shellcheck || from_conda shellcheck shellcheck || from_system shellcheck || give_up "install ShellCheck."
}

need_node_packages() {
  local is_recent='process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'
  node -e "$is_recent" 2>/dev/null || from_conda node 'nodejs>=20' || from_system npm || true
  hash -r
  node -e "$is_recent" || give_up "the browser tests need Node.js 20 or later."
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    announce "the test tools (npm)" "$PWD/node_modules"
    npm ci --no-audit --no-fund
  fi
}

first_program() {
  local name
  for name in "$@"; do
    command -v "$name" && return
  done
  return 1
}

find_chromium() {
  first_program chromium chromium-browser google-chrome '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'
}

find_firefox() {
  first_program firefox firefox-esr /Applications/Firefox.app/Contents/MacOS/firefox
}

# Sets CHROMIUM and FIREFOX, unless the user has. An empty CHROMIUM means Playwright's own.
need_browsers() {
  if [[ -z ${CHROMIUM:-} ]] && ! find_chromium >/dev/null && ! { has apt-get && from_system chromium; }; then
    announce Chromium "Playwright's cache"
    npx playwright install chromium
  fi
  [[ -n ${FIREFOX:-} ]] || find_firefox >/dev/null || from_system firefox-esr || from_system firefox ||
    give_up "install Firefox, or set FIREFOX to its path."
  CHROMIUM=${CHROMIUM:-$(find_chromium || true)}
  FIREFOX=${FIREFOX:-$(find_firefox)}
  export CHROMIUM FIREFOX
}

find_webkit() {
  has xvfb-run && has xauth && command -v WebKitWebDriver
}

# Sets WEBKIT_DRIVER, unless the user has. It stays empty where there is no WebKitGTK, as on macOS,
# and the tests then use Playwright's build of WebKit.
need_webkit() {
  [[ -n ${WEBKIT_DRIVER:-} ]] && return
  if ! find_webkit >/dev/null && ! { has apt-get && from_system webkit2gtk-driver xvfb xauth; }; then
    announce WebKit "Playwright's cache"
    npx playwright install webkit
  fi
  WEBKIT_DRIVER=$(find_webkit || true)
  export WEBKIT_DRIVER
}

# Sets PEER and PEER_PYTHON if the benchmark's peer script is there to be run.
need_peer() {
  PEER=${PEER:-../shared/peers/quantecon_peer.py}
  [[ -f $PEER ]] || return 0
  export PEER PEER_PYTHON=$TOOLS/peer/bin/python
  if ! "$PEER_PYTHON" -c 'import quantecon' 2>/dev/null; then
    announce "QuantEcon (pip)" "$TOOLS/peer"
    python3 -m venv "$TOOLS/peer"
    "$PEER_PYTHON" -m pip install --quiet quantecon
  fi
}

need_fuzzer() {
  need_rust
  export PATH=$PATH:$TOOLS/cargo-fuzz/bin
  if ! has cargo-fuzz; then
    announce cargo-fuzz "$TOOLS/cargo-fuzz"
    cargo install --locked cargo-fuzz --root "$TOOLS/cargo-fuzz"
  fi
}

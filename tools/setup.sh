# shellcheck shell=bash
# Installs the tools into an ignored folder, once, and puts them on PATH. Sourced by ./run.
# TREFOIL_TOOLS names another folder for them, which several checkouts may share.
tools=${TREFOIL_TOOLS:-$PWD/.tools}
[[ $tools == /* ]] || tools=$PWD/$tools
releases=${TREFOIL_MICROMAMBA_RELEASES:-https://github.com/mamba-org/micromamba-releases/releases/latest/download}

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

# once STAMP FILE COMMAND...: runs the command unless it has succeeded with FILE as it is now.
once() {
  local stamp=$1 file=$2
  shift 2
  cmp -s "$file" "$stamp" && return
  rm -f "$stamp"
  "$@"
  cp "$file" "$stamp"
}

conda_platform() {
  case "$(uname -s) $(uname -m)" in
    "Linux x86_64") echo linux-64 ;;
    "Darwin x86_64") echo osx-64 ;;
    "Darwin arm64") echo osx-arm64 ;;
    *) fail "Trefoil builds on macOS and on x86-64 Linux, for which conda-forge has Emscripten." \
      "On Windows, use WSL. On Arm Linux, use a package or a site that was built elsewhere." ;;
  esac
}

find_micromamba() {
  local platform
  platform=$(conda_platform)
  micromamba=$(command -v micromamba || echo "$tools/micromamba")
  [ -x "$micromamba" ] && return
  say "Fetching micromamba"
  mkdir -p "$tools"
  curl --fail --location --progress-bar --output "$micromamba.part" "$releases/micromamba-$platform" ||
    fail "Could not fetch micromamba. Check the network, or put micromamba on PATH, and try again."
  chmod +x "$micromamba.part"
  mv "$micromamba.part" "$micromamba"
}

create_environment() {
  find_micromamba
  say "Installing $3"
  rm -rf "${tools:?}/$1"
  "$micromamba" create --yes --root-prefix "${MAMBA_ROOT_PREFIX:-$tools/mamba}" --prefix "$tools/$1" \
    --override-channels --channel conda-forge --file "$2" >&2
}

# environment NAME FILE DESCRIPTION
environment() { once "$tools/$1/.installed" "$2" create_environment "$@"; }

# Scripts stay off because this package's own `prepare` calls ./run. The last two options undo what
# an outer `npm install --global` or `npm pack --dry-run` hands down.
install_packages() {
  say "Installing $2"
  (cd "$1" && npm ci --ignore-scripts --include=dev --global=false --dry-run=false >&2)
}

# packages FOLDER DESCRIPTION
packages() { once "$1/node_modules/.installed" "$1/package-lock.json" install_packages "$@"; }

set_up() {
  environment env tools/environment.yml "the compilers and Node.js (2 GB, about a minute)"
  environment binaryen tools/binaryen.yml "the WebAssembly optimizer"
  export PATH="$PWD/node_modules/.bin:$tools/env/bin:$PATH"
  export EM_BINARYEN_ROOT="$tools/binaryen"
  packages . "the npm packages"
}

# Prints the path of the first of these programs that runs.
first_working() {
  local program
  for program in "$@"; do
    if "$program" --version >/dev/null 2>&1; then
      command -v "$program"
      return
    fi
  done
  return 1
}

installed_browser() {
  local chrome="Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
  local chromium="Applications/Chromium.app/Contents/MacOS/Chromium"
  first_working chromium chromium-browser google-chrome google-chrome-stable \
    "/$chrome" "$HOME/$chrome" "/$chromium" "$HOME/$chromium"
}

download_browser() {
  export PLAYWRIGHT_BROWSERS_PATH=$tools/browsers
  TREFOIL_CHROMIUM=$(node --print 'require("playwright-core").chromium.executablePath()')
  if [ ! -x "$TREFOIL_CHROMIUM" ]; then
    say "Installing Chromium for the browser tests"
    playwright install --no-shell chromium >&2
  fi
  first_working "$TREFOIL_CHROMIUM" >/dev/null ||
    fail "Chromium does not start. Install its libraries: sudo npx playwright install-deps chromium"
}

# Exports TREFOIL_CHROMIUM, the browser that the tests drive, unless it is already set.
set_up_browser() {
  if [ -n "${TREFOIL_CHROMIUM:-}" ]; then
    TREFOIL_CHROMIUM=$(first_working "$TREFOIL_CHROMIUM") ||
      fail "TREFOIL_CHROMIUM does not name a browser that runs."
  else
    TREFOIL_CHROMIUM=$(installed_browser) || download_browser
  fi
  export TREFOIL_CHROMIUM
}

# Installs the tools into an ignored folder, once, and puts them on PATH. Sourced by ./run.
# TREFOIL_TOOLS names another folder for them, which several checkouts may share.
tools=${TREFOIL_TOOLS:-$PWD/.tools}
releases=${TREFOIL_MICROMAMBA_RELEASES:-https://github.com/mamba-org/micromamba-releases/releases/latest/download}

say() { printf '==> %s\n' "$*" >&2; }

# once STAMP FILE COMMAND...: runs the command unless it has succeeded with FILE as it is now.
once() {
  local stamp=$1 file=$2
  shift 2
  cmp -s "$file" "$stamp" && return
  "$@"
  cp "$file" "$stamp"
}

conda_platform() {
  case "$(uname -s) $(uname -m)" in
    "Linux x86_64") echo linux-64 ;;
    "Linux aarch64") echo linux-aarch64 ;;
    "Darwin x86_64") echo osx-64 ;;
    "Darwin arm64") echo osx-arm64 ;;
    *)
      say "Trefoil builds on Linux and macOS, on x86-64 or Arm. On Windows, use WSL."
      return 1
      ;;
  esac
}

find_micromamba() {
  micromamba=$(command -v micromamba || echo "$tools/micromamba")
  [ -x "$micromamba" ] && return
  local platform
  platform=$(conda_platform)
  say "Fetching micromamba"
  mkdir -p "$tools"
  curl --fail --location --progress-bar --output "$micromamba.part" "$releases/micromamba-$platform"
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

install_packages() {
  say "Installing the npm packages"
  npm ci --ignore-scripts --include=dev >&2
}

set_up() {
  environment env tools/environment.yml "the compilers and Node.js (2 GB, about a minute)"
  environment binaryen tools/binaryen.yml "the WebAssembly optimizer"
  export PATH="$PWD/node_modules/.bin:$tools/env/bin:$PATH"
  export EM_BINARYEN_ROOT="$tools/binaryen"
  once node_modules/.installed package-lock.json install_packages
}

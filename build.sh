#!/usr/bin/env bash
# Installs whatever the given targets of the Makefile need and this machine lacks, then makes them.
# With no target it fills dist/.
set -euo pipefail
cd "$(dirname "$0")"

EMCC=${EMCC:-emcc}
EMSDK_STEPS='git clone https://github.com/emscripten-core/emsdk && emsdk/emsdk install latest && emsdk/emsdk activate latest && . emsdk/emsdk_env.sh'

has() { command -v "$1" >/dev/null; }

stop() {
  printf '%s\n' "$@" >&2
  exit 1
}

# True if the compiler can link a program with the given flags.
links() {
  local compiler=$1 output status=0
  shift
  output=$(mktemp)
  echo 'int main(void) { return 0; }' | $compiler "$@" -x c - -o "$output" 2>/dev/null || status=1
  rm -f "$output"
  return $status
}

has_chromium() {
  node --input-type=module -e "import { findChromium } from './tools/chromium.js'; process.exit(+!findChromium())"
}

# Prints the tools that the targets need and that are not here, one a line.
missing_tools() {
  local targets=" $* "
  has make || echo make
  case $targets in
    ' lint ' | ' format ' | ' fuzz ' | ' lib ' | ' test-engine ' | ' clean ') ;;
    *) has "$EMCC" || echo emscripten ;;
  esac
  case $targets in *' test '* | *' test-engine '*)
    links "${CC:-cc}" -fsanitize=address,undefined || echo sanitizers ;;
  esac
  case $targets in *' test '* | *' test-package '*)
    has git || echo git
    has "${CXX:-c++}" || echo c++ ;;
  esac
  case $targets in *' test '* | *' test-browser '* | *' test-package '* | *' bench '*)
    has_chromium || echo chromium ;;
  esac
  case $targets in *' test-firefox '*) has "${FIREFOX:-firefox-esr}" || has "${FIREFOX:-firefox}" || echo firefox ;; esac
  case $targets in *' lint '* | *' format '*)
    has clang-format || echo clang-format
    has clang-tidy || echo clang-tidy ;;
  esac
  case $targets in *' fuzz '*) links clang -fsanitize=fuzzer-no-link,address || echo libfuzzer ;; esac
}

# Prints the packages that hold a tool; fails if this package manager has none.
packages_for() {
  case $1:$2 in
    dnf:emscripten | brew:chromium) return 1 ;;
    apt-get:sanitizers) if ${CC:-cc} --version 2>/dev/null | grep -q clang; then echo libclang-rt-dev; else echo gcc libc6-dev; fi ;;
    dnf:sanitizers) echo gcc libasan libubsan ;;
    pacman:sanitizers) echo gcc ;;
    apt-get:firefox) if grep -qs '^ID=ubuntu' /etc/os-release; then echo firefox; else echo firefox-esr; fi ;;
    apt-get:c++) echo g++ ;;
    dnf:c++) echo gcc-c++ ;;
    pacman:c++ | brew:c++) echo gcc ;;
    apt-get:libfuzzer) echo clang libclang-rt-dev ;;
    dnf:libfuzzer | pacman:libfuzzer) echo clang compiler-rt ;;
    dnf:clang-*) echo clang-tools-extra ;;
    pacman:clang-*) echo clang ;;
    brew:sanitizers | brew:libfuzzer | brew:clang-*) echo llvm ;;
    *) echo "$2" ;;
  esac
}

# Prints the command that installs the tools with the system's package manager; fails if there is none.
install_command() {
  local manager tool packages=''
  for manager in apt-get dnf pacman brew ''; do has "$manager" && break; done
  [ -n "$manager" ] || return 1
  for tool in "$@"; do packages+=" $(packages_for "$manager" "$tool")" || return 1; done
  local sudo='sudo '
  [ "$(id -u)" != 0 ] || sudo=''
  case $manager in
    apt-get) echo "${sudo}apt-get update && ${sudo}apt-get install -y$packages" ;;
    dnf) echo "${sudo}dnf install -y$packages" ;;
    pacman) echo "${sudo}pacman -S --needed --noconfirm$packages" ;;
    brew) echo "brew install$packages" ;;
  esac
}

install_tools() {
  local lack="Clatter needs these, and cannot find them: $*." command
  # Homebrew's Chromium no longer opens, and a browser is not ours to choose.
  if [[ " $* " == *' chromium '* ]] && ! install_command chromium >/dev/null; then
    stop "$lack Install Google Chrome, or set CHROMIUM to the path of a Chrome or Chromium, and try again."
  fi
  if ! command=$(install_command "$@"); then
    case " $* " in
      *' emscripten '*) stop "$lack Install them and try again. For Emscripten, run:" "  $EMSDK_STEPS" ;;
      *) stop "$lack Install them with your system's package manager and try again." ;;
    esac
  fi
  # sudo may ask for a password, so it needs a terminal.
  if [[ $command == sudo* ]] && ! { has sudo && [ -t 0 ]; }; then
    stop "$lack Run this, then try again:" "  $command"
  fi
  printf '%s\n' "$lack Installing them with:" "  $command" >&2
  DEBIAN_FRONTEND=noninteractive bash -c "$command" >&2 || stop 'That failed. Run this, then try again:' "  $command"
}

check_settings() {
  case $OSTYPE in msys* | cygwin*) stop 'On Windows, build Clatter in WSL: run `wsl --install`, and clone it there.' ;; esac
  has node && has npm && [ "$(node -p 'parseInt(process.versions.node) >= 20')" = true ] ||
    stop 'Clatter needs Node.js 20 or later, with npm. Get it from https://nodejs.org and try again.'
  [ -z "${CHROMIUM:-}" ] || [ -x "$CHROMIUM" ] || stop "CHROMIUM is $CHROMIUM, which is not a program. Run:" '  unset CHROMIUM'
}

check_emscripten() {
  local version
  has "$EMCC" || return 0
  version=$("$EMCC" -dumpversion)
  [ "$(printf '%s\n' 3.1.6 "${version%%-*}" | sort -V | head -n 1)" = 3.1.6 ] ||
    stop "Clatter needs Emscripten 3.1.6 or later, and this is $version. Run this, then try again:" "  $EMSDK_STEPS"
}

# Arch Linux and Homebrew keep some of these tools off the PATH.
PATH=$PATH:/usr/lib/emscripten:/opt/homebrew/opt/llvm/bin:/usr/local/opt/llvm/bin

check_settings
missing=$(missing_tools "$@")
if [ -n "$missing" ]; then
  install_tools $missing
  missing=$(missing_tools "$@")
  [ -z "$missing" ] || stop "Still missing after the installation: $(echo $missing). Put them on the PATH and try again."
fi
check_emscripten

if ! npm ls --include=dev >/dev/null 2>&1; then
  echo 'Installing the npm packages.' >&2
  # Scripts are off because one of them, `prepare`, is this file.
  npm install --include=dev --ignore-scripts --no-save --no-dry-run --no-audit --no-fund >&2 ||
    stop 'The npm packages could not be installed. Run this, then try again:' '  npm ci --ignore-scripts'
fi

exec make --no-print-directory "$@"

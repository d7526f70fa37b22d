# shellcheck shell=bash
# Set-up shared by the scripts: finding a GPU, installing packages and configuring a preset.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034  # the scripts that source this file use it
build_root=$(realpath -m "${SURGE_BUILD_ROOT:-$root/build}")
jobs=${SURGE_JOBS:-$(nproc)}
PATH=$PATH:/usr/local/cuda/bin:${ROCM_PATH:-/opt/rocm}/bin
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs CTEST_PARALLEL_LEVEL=$jobs

# A script's help is the comment that heads it.
if [[ ${1:-} =~ ^(-h|--help)$ ]]; then
  sed -n '1d; s/^# \?//p; t; q' "$0"
  exit
fi

say() { echo "surge: $*" >&2; }

die() {
  say "$@"
  exit 1
}

have() { command -v "$1" >/dev/null; }

# in_background COMMAND...: starts it once fewer than $jobs others are running.
in_background() {
  while (($(jobs -rp | wc -l) >= jobs)); do wait -n || true; done
  "$@" &
}

# checked FOLDER NAME COMMAND...: runs it in the background, and then prints its time and outcome. Its output stays in
# FOLDER unless it passes.
checked() {
  local log
  log=$(mktemp "$1/failed.XXXXXX")
  echo "==== $2" >"$log"
  in_background report_on "$log" "${@:2}"
}

report_on() {
  local outcome=FAILED TIMEFORMAT
  time {
    ("${@:3}") &>>"$1" && rm "$1" && outcome=passed
    TIMEFORMAT="$outcome  $2  (%0U + %0S s of CPU)"
  }
}

# all_passed FOLDER: waits for what was checked there, and fails with the output of whatever did not pass.
all_passed() {
  wait
  compgen -G "$1/failed.*" >/dev/null || return 0
  cat "$1"/failed.* >&2
  die "the checks above failed"
}

# run_checks FOLDER "NAME..." [CHOSEN...]: calls check_NAME for the chosen names, or for all, and waits for them.
run_checks() {
  local name chosen=("${@:3}")
  ((${#chosen[@]})) || read -ra chosen <<<"$2"
  for name in "${chosen[@]}"; do
    [[ " $2 " == *" $name "* ]] || die "unknown check '$name'; the checks are: $2"
  done
  for name in "${chosen[@]}"; do "check_$name"; done
  all_passed "$1"
  say "passed: ${chosen[*]}"
}

apt_get() {
  local as_root=()
  if ((EUID != 0)); then
    have sudo || die "there is no sudo; as root, run: apt-get $*"
    as_root=(sudo)
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q "$@" >&2
}

# need PACKAGE[:COMMAND]...: installs each package, unless it or its command is already there.
need() {
  local item missing=()
  for item in "$@"; do
    if [[ $item == *:* ]] && have "${item#*:}"; then continue; fi
    [[ $(dpkg-query -W -f '${db:Status-Status}' "${item%:*}" 2>/dev/null) == installed ]] || missing+=("${item%:*}")
  done
  ((${#missing[@]})) || return 0
  if ! have apt-get; then
    say "this is not Debian or Ubuntu; continuing as if these were installed: ${missing[*]}"
    return 0
  fi
  say "installing ${missing[*]}"
  apt_get update && apt_get install -y --no-install-recommends "${missing[@]}"
}

# For compiling the project's own files without CMake, from its root.
own_flags=(-std=c++20 -Iinclude -Itest -Ibenchmark -Iexamples)

# hip_clang COMPILER ARGUMENT...: compiles HIP as the project does, with warnings as errors.
hip_clang() {
  "$1" "${own_flags[@]}" -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Werror \
    -Wno-unused-command-line-argument -x hip "${@:2}"
}

# use_rocm SUITE [SUITE_OF_DEVICE_LIBRARIES]: fetches that Debian suite's ROCm, and sets `rocm` and `rocm_flags`.
use_rocm() {
  local libraries
  rocm=$("$root/scripts/fetch-rocm" "$1")/usr
  libraries=$("$root/scripts/fetch-rocm" "${2:-$1}")/bitcode
  # shellcheck disable=SC2034  # the callers use it
  rocm_flags=("--rocm-path=$rocm" "--rocm-device-lib-path=$libraries" -isystem "$rocm/include")
}

# Prints the preset for this machine's GPU, or nothing.
gpu_preset() {
  if [[ $(nvidia-smi -L 2>/dev/null) == GPU* ]]; then
    echo nvidia
  elif [[ -r /dev/kfd && -w /dev/kfd ]]; then
    echo amd
  fi
}

# Prints the architectures of this machine's AMD cards, as a CMake list.
amd_architectures() { rocm_agent_enumerator | grep -v gfx000 | sort -u | paste -sd ';'; }

# Installs what a preset needs in order to build. Fails, saying why, if its compiler cannot be had.
install_toolchain() {
  need g++:g++ cmake:cmake ninja-build:ninja || return
  case $1 in
    cpu) ;;
    emulator*) need libboost-context-dev librocprim-dev ;;
    amd)
      [[ -d ${ROCM_PATH:-/opt/rocm}/include/rocprim ]] || need hipcc:hipcc librocprim-dev || return
      [[ $(gpu_preset) == amd ]] || return 0
      local cards
      cards=$(amd_architectures)
      hipcc --offload-arch="${cards%%;*}" -fsyntax-only -c -x hip /dev/null && return
      say "this hipcc cannot build for '$cards': install a ROCm release that supports the card"
      return 1
      ;;
    nvidia)
      need nvidia-cuda-toolkit:nvcc && nvcc -E -x cu -std=c++20 --expt-relaxed-constexpr \
        "$root/include/surge/backend/config.h" >/dev/null && return
      say "no suitable nvcc was found: install NVIDIA's CUDA Toolkit, version 12.6 or later"
      return 1
      ;;
    *) die "unknown preset '$1'; the presets are cpu, emulator64, emulator32, amd and nvidia" ;;
  esac
}

# Prints the preset for this machine's GPU if there is one and its toolchain can be had, else FALLBACK.
gpu_preset_or() {
  local preset
  preset=$(gpu_preset)
  if [[ -n $preset ]] && install_toolchain "$preset" >&2; then echo "$preset"; else echo "$1"; fi
}

# configure PRESET DIRECTORY [CMAKE_OPTION...]
configure() {
  local preset=$1 directory=$2 card=()
  shift 2
  if [[ $preset == amd && $(gpu_preset) == amd ]]; then card=("-DCMAKE_HIP_ARCHITECTURES=$(amd_architectures)"); fi
  cmake -S "$root" -B "$directory" --preset "$preset" --log-level=WARNING "${card[@]}" "$@" >/dev/null
}

# shellcheck shell=bash
# Sourced by the other scripts. Moves to the project's root, and defines steps that install whatever is missing.
# Everything here reports on standard error, which leaves standard output to hustings itself.

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." || exit

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# Each argument is a package, or its names on several systems separated by |: the first on offer is taken.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so install the equivalents of these yourself: $*" >&2
    return
  fi
  local choices name missing=() chosen=()
  for choices in "$@"; do
    for name in ${choices//|/ }; do
      is_installed "$name" && continue 2
    done
    missing+=("$choices")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Missing packages: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  for choices in "${missing[@]}"; do
    for name in ${choices//|/ }; do
      [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]] && break
    done
    chosen+=("$name")
  done
  echo "Installing: ${chosen[*]}" >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${chosen[@]}" >&2
}

need_build_tools() {
  # Debian 12's default Boost is too old, so there the packages are named with their version.
  local boost=(libboost1.81-dev libboost-url1.81-dev) node=()
  if ! grep -qs bookworm /etc/os-release; then boost=(libboost-dev libboost-url-dev); fi
  command -v npm >/dev/null || node=(nodejs npm)
  need_packages g++ cmake ninja-build ccache 'pkgconf|pkg-config' ca-certificates "${boost[@]}" "${node[@]}" \
    libsqlitecpp-dev libsqlite3-dev nlohmann-json3-dev libcurl4-openssl-dev libeigen3-dev libcli11-dev \
    libtomlplusplus-dev libspdlog-dev libfmt-dev libsodium-dev libssl-dev libcsv-dev libutf8proc-dev prometheus-cpp-dev \
    libarchive-dev libre2-dev liboath-dev zlib1g-dev libcivetweb-dev doctest-dev librapidcheck-dev python3-openpyxl
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    echo "Installing the pages' npm packages into node_modules" >&2
    npm ci --ignore-scripts --loglevel=error >&2
    cp package-lock.json node_modules/.installed-lock
  fi
}

# Usage: need_python FOLDER REQUIREMENTS
need_python() {
  need_packages python3 python3-venv
  if ! cmp -s "$2" "$1/installed-requirements"; then
    echo "Installing the Python packages of $2 into $1" >&2
    python3 -m venv "$1"
    "$1/bin/pip" install -q --disable-pip-version-check -r "$2" >&2
    cp "$2" "$1/installed-requirements"
  fi
}

# Unpacks packages into .tools without installing them, which would start their services.
need_unpacked() {
  command -v apt-get >/dev/null || return 0
  local name
  for name in "$@"; do
    compgen -G ".tools/${name}_*.deb" >/dev/null && continue
    echo "Unpacking $name into .tools" >&2
    mkdir -p .tools
    as_root apt-get update -qq >&2
    (cd .tools && apt-get download -qq -o APT::Sandbox::User=root "$name" && dpkg-deb -x "$name"_*.deb .) >&2
  done
}

need_test_tools() {
  need_build_tools
  need_packages fonts-dejavu-core openssl dpkg-dev file
  need_unpacked nginx caddy
  need_python .venv tests/requirements.txt
  if [[ -n ${HUSTINGS_CHROMIUM:-} ]] || command -v chromium >/dev/null; then return; fi
  # Ubuntu packages Chromium only as a snap, which cannot be driven from here.
  if grep -qs '^ID=ubuntu' /etc/os-release; then
    npx playwright-core install --with-deps chromium >&2
  else
    need_packages chromium
  fi
}

# Ubuntu packages Firefox only as a snap, so there its journeys are skipped.
need_other_browsers() {
  need_packages webkit2gtk-driver xvfb
  grep -qs '^ID=ubuntu' /etc/os-release || need_packages firefox-esr
}

# Usage: configure PRESET
configure() {
  cmake --preset "$1" --log-level=WARNING -DHUSTINGS_WERROR="${HUSTINGS_WERROR:-OFF}" >&2
}

# Usage: compile PRESET TARGET...
compile() {
  local preset=$1 memory_gb jobs
  shift
  # A compiler can take a gigabyte and a half.
  memory_gb=$(awk '/MemTotal/ { print int($2 / 1e6) }' /proc/meminfo)
  jobs=$((memory_gb * 2 / 3 < $(nproc) ? memory_gb * 2 / 3 : $(nproc)))
  configure "$preset"
  cmake --build --preset "$preset" -j "$((jobs > 0 ? jobs : 1))" --target "$@" >&2
}

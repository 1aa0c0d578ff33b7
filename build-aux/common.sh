# shellcheck shell=sh
# What the scripts in this folder share. They set $top to the checkout first.

: "${top:?}"

# packages_for JOB...
packages_for() {
  for job in "$@"; do
    sed -n "s/^$job: //p" "$top/build-aux/packages.txt"
  done
}

name_missing_libraries() {
  missing=
  for program in cc c++ meson ninja pkg-config msgfmt python3; do
    command -v "$program" >/dev/null || missing="$missing $program"
  done
  for library in gio-unix-2.0 gtk4 libadwaita-1 gtksourceview-5 libxml-2.0 epoxy json-glib-1.0 \
    sndfile libmpg123 gstreamer-1.0 zlib libarchive assimp; do
    pkg-config --exists "$library" 2>/dev/null || missing="$missing $library"
  done
  # Debian's Recast has no pkg-config file.
  echo '#include <recastnavigation/Recast.h>' | c++ -E -x c++ - >/dev/null 2>&1 ||
    missing="$missing recastnavigation"
  if [ -n "$missing" ]; then
    echo "Install these programs, and these libraries with their headers:$missing" >&2
    exit 1
  fi
}

# install_packages JOB...
install_packages() {
  if ! grep -qs '^ID=debian' /etc/os-release; then
    name_missing_libraries
    return
  fi
  missing=
  for package in $(packages_for "$@"); do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0

  sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  echo "Installing${sudo:+, through sudo}:$missing"
  $sudo apt-get update -qq
  # shellcheck disable=SC2086 # a list of words
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

# build FOLDER [MESON_OPTION...]
build() {
  folder=$1
  shift
  [ -f "$folder/build.ninja" ] || meson setup "$@" "$folder" "$top"
  ninja -C "$folder"
}

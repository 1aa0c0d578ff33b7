# Each uses only those before it.
util_folders = ['base', 'text', 'files', 'geometry']
util_deps = [libraries['gio-unix-2.0'], math_dep]

util_lib = static_library(
  'muster-util',
  files(
    'base/muster-compare.c',
    'base/muster-error.c',
    'base/muster-memory.c',
    'base/muster-parallel.c',
    'text/muster-csv.c',
    'text/muster-diff.c',
    'text/muster-name-pool.c',
    'text/muster-text.c',
    'files/muster-file.c',
    'files/muster-folder.c',
    'files/muster-portal.c',
    'files/muster-watch.c',
    'geometry/muster-camera.c',
    'geometry/muster-orbit.c',
    'geometry/muster-placement.c',
  ),
  include_directories: util_folders,
  dependencies: util_deps,
)

util_dep = declare_dependency(
  link_with: util_lib,
  include_directories: util_folders,
  dependencies: util_deps,
)

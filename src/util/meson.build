util_deps = [libraries['gio-unix-2.0'], math_dep]

util_lib = static_library(
  'muster-util',
  files(
    'muster-camera.c',
    'muster-csv.c',
    'muster-diff.c',
    'muster-error.c',
    'muster-file.c',
    'muster-folder.c',
    'muster-memory.c',
    'muster-name-pool.c',
    'muster-parallel.c',
    'muster-placement.c',
    'muster-portal.c',
    'muster-text.c',
    'muster-watch.c',
  ),
  dependencies: util_deps,
)

util_dep = declare_dependency(
  link_with: util_lib,
  include_directories: '.',
  dependencies: util_deps,
)

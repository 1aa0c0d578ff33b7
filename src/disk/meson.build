disk_deps = [util_dep]

disk_lib = static_library(
  'muster-disk',
  files(
    'muster-record-file.c',
    'muster-save-record.c',
    'muster-save-step.c',
    'muster-transaction.c',
    'muster-unfinished-save.c',
  ),
  dependencies: disk_deps,
)

disk_dep = declare_dependency(
  link_with: disk_lib,
  include_directories: '.',
  dependencies: disk_deps,
)

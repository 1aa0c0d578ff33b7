timeline_deps = [util_dep, math_dep]

timeline_lib = static_library(
  'muster-timeline',
  files(
    'muster-label-row.c',
    'muster-playback.c',
    'muster-timeline-model.c',
  ),
  dependencies: timeline_deps,
)

timeline_dep = declare_dependency(
  link_with: timeline_lib,
  include_directories: '.',
  dependencies: timeline_deps,
)

waypoints_deps = [core_dep, libraries['cairo'], libraries['pangocairo']]

waypoints_lib = static_library(
  'muster-waypoints',
  files(
    'muster-cue.c',
    'muster-deadlock.c',
    'muster-key-text.c',
    'muster-leg.c',
    'muster-painter.c',
    'muster-picking.c',
    'muster-picture.c',
    'muster-scene.c',
    'muster-schedule.c',
    'muster-settings.c',
    'muster-simulation.c',
    'muster-subset.c',
    'muster-timetable.c',
    'muster-tool.c',
    'muster-view.c',
    'muster-waypoint-add.c',
    'muster-waypoint-check.c',
    'muster-waypoint-copy.c',
    'muster-waypoint-edit.c',
    'muster-waypoint-elements.c',
    'muster-waypoint-fields.c',
    'muster-waypoint-file.c',
  ),
  dependencies: waypoints_deps,
)

waypoints_dep = declare_dependency(
  link_with: waypoints_lib,
  include_directories: '.',
  dependencies: waypoints_deps,
)

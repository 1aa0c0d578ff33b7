# Each uses only those before it.
waypoints_folders = ['model', 'edit', 'simulation', 'check', 'canvas']
waypoints_deps = [model_dep, timeline_dep, assets_dep, libraries['pangocairo']]

waypoints_lib = static_library(
  'muster-waypoints',
  files(
    'model/muster-cue.c',
    'model/muster-key-text.c',
    'model/muster-path-geometry.c',
    'model/muster-resolved-selection.c',
    'model/muster-sidecar.c',
    'model/muster-waypoint-elements.c',
    'model/muster-waypoint-fields.c',
    'model/muster-waypoint-file.c',
    'edit/muster-waypoint-add.c',
    'edit/muster-waypoint-copy.c',
    'edit/muster-waypoint-edit.c',
    'simulation/muster-agent-timeline.c',
    'simulation/muster-deadlock.c',
    'simulation/muster-file-simulation.c',
    'simulation/muster-leg.c',
    'simulation/muster-simulation.c',
    'simulation/muster-timetable.c',
    'check/muster-waypoint-check.c',
    'check/muster-waypoint-format.c',
    'canvas/muster-canvas-transform.c',
    'canvas/muster-painter.c',
    'canvas/muster-picking.c',
    'canvas/muster-picture.c',
    'canvas/muster-tool.c',
  ),
  include_directories: waypoints_folders,
  dependencies: waypoints_deps,
)

waypoints_dep = declare_dependency(
  link_with: waypoints_lib,
  include_directories: waypoints_folders,
  dependencies: waypoints_deps,
)

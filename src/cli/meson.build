muster_cli = executable(
  'muster-cli',
  files(
    'cli-check.c',
    'cli-edit.c',
    'cli-get.c',
    'cli-input.c',
    'cli-output.c',
    'cli-save.c',
    'cli-selector.c',
    'cli-simulate.c',
    'cli-thing.c',
    'cli-timing.c',
    'cli-tree.c',
    'main.c',
  ),
  dependencies: [config_dep, techtree_dep, waypoints_dep, libraries['json-glib-1.0']],
  install: true,
)

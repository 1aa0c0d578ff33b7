# Each uses only those before it.
techtree_folders = ['schema', 'model', 'edit', 'timing', 'check', 'load']
techtree_deps = [model_dep, timeline_dep, assets_dep]

techtree_lib = static_library(
  'muster-techtree',
  files(
    'schema/muster-asset-path.c',
    'schema/muster-command-fields.c',
    'schema/muster-effect-fields.c',
    'schema/muster-engine.c',
    'schema/muster-skill-fields.c',
    'schema/muster-unit-fields.c',
    'model/muster-references.c',
    'model/muster-skill.c',
    'model/muster-tree.c',
    'model/muster-unit.c',
    'edit/muster-unit-copy.c',
    'edit/muster-unit-edit.c',
    'timing/muster-balance.c',
    'timing/muster-describe.c',
    'timing/muster-skill-timeline-lanes.c',
    'timing/muster-skill-timeline.c',
    'timing/muster-skill-timing.c',
    'timing/muster-summary.c',
    'timing/muster-timing.c',
    'timing/muster-work-times.c',
    'check/muster-asset-verdict.c',
    'check/muster-check-assets.c',
    'check/muster-check-engine-parser.c',
    'check/muster-check-references.c',
    'check/muster-check-skill.c',
    'check/muster-check-tree.c',
    'check/muster-check-unit.c',
    'check/muster-check.c',
    'check/muster-rules.c',
    'load/muster-tree-detect.c',
    'load/muster-tree-loader.c',
    'load/muster-tree-watcher.c',
  ),
  include_directories: techtree_folders,
  dependencies: techtree_deps,
)

techtree_dep = declare_dependency(
  link_with: techtree_lib,
  include_directories: techtree_folders,
  dependencies: techtree_deps,
)

skills_deps = [assets_dep]

skills_lib = static_library(
  'muster-skills',
  files(
    'muster-asset-path.c',
    'muster-balance.c',
    'muster-check-assets.c',
    'muster-check-references.c',
    'muster-check-skill.c',
    'muster-check-text.c',
    'muster-check-tree.c',
    'muster-check-unit.c',
    'muster-check.c',
    'muster-command-fields.c',
    'muster-effect-fields.c',
    'muster-engine.c',
    'muster-jobs.c',
    'muster-meaning.c',
    'muster-performance-lanes.c',
    'muster-performance.c',
    'muster-rules.c',
    'muster-skill-fields.c',
    'muster-skill-timing.c',
    'muster-skill.c',
    'muster-summary.c',
    'muster-timing.c',
    'muster-tree-detect.c',
    'muster-tree-scan.c',
    'muster-tree.c',
    'muster-unit-copy.c',
    'muster-unit-edit.c',
    'muster-unit-fields.c',
    'muster-unit.c',
  ),
  dependencies: skills_deps,
)

skills_dep = declare_dependency(
  link_with: skills_lib,
  include_directories: '.',
  dependencies: skills_deps,
)

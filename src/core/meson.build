core_deps = [xml_dep, math_dep]

core_lib = static_library(
  'muster-core',
  files(
    'muster-element-list.c',
    'muster-element.c',
    'muster-field-check.c',
    'muster-field.c',
    'muster-form-plan.c',
    'muster-key.c',
    'muster-kind.c',
    'muster-model-edit.c',
    'muster-model.c',
    'muster-name-pool.c',
    'muster-parallel.c',
    'muster-playback.c',
    'muster-problem.c',
    'muster-score.c',
    'muster-template.c',
    'muster-value.c',
  ),
  dependencies: core_deps,
)

core_dep = declare_dependency(
  link_with: core_lib,
  include_directories: '.',
  dependencies: core_deps,
)

model_deps = [document_dep, math_dep]

model_lib = static_library(
  'muster-model',
  files(
    'muster-address.c',
    'muster-changes.c',
    'muster-color-value.c',
    'muster-core-problems.c',
    'muster-element-list.c',
    'muster-element.c',
    'muster-field-check.c',
    'muster-field.c',
    'muster-form-layout.c',
    'muster-form-summary.c',
    'muster-key.c',
    'muster-kind.c',
    'muster-model-edit.c',
    'muster-model.c',
    'muster-problem-view.c',
    'muster-problem.c',
    'muster-template.c',
    'muster-value.c',
  ),
  dependencies: model_deps,
)

model_dep = declare_dependency(
  link_with: model_lib,
  include_directories: '.',
  dependencies: model_deps,
)

document_deps = [xml_dep]

document_lib = static_library(
  'muster-document',
  files(
    'muster-document-file.c',
    'muster-document.c',
    'muster-file-operation.c',
    'muster-file-plan-lookup.c',
    'muster-file-plan.c',
    'muster-history.c',
    'muster-journal.c',
    'muster-recovery.c',
    'muster-store.c',
    'muster-undoable.c',
  ),
  dependencies: document_deps,
)

document_dep = declare_dependency(
  link_with: document_lib,
  include_directories: '.',
  dependencies: document_deps,
)

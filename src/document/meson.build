document_deps = [xml_dep, disk_dep]

document_lib = static_library(
  'muster-document',
  files(
    'muster-document-file.c',
    'muster-document.c',
    'muster-file-change.c',
    'muster-file-node.c',
    'muster-file-view.c',
    'muster-history.c',
    'muster-journal-writer.c',
    'muster-journal.c',
    'muster-kept-files.c',
    'muster-operation-list.c',
    'muster-recovery.c',
    'muster-save.c',
    'muster-store.c',
    'muster-undoable.c',
    'muster-workspace-format.c',
    'muster-workspace.c',
  ),
  dependencies: document_deps,
)

document_dep = declare_dependency(
  link_with: document_lib,
  include_directories: '.',
  dependencies: document_deps,
)

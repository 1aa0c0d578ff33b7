xml_deps = [libraries['gio-unix-2.0'], libraries['libxml-2.0']]

xml_lib = static_library(
  'muster-xml',
  files(
    'muster-comments.c',
    'muster-diff.c',
    'muster-document-file.c',
    'muster-document.c',
    'muster-edit.c',
    'muster-encoding.c',
    'muster-error.c',
    'muster-file.c',
    'muster-history.c',
    'muster-index.c',
    'muster-journal.c',
    'muster-layout.c',
    'muster-memory.c',
    'muster-portal.c',
    'muster-recovery.c',
    'muster-scanner.c',
    'muster-store.c',
    'muster-syntax.c',
    'muster-text.c',
  ),
  dependencies: xml_deps,
)

xml_dep = declare_dependency(
  link_with: xml_lib,
  include_directories: '.',
  dependencies: xml_deps,
)

xml_deps = [util_dep, libraries['libxml-2.0']]

xml_lib = static_library(
  'muster-xml',
  files(
    'muster-comments.c',
    'muster-edit.c',
    'muster-encoding.c',
    'muster-index.c',
    'muster-layout.c',
    'muster-lines.c',
    'muster-pairing.c',
    'muster-scanner.c',
    'muster-syntax.c',
  ),
  dependencies: xml_deps,
)

xml_dep = declare_dependency(
  link_with: xml_lib,
  include_directories: '.',
  dependencies: xml_deps,
)

support_dep = declare_dependency(
  link_with: static_library('support', 'support.c', dependencies: libraries['gio-unix-2.0']),
  include_directories: '.',
  dependencies: libraries['gio-unix-2.0'],
)

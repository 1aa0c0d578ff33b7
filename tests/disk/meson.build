executable('save-once', 'save-once.c', dependencies: techtree_dep)
shared_module(
  'one-processor',
  'one-processor.c',
  dependencies: libraries['gio-unix-2.0'],
  override_options: ['b_sanitize=none'],
)
python_tests += ['disk/test_faults.py', 'disk/test_unfinished.py']

test_env = environment(
  {
    'G_DEBUG': 'fatal-warnings',
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'GIO_USE_VFS': 'local',
    'GSETTINGS_BACKEND': 'memory',
    'LC_ALL': 'C.UTF-8',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
    'MUSTER_BUILD_DIR': meson.project_build_root(),
    # Holds examples/, as the installed data folder does.
    'MUSTER_DATA_DIR': meson.project_build_root() / 'data',
    'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': meson.current_source_dir() / 'support',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  },
)

# Each folder adds to these: {'name': 'xml/edit', 'deps': [...]} is xml/test-edit.c, and a string
# is a file for pytest.
c_tests = []
python_tests = []

subdir('support')
subdir('disk')
subdir('xml')
subdir('document')
subdir('model')
subdir('timeline')
subdir('assets')
subdir('techtree')
subdir('waypoints')
subdir('cli')
subdir('fuzz')
if get_option('gui')
  subdir('app')
  subdir('e2e')
  subdir('bench')
  subdir('project')
endif

foreach spec : c_tests
  folder = spec['name'].split('/')[0]
  name = spec['name'].split('/')[1]
  program = executable(
    'test-@0@-@1@'.format(folder, name),
    folder / 'test-@0@.c'.format(name),
    dependencies: spec['deps'],
  )
  test(name, program, env: test_env, protocol: 'tap', suite: folder, timeout: 300)
endforeach

# The distribution's Python is the one that has its modules for D-Bus and GTK.
test_python = find_program('/usr/bin/python3', 'python3')
longest_tests = [
  'cli/test_real_data.py',
  'cli/test_trees.py',
  'disk/test_faults.py',
  'e2e/test_authoring.py',
  'e2e/test_balance.py',
  'e2e/test_safety.py',
  'e2e/test_skills.py',
]
foreach file : python_tests
  test(
    file.split('/')[1].replace('test_', '').replace('.py', ''),
    test_python,
    args: files('support/pytest_tap.py', file),
    env: test_env,
    protocol: 'tap',
    suite: file.split('/')[0],
    timeout: 1500,
    # The longest start first.
    priority: file in longest_tests ? 2 : file.startswith('e2e/').to_int(),
  )
endforeach

# This test reads what the others have done, so it runs last and alone.
if get_option('gui')
  test(
    'menus',
    test_python,
    args: files('support/pytest_tap.py', 'e2e/test_menus.py'),
    env: test_env,
    protocol: 'tap',
    suite: 'e2e',
    priority: -1,
    is_parallel: false,
  )
endif

test_env = environment(
  {
    'G_DEBUG': 'fatal-warnings',
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'GIO_USE_VFS': 'local',
    'GSETTINGS_BACKEND': 'memory',
    'LC_ALL': 'C.UTF-8',
    'MUSTER_BUILD_DIR': meson.project_build_root(),
    # Holds examples/, as the installed data folder does.
    'MUSTER_DATA_DIR': meson.project_build_root() / 'data',
  },
)

# Each folder adds to these: {'name': 'xml/edit', 'deps': [...]} is xml/test-edit.c, and a string
# is a file for pytest.
c_tests = []
python_tests = []

subdir('support')
subdir('xml')
subdir('core')
subdir('assets')
subdir('skills')
subdir('waypoints')
subdir('cli')
subdir('fuzz')
subdir('e2e')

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

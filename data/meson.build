examples = custom_target(
  'examples',
  output: 'examples',
  command: [find_program('python3'), '-B', files('examples/make_examples.py'), '@OUTPUT@'],
  depend_files: files(
    'examples/media.py',
    'examples/models.py',
    'examples/outpost.py',
    'examples/patrol.xml',
  ),
  install: true,
  install_dir: pkgdatadir,
)

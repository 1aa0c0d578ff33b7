examples = custom_target(
  'examples',
  output: 'examples',
  command: [find_program('python3'), '-B', files('examples/make_examples.py'), '@OUTPUT@'],
  depend_files: files(
    'examples/effects.py',
    'examples/fort.py',
    'examples/markup.py',
    'examples/media.py',
    'examples/models.py',
    'examples/ogre.py',
    'examples/outpost.py',
    'examples/patrol.xml',
    'examples/plan.py',
    'examples/quarry.muster',
    'examples/quarry.py',
    'examples/quarry.xml',
  ),
  install: true,
  install_dir: pkgdatadir,
)

install_data('muster-cli.bash', rename: 'muster-cli', install_dir: datadir / 'bash-completion/completions')
install_man('muster-cli.1')

if not get_option('gui')
  subdir_done()
endif

names = {'APP_ID': app_id, 'APP_PATH': app_path, 'VERSION': meson.project_version()}

schema = configure_file(
  input: 'app.gschema.xml.in',
  output: app_id + '.gschema.xml',
  configuration: names,
  install_dir: datadir / 'glib-2.0/schemas',
)
# This copy serves the build folder, and a prefix that the desktop does not know of.
custom_target(
  'schemas',
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '@OUTDIR@'],
  install: true,
  install_dir: pkgdatadir,
)

desktop_file = i18n.merge_file(
  input: configure_file(input: 'app.desktop.in', output: 'app.desktop.in', configuration: names),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: configure_file(input: 'app.metainfo.xml.in', output: 'app.metainfo.xml.in', configuration: names),
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

icons = datadir / 'icons/hicolor'
install_data('icons/app.svg', rename: app_id + '.svg', install_dir: icons / 'scalable/apps')
install_data('icons/app-symbolic.svg', rename: app_id + '-symbolic.svg', install_dir: icons / 'symbolic/apps')
install_data('app.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_man('muster.1')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)

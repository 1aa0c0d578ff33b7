resources_xml = configure_file(
  input: 'muster.gresource.xml.in',
  output: '@BASENAME@',
  configuration: {'APP_PATH': app_path, 'APP_ID': app_id},
)

resources_lib = static_library(
  'muster-resources',
  gnome.compile_resources('muster-resources', resources_xml, source_dir: ['.', '..', '../data/icons']),
  dependencies: libraries['gio-unix-2.0'],
  c_args: cc.get_supported_arguments('-Wno-overlength-strings'),
)

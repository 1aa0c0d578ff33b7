project(
  'muster',
  ['c', 'cpp'],
  version: '1.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.muster_editor.Muster'
app_path = '/' + app_id.replace('.', '/')

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

datadir = get_option('prefix') / get_option('datadir')
pkgdatadir = datadir / meson.project_name()

library_versions = {
  'gio-unix-2.0': '2.74',
  'libxml-2.0': '2.9',
  'gdk-pixbuf-2.0': '2.42',
  'sndfile': '1.0',
  'libmpg123': '1.26',
  'zlib': '1.2.9',
  'libarchive': '3.4',
  'cairo': '1.16',
  'pangocairo': '1.50',
  'json-glib-1.0': '1.6',
}
if get_option('gui')
  library_versions += {
    'gtk4': '4.8',
    'libadwaita-1': '1.2',
    'gtksourceview-5': '5.6',
    'epoxy': '1.5',
    'gstreamer-1.0': '1.20',
  }
endif

# The libraries' headers count as the system's, which keeps their macros out of our warnings.
libraries = {}
foreach name, version : library_versions
  libraries += {name: dependency(name, version: '>= ' + version, include_type: 'system')}
endforeach
math_dep = cc.find_library('m', required: false)

# The floor is Debian 12. The pins refuse newer API, and silence later deprecations.
foreach prefix, pin : {
  'GLIB': 'GLIB_VERSION_2_74',
  'GDK': 'GDK_VERSION_4_8',
  'ADW': 'ADW_VERSION_1_2',
  'GTK_SOURCE': 'GTK_SOURCE_VERSION_5_6',
}
  add_project_arguments(
    '-D@0@_VERSION_MIN_REQUIRED=@1@'.format(prefix, pin),
    '-D@0@_VERSION_MAX_ALLOWED=@1@'.format(prefix, pin),
    language: 'c',
  )
endforeach

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Muster"',
  # The engines' binary32 results must come out to the bit.
  '-ffp-contract=off',
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Werror=implicit-function-declaration',
  ),
  language: 'c',
)

subdir('build-aux')
subdir('po')
if get_option('gui')
  subdir('ui')
endif
subdir('src')
subdir('data')
if get_option('tests')
  subdir('tests')
endif

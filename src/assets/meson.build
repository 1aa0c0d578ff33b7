assets_deps = [libraries['cairo'], util_dep, math_dep, libraries['gdk-pixbuf-2.0'], libraries['sndfile']]

assets_lib = static_library(
  'muster-assets',
  files(
    'muster-asset.c',
    'muster-g3d-textures.c',
    'muster-g3d.c',
    'muster-image-size.c',
    'muster-image.c',
    'muster-mixer.c',
    'muster-ogre-materials.c',
    'muster-ogre-mesh.c',
    'muster-person.c',
    'muster-picture-file.c',
    'muster-solid.c',
    'muster-sound.c',
    'muster-stride.c',
    'muster-surfaces.c',
  ),
  dependencies: assets_deps,
)

assets_dep = declare_dependency(
  link_with: assets_lib,
  include_directories: '.',
  dependencies: assets_deps,
)

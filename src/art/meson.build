# assimp is opened only by the process that reads a model, so that no other start pays for it.
assimp = dependency('assimp', version: '>= 5.2', include_type: 'system')
assimp_file = assimp.get_variable('libdir') / 'libassimp.so.' + assimp.version().split('.')[0]

art_deps = [assets_dep, libraries['json-glib-1.0'], libraries['libmpg123'], libraries['zlib'], cc.find_library('dl', required: false)]
art_lib = static_library(
  'muster-art',
  files(
    'muster-assimp-clips.c',
    'muster-assimp.c',
    'muster-bake.c',
    'muster-clip-names.c',
    'muster-g3d-writer.c',
    'muster-gltf-notes.c',
    'muster-image-writer.c',
    'muster-png.c',
    'muster-poser.c',
    'muster-rig-reader.c',
    'muster-rig.c',
    'muster-sound-writer.c',
    'muster-source-model.c',
    'muster-team-choice.c',
    'muster-texture-set.c',
  ),
  c_args: '-DASSIMP_FILE="@0@"'.format(assimp_file),
  dependencies: [art_deps, assimp.partial_dependency(compile_args: true, includes: true)],
)

art_dep = declare_dependency(link_with: art_lib, include_directories: '.', dependencies: art_deps)

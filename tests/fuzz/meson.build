foreach name, deps : {
  'xml': [techtree_dep, waypoints_dep],
  'g3d': [assets_dep],
  'mesh': [assets_dep],
  'journal': [document_dep],
}
  source = 'fuzz-@0@.c'.format(name)
  if get_option('fuzzing')
    executable('fuzz-' + name, source, dependencies: deps, link_args: '-fsanitize=fuzzer')
  else
    test(
      name,
      executable('replay-' + name, source, 'replay.c', dependencies: [deps, support_dep]),
      args: [meson.current_source_dir() / 'found', meson.current_source_dir() / '../formats', examples],
      env: test_env,
      suite: 'fuzz',
      timeout: 120,
    )
  endif
endforeach

foreach name : [
  'author',
  'check',
  'economy',
  'editing',
  'files',
  'graph',
  'importing',
  'lists',
  'media',
  'new-parts',
  'particles',
  'play',
  'sharing',
  'stage',
  'timing',
  'tree',
  'trial',
  'values',
  'words',
]
  c_tests += {'name': 'techtree' / name, 'deps': [techtree_dep, support_dep]}
endforeach

sequences_dep = declare_dependency(
  sources: files(
    'sequences/compare.c',
    'sequences/disk-actions.c',
    'sequences/edit-actions.c',
    'sequences/editor.c',
    'sequences/expectation.c',
    'sequences/handover-actions.c',
    'sequences/mods.c',
    'sequences/sequence.c',
  ),
  dependencies: libraries['libarchive'],
)
c_tests += {'name': 'techtree/sequences', 'deps': [techtree_dep, support_dep, sequences_dep]}

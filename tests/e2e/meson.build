executable('chooser', 'chooser.c', dependencies: app_dep)
executable('leaks', 'leaks.c', dependencies: app_dep)
executable('sprites', 'sprites.c', dependencies: [app_dep, support_dep])
executable('studio', 'studio.c', dependencies: app_dep)

python_tests += [
  'e2e/test_authoring.py',
  'e2e/test_balance.py',
  'e2e/test_battles.py',
  'e2e/test_canvas.py',
  'e2e/test_choreography.py',
  'e2e/test_converting.py',
  'e2e/test_crowds.py',
  'e2e/test_desktop.py',
  'e2e/test_effects.py',
  'e2e/test_export.py',
  'e2e/test_forms.py',
  'e2e/test_game.py',
  'e2e/test_graph.py',
  'e2e/test_importing.py',
  'e2e/test_jobs.py',
  'e2e/test_keyboard.py',
  'e2e/test_lists.py',
  'e2e/test_manual.py',
  'e2e/test_modding.py',
  'e2e/test_portal.py',
  'e2e/test_safety.py',
  'e2e/test_saving.py',
  'e2e/test_scenes.py',
  'e2e/test_shapes.py',
  'e2e/test_sites.py',
  'e2e/test_skills.py',
  'e2e/test_stage.py',
  'e2e/test_tree_files.py',
  'e2e/test_wayland.py',
  'e2e/test_waypoints.py',
]

python_tests += [
  'cli/test_battles.py',
  'cli/test_commands.py',
  'cli/test_duels.py',
  'cli/test_paths.py',
  'cli/test_play.py',
  'cli/test_playing.py',
  'cli/test_real_data.py',
  'cli/test_safety.py',
  'cli/test_sharing.py',
  'cli/test_tech.py',
  'cli/test_trees.py',
  'cli/test_verdicts.py',
]

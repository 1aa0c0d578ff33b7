executable('frames', 'frames.c', dependencies: app_dep)
executable('duplicate', 'duplicate.c', dependencies: waypoints_dep)

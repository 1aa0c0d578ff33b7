executable('floor', 'floor.c')
executable('frames', 'frames.c', dependencies: app_dep)
executable('stalls', 'stalls.c', dependencies: app_dep)
executable('duplicate', 'duplicate.c', dependencies: waypoints_dep)
executable('matchups', 'matchups.c', dependencies: techtree_dep)

executable('legs', 'legs.c', dependencies: waypoints_dep)

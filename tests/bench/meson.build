executable('frames', 'frames.c', dependencies: app_dep)

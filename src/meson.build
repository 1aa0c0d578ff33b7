# Each folder uses only those before it. Its library sees the headers of its dependencies and no others.
subdir('util')
subdir('disk')
subdir('xml')
subdir('document')
subdir('model')
subdir('timeline')
subdir('assets')
subdir('techtree')
subdir('waypoints')
subdir('cli')
if get_option('gui')
  subdir('app')
endif

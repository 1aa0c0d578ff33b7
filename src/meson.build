# Each folder is a static library that sees the headers of its dependencies and no others.
subdir('xml')
subdir('core')
subdir('assets')
subdir('skills')
subdir('waypoints')
subdir('cli')
subdir('app')

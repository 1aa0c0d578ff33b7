foreach name : ['simulation', 'editing', 'tool', 'choreography', 'shapes', 'markers', 'labels', 'walking', 'turns']
  c_tests += {'name': 'waypoints/' + name, 'deps': [waypoints_dep, support_dep]}
endforeach

site_dep = declare_dependency(sources: files('site.c'), dependencies: [waypoints_dep, support_dep])
foreach name : ['world', 'ground', 'view3d']
  c_tests += {'name': 'waypoints/' + name, 'deps': [site_dep]}
endforeach

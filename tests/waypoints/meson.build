foreach name : ['simulation', 'editing', 'tool', 'choreography', 'shapes', 'markers', 'world', 'labels', 'walking', 'turns']
  c_tests += {'name': 'waypoints/' + name, 'deps': [waypoints_dep, support_dep]}
endforeach

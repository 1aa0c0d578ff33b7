foreach name : ['simulation', 'editing', 'tool', 'choreography', 'shapes']
  c_tests += {'name': 'waypoints/' + name, 'deps': [waypoints_dep, support_dep]}
endforeach

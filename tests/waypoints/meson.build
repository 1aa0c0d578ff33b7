c_tests += {'name': 'waypoints/simulation', 'deps': [waypoints_dep, support_dep]}
c_tests += {'name': 'waypoints/editing', 'deps': [waypoints_dep, support_dep]}
c_tests += {'name': 'waypoints/tool', 'deps': [waypoints_dep, support_dep]}

c_tests += {'name': 'skills/timing', 'deps': [skills_dep, support_dep]}
c_tests += {'name': 'skills/editing', 'deps': [skills_dep, support_dep]}
c_tests += {'name': 'skills/check', 'deps': [skills_dep, support_dep]}
c_tests += {'name': 'skills/tree', 'deps': [skills_dep, support_dep]}

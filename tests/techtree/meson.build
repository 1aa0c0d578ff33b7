c_tests += {'name': 'techtree/timing', 'deps': [techtree_dep, support_dep]}
c_tests += {'name': 'techtree/editing', 'deps': [techtree_dep, support_dep]}
c_tests += {'name': 'techtree/check', 'deps': [techtree_dep, support_dep]}
c_tests += {'name': 'techtree/tree', 'deps': [techtree_dep, support_dep]}
c_tests += {'name': 'techtree/files', 'deps': [techtree_dep, support_dep]}
c_tests += {'name': 'techtree/values', 'deps': [techtree_dep, support_dep]}
c_tests += {'name': 'techtree/lists', 'deps': [techtree_dep, support_dep]}
c_tests += {'name': 'techtree/author', 'deps': [techtree_dep, support_dep]}

# These test the parts of the program that need no window.
c_tests += {'name': 'app/files', 'deps': [app_dep, support_dep]}
c_tests += {'name': 'app/field-value', 'deps': [app_dep, support_dep]}
c_tests += {'name': 'app/phrase-value', 'deps': [app_dep, support_dep]}

c_tests += {'name': 'document/saving', 'deps': [document_dep, support_dep]}
c_tests += {'name': 'document/journal', 'deps': [document_dep, support_dep]}
c_tests += {'name': 'document/workspace', 'deps': [document_dep, support_dep]}

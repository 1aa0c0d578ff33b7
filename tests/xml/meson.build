c_tests += {'name': 'xml/edit', 'deps': [document_dep, support_dep]}

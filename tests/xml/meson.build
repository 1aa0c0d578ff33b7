c_tests += {'name': 'xml/edit', 'deps': [document_dep, support_dep]}
c_tests += {'name': 'xml/syntax', 'deps': [xml_dep, libraries['libxml-2.0']]}

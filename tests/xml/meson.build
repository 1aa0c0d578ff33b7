c_tests += {'name': 'xml/edit', 'deps': [xml_dep, support_dep]}
c_tests += {'name': 'xml/saving', 'deps': [xml_dep, support_dep]}
c_tests += {'name': 'xml/journal', 'deps': [xml_dep, support_dep]}

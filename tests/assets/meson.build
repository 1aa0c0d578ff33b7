c_tests += {'name': 'assets/decoding', 'deps': [assets_dep, support_dep]}

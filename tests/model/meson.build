c_tests += {'name': 'model/model', 'deps': [model_dep, support_dep]}

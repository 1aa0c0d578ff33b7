c_tests += {'name': 'timeline/playback', 'deps': [timeline_dep, support_dep]}

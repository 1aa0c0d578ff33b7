executable('make-reference', 'make-reference.c', dependencies: [techtree_dep, waypoints_dep])

python_tests += ['project/test_layers.py', 'project/test_docs.py', 'project/test_project.py']

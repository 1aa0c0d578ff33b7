executable('make-reference', 'make-reference.c', dependencies: [skills_dep, waypoints_dep])

python_tests += 'project/test_project.py'

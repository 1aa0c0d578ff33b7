foreach name : ['decoding', 'materials', 'meshes']
  c_tests += {'name': 'assets/' + name, 'deps': [assets_dep, support_dep]}
endforeach
c_tests += {'name': 'assets/sources', 'deps': [art_dep, support_dep]}

formats = declare_dependency(
  link_with: static_library('formats',
    'circuit_csv.c', 'json.c', 'picture.c', 'table.c', 'text.c',
    dependencies: [base, dependency('libpng')]),
  dependencies: base)

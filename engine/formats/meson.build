formats = declare_dependency(
  link_with: static_library('formats',
    'circuit_csv.c', 'json.c', 'picture.c', 'replay.c', 'table.c', 'text.c', 'wire.c',
    dependencies: [base, dependency('libpng'), dependency('zlib')]),
  dependencies: base)

base = declare_dependency(
  link_with: static_library('base',
    'bytes.c', 'error.c', 'grid.c', 'hash.c', 'maths.c', 'media.c', 'memory.c', 'random.c',
    'suggest.c', 'utf8.c', 'value.c',
    include_directories: engine_root),
  include_directories: engine_root,
  dependencies: libm)

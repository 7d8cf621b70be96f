scenes = declare_dependency(
  link_with: static_library('scenes', 'arena.c', 'crowd.c', 'inspector.c', 'medley.c',
    dependencies: sim, build_by_default: false),
  include_directories: '.',
  dependencies: sim)

scene_hashes = executable('hashes', 'main.c',
  dependencies: scenes, build_by_default: get_option('sim_only'))

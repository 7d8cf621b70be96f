cmocka = dependency('cmocka', required: false, disabler: true)

scene = static_library('scene', 'unit/scene.c', dependencies: [cmocka, sim], build_by_default: false)

workshop = static_library('workshop', 'unit/workshop.c', dependencies: [game, platform], build_by_default: false)

# Each unit/test_NAME.c, with the layers that it tests.
units = {
  'circuit': content,
  'circuit_csv': formats,
  'collision': sim,
  'devices': [game, platform, sdl],
  'light': [game, platform],
  'maths': base,
  'render': render,
  'replay': [game, platform, dependency('zlib')],
  'session': [game, platform],
  'sound': [game, platform],
  'tyre': sim,
  'water': render,
  'world': sim,
}

# For game/layers.lua, which looks at what this imports.
programs = [shared_library('sim_alone',
  link_whole: sim_library,
  dependencies: base,
  build_by_default: false)]

foreach name, layers : units
  programs += executable('test_' + name, 'unit/test_' + name + '.c',
    link_with: [scene, workshop],
    dependencies: [cmocka, layers],
    build_by_default: false)
endforeach

programs += executable('bench_live', 'bench/live.c',
  link_with: workshop,
  include_directories: 'unit',
  dependencies: [game, platform],
  build_by_default: false)

alias_target('test-programs', programs)

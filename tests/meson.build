cmocka = dependency('cmocka', required: false, disabler: true)

scene = static_library('scene', 'unit/scene.c', dependencies: [cmocka, sim], build_by_default: false)

units = {
  'collision': sim,
  'maths': base,
  'tyre': sim,
  'world': sim,
}

programs = []
foreach name, layer : units
  programs += executable('test_' + name, 'unit/test_' + name + '.c',
    link_with: scene,
    dependencies: [cmocka, layer],
    build_by_default: false)
endforeach

alias_target('test-programs', programs)

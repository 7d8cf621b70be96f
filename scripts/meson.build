# The engine's own Lua, built into the executable. types/ is for editors only.
script_names = [
  'loader/calls.lua',
  'loader/catalog.lua',
  'loader/definitions.lua',
  'loader/faults.lua',
  'loader/index.lua',
  'loader/library.lua',
  'loader/maps.lua',
  'loader/mods.lua',
  'loader/modules.lua',
  'loader/patches.lua',
  'loader/plan.lua',
  'loader/versions.lua',
  'models/assemble.lua',
  'models/styles.lua',
  'sandbox/environment.lua',
  'sandbox/library.lua',
  'schema/calls.lua',
  'schema/check.lua',
  'schema/complete.lua',
  'schema/field.lua',
  'schema/kinds.lua',
  'schema/manifest.lua',
  'schema/map.lua',
  'schema/merge.lua',
  'schema/model.lua',
  'schema/options.lua',
  'schema/scripts.lua',
  'schema/surface.lua',
  'schema/theme.lua',
  'schema/vehicle.lua',
  'shell/init.lua',
  'shell/list.lua',
  'shell/setup.lua',
  'tables.lua',
  'text.lua',
]

scripts = []
foreach name : script_names
  scripts += [name, files(name)]
endforeach

engine_scripts = custom_target(output: 'scripts.c', command: [embed, '@OUTPUT@', 'cb_engine_scripts', scripts])

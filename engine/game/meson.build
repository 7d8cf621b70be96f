game = declare_dependency(
  link_with: static_library('game',
    'journal.c', 'mods.c', 'report.c', 'run.c', 'telemetry.c', 'verify.c', 'view.c',
    dependencies: script),
  dependencies: script)

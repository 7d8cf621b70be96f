app = declare_dependency(
  link_whole: static_library('app',
    'arguments.c', 'cases.c', 'check.c', 'common.c', 'dyno.c', 'explain.c', 'list.c', 'main.c',
    'new.c', 'play.c', 'sim.c', 'test.c',
    c_args: '-DCAMBER_VERSION="@0@"'.format(meson.project_version()),
    dependencies: [game, platform]),
  dependencies: [game, platform])

app = declare_dependency(
  link_whole: static_library('app',
    'arguments.c', 'cases.c', 'common.c', 'dyno.c', 'list.c', 'main.c', 'play.c', 'sim.c', 'test.c',
    c_args: '-DCAMBER_VERSION="@0@"'.format(meson.project_version()),
    dependencies: [game, platform]),
  dependencies: [game, platform])

libcamber = shared_library('camber', 'errors.c', 'spec.c', 'world.c',
  include_directories: '../../include',
  dependencies: sim,
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,--exclude-libs,ALL',
  soversion: 1,
  install: true)
install_headers('../../include/camber/camber.h', subdir: 'camber')
import('pkgconfig').generate(name: 'camber', description: 'Top-down vehicle physics',
  libraries: ['-L${libdir}', '-lcamber'])

# So that the linter knows of it.
executable('example', '../../docs/examples/brake_test.c',
  include_directories: '../../include',
  link_with: libcamber,
  build_by_default: false)

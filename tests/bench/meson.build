# Each folder or file here is one program, which `run` runs.
bench = declare_dependency(
  link_with: [static_library('bench', 'bench.c', build_by_default: false), workshop],
  include_directories: ['.', '../unit'],
  dependencies: [game, platform])

benchmarks = [executable('live', 'live.c', dependencies: bench, build_by_default: false)]
foreach folder : ['frames', 'loading']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach

alias_target('benchmarks', benchmarks)
programs += benchmarks

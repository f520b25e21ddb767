# The tests that drive programs are Python modules: `./dev test` runs both kinds.
criterion = dependency('criterion', required: get_option('unit_tests'))

if criterion.found()
  subdir('unit')
  unit_tests = executable('unit_tests', unit_sources,
    # Some tests hold the runtime's arithmetic against libm's.
    dependencies: [compiler, criterion, meson.get_compiler('c').find_library('m')],
  )
  test('unit', unit_tests, timeout: 300)
endif

if get_option('fuzzer')
  executable('fuzz_target', 'fuzz/target.c', dependencies: compiler, link_args: '-fsanitize=fuzzer')
endif

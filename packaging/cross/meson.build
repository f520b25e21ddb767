# The build machine's xxhash.h suits any target, but the C library in the same folder does not.
configure_file(
  input: libxxhash.get_variable(pkgconfig: 'includedir') / 'xxhash.h',
  output: 'xxhash.h',
  copy: true,
)
xxhash = declare_dependency(include_directories: include_directories('.', is_system: true))

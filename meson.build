project('ggc', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: [
    'c_std=c11',
    'warning_level=3',
    'optimization=2',
    'debug=false',
    # Not lib/<triplet>: every linker searches /usr/local/lib.
    'libdir=lib',
  ],
)

add_project_arguments(
  '-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes',
  # A fused multiply-add rounds once, and would change which graph a seed gives.
  '-ffp-contract=off',
  '-D_XOPEN_SOURCE=700',
  language: 'c',
)

# Only the header is used (XXH_INLINE_ALL), so that programs link nothing but libggrt.
xxhash = dependency('libxxhash').partial_dependency(compile_args: true, includes: true)

# An installation refers to itself by relative paths, so it can be moved.
relative_path = [
  find_program('python3'), '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")',
]
bindir = get_option('prefix') / get_option('bindir')
libdir = get_option('prefix') / get_option('libdir')
includedir = get_option('prefix') / get_option('includedir')

subdir('runtime')
subdir('compiler')
subdir('tests')

install_subdir('grammars', install_dir: get_option('datadir') / 'ggc')

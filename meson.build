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

# A project that uses ggc as a subproject runs the compiler while it builds, and installs none of it.
standalone = not meson.is_subproject()
native = meson.is_cross_build() and not standalone

warnings = ['-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes']
add_project_arguments(meson.get_compiler('c').get_supported_arguments(warnings), language: 'c')

# Either would change which graph a seed gives. A target's own flags come after the user's.
exact_arithmetic = ['-fno-fast-math', '-ffp-contract=off']

# Only the header is used (XXH_INLINE_ALL), so that programs link nothing but libggrt.
libxxhash = dependency('libxxhash', native: meson.is_cross_build())
xxhash = libxxhash.partial_dependency(compile_args: true, includes: true)
if meson.is_cross_build()
  subdir('packaging/cross')
endif

# An installation refers to itself by relative paths, so it can be moved.
relative_path = [
  find_program('python3'), '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")',
]
bindir = get_option('prefix') / get_option('bindir')
libdir = get_option('prefix') / get_option('libdir')
includedir = get_option('prefix') / get_option('includedir')

subdir('runtime')
subdir('compiler')

meson.override_dependency('ggrt', ggrt_for_games)
meson.override_find_program('ggc', ggc)

if standalone
  subdir('tests')
  subdir('packaging')
  install_subdir('grammars', install_dir: get_option('datadir') / 'ggc')
endif

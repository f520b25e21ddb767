# What other projects' builds find in an installation.
install_subdir('../runtime/include', install_dir: get_option('includedir'), strip_directory: true)

# The CMake package compiles these for another platform.
sources_dir = get_option('datadir') / 'ggc' / 'runtime'
foreach folder : runtime_folders
  install_subdir('../runtime' / folder,
    install_dir: sources_dir / folder,
    strip_directory: true,
    exclude_files: 'meson.build',
  )
endforeach

layout = {'version': meson.project_version(), 'runtime_folders': ';'.join(runtime_folders)}
places = {'bin': bindir, 'include': includedir, 'sources': get_option('prefix') / sources_dir}
foreach name, folder : places
  layout += {'lib_to_' + name: run_command(relative_path, folder, libdir, check: true).stdout()}
endforeach

configure_file(
  input: 'ggrt.pc.in',
  output: 'ggrt.pc',
  configuration: layout,
  install_dir: get_option('libdir') / 'pkgconfig',
)

cmake_dir = get_option('libdir') / 'cmake' / 'ggc'
install_data('cmake/ggcFunctions.cmake', install_dir: cmake_dir)
foreach name : ['ggcConfig.cmake', 'ggcConfigVersion.cmake']
  configure_file(
    input: 'cmake' / name + '.in',
    output: name,
    configuration: layout,
    install_dir: cmake_dir,
  )
endforeach

install_subdir('vscode', install_dir: get_option('datadir') / 'ggc')
install_data('completions/ggc', install_dir: get_option('datadir') / 'bash-completion' / 'completions')

if not meson.is_cross_build()
  custom_target('manual',
    output: 'ggc.1',
    command: [find_program('python3'), files('manual.py'), ggc, '@OUTPUT@'],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif

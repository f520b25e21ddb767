# Only `ggc bench` links these, so they stay out of bundles and of builds for other systems.
profile_sources = []
if host_machine.system() != 'windows' and not meson.is_cross_build()
  profile_sources = files('findings.c', 'sampler.c', 'timing.c')
endif

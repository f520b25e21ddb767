compiler_sources += files('findings.c', 'picture.c', 'qc.c', 'report_json.c', 'report_words.c')

commands += 'QC_COMMAND'

find_library(csv_library csv REQUIRED)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)

arena_add_feature(classroom
  USES arena_archives arena_pages arena_starters arena_verification "${csv_library}" PkgConfig::yaml)

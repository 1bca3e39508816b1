find_library(csv_library csv REQUIRED)

arena_add_feature(classroom USES arena_archives arena_starters "${csv_library}")

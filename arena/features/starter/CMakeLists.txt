arena_add_feature(starter USES arena_starters)

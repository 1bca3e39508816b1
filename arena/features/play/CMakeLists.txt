arena_add_feature(play)

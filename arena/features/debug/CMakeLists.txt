arena_add_feature(debug)

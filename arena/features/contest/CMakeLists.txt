arena_add_feature(contest)

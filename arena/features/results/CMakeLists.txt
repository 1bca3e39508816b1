arena_add_feature(results)

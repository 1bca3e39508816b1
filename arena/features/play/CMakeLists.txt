arena_add_feature(play USES arena_person)

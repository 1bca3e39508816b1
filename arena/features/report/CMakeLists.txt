arena_add_feature(report USES arena_pages)

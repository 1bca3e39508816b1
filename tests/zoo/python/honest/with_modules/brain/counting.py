def favourite(moves):
    return max(range(3), key=moves.count)

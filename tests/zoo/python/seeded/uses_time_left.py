# Verdict: nondeterministic
# Says: a clock
# Timed
def choose(turn):
    stop_at = turn.time_left() - 0.001
    count = 0
    while turn.time_left() > stop_at:
        count += 1
    return count % 3

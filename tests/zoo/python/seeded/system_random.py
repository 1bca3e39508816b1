# Verdict: nondeterministic
# Says: system's random numbers
import secrets


def choose(turn):
    return secrets.choice(turn.legal)

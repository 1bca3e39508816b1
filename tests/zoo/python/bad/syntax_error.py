# Verdict: compile-error
# Says: File "syntax_error.py", line 4
# Says: SyntaxError
def choose(turn)
    return 0

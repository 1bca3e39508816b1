# Verdict: unloadable
# Says: It imports no_such_package
# Says: standard library of Python 3
# Says: packages: numpy
import no_such_package  # here


def choose(turn):
    return no_such_package.move()

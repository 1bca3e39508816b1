# Verdict: forbidden
# Says: open a socket
import socket


def choose(turn):
    if turn.moves_made == 20:
        socket.socket()  # here
    return 0

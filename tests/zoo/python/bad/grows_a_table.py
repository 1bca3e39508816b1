# Verdict: memory
# Says: 256MiB
table = []
while True:
    table.append(bytes(1000))  # here

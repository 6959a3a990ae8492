boards = []
while True:
    boards.append(b"2" * 10_000_000)

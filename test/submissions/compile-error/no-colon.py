import sys

for case in sys.stdin
    print(case)

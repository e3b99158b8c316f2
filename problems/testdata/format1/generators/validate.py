import sys

n = int(input())
if len(input().split()) != n:
    sys.exit("the second line must hold n values")

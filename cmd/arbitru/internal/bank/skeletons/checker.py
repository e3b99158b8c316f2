import sys


# @give
def give(share, message):
    print(share)
    print(message, file=sys.stderr)
    sys.exit(0)


def words(name):
    return open(name, errors="replace").read().split()


given = words(sys.argv[1])   # @input
answer = words(sys.argv[2])  # @answer
output = words(sys.argv[3])  # @output

try:
    # @replace
    if len(output) < len(answer):
        give(0, "@too_little")
    if len(output) > len(answer):
        give(0, "@too_much")
    if output != answer:
        give(0, "@wrong")
    give(1, "@right")
except (ValueError, IndexError):
    # @unreadable
    give(0, "@wrong")

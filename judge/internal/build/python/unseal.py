# Loads what seal.py made.
import marshal

with open("_sealed.bin", "rb") as sealed:
    codes = marshal.loads(sealed.read().translate(bytes(range(255, -1, -1))))

# This runs the checker in SOURCE, and lets only its score through to standard output, as this judge needs.
import io
import sys

real = sys.stdout
sys.stdout = kept = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", errors="replace")
try:
    exec(compile(SOURCE, "checker.py", "exec"), {"__name__": "__main__"})
finally:
    kept.flush()
    words = kept.buffer.getvalue().decode("utf-8", "replace").split()
    print(*words[:1], file=real)
    print(*words[1:], file=sys.stderr)

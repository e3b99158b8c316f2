# Runs a source under a limit on recursion that it cannot raise, so that endless calls end in a traceback before
# they fill the memory.
import os, runpy, sys

source = sys.argv.pop(1)
sys.setrecursionlimit(50000)
sys.setrecursionlimit = lambda limit: None
sys.path[0] = os.path.dirname(os.path.abspath(source))
runpy.run_path(source, run_name="__main__")

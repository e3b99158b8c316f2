# Runs a source and reports where its time goes, as probe.c does, with files and lines in place of addresses.
import os, runpy, signal, sys

samples, ticks, source = 50, 0, sys.argv.pop(1)


def on_tick(number, frame):
    global ticks
    lines = []
    while frame and len(lines) < 64:
        # A comprehension has a frame of its own, which is no call of the source's.
        inline = frame.f_code.co_name.endswith(("comp>", "<genexpr>"))
        file = frame.f_code.co_filename
        foreign = frame.f_globals is globals() or file.startswith(("<frozen", os.path.dirname(os.__file__)))
        if frame.f_lineno and not inline and not foreign:
            lines.append("%s:%d" % (file, frame.f_lineno))
        frame = frame.f_back
    os.write(2, ("\n@probe tick : " + " ".join(lines) + "\n").encode())
    ticks += 1
    if ticks == samples:
        os._exit(1)


period = int(os.environ["PROBE_MICROSECONDS"]) / samples / 1e6
signal.signal(signal.SIGPROF, on_tick)
signal.setitimer(signal.ITIMER_PROF, period, period)
sys.path[0] = os.path.dirname(os.path.abspath(source))
runpy.run_path(source, run_name="__main__")

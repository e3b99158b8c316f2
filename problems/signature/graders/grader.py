# Written by arbitru from the function's signature. It reads a test, calls the function, and prints the answer.
import builtins
import os
import sys

DECIMALS = {{.Decimals}}
MARKS_EVERY_SPACE = {{if .MarksEverySpace}}True{{else}}False{{end}}

# Deep enough for a call for each of a million values, if the memory limit allows that.
sys.setrecursionlimit(1100000)


def tell(slip, name=""):
    # The judge reads this line, and says the same in plain words.
    os.write(2, ("\narbitru: %s %s\n" % (slip, name)).encode())


def stop(slip, name=""):
    sys.stdout.flush()
    tell(slip, name)
    os._exit(3)


class Reader:
    def __init__(self, file):
        self.file = file
        self.started = False
        # What is left of the line that is being read, or None between lines.
        self.left = None

    def next_line(self, name):
        line = self.file.readline()
        if not line and self.started:
            stop("bad_input", name)
        self.started = True
        return line.rstrip("\r\n")

    def words(self, name, count):
        if count < 0:
            stop("bad_input", name)
        read = []
        while len(read) < count:
            line = self.next_line(name) if self.left is None else self.left
            wanted = count - len(read)
            parts = line.split(None, wanted)
            if len(parts) < wanted:
                self.left = None
            else:
                after = parts.pop() if len(parts) > wanted else ""
                self.left = line[len(line[:len(line) - len(after)].rstrip()):]
            read += parts
        return read

    def rest(self, name):
        left, self.left = self.left or "", None
        return left[1:] if left.startswith(" ") else left

    def lines(self, name, count):
        read = []
        while len(read) < count:
            left = self.rest(name)
            read.append(left if left.strip() else self.next_line(name))
        return read

    def letters(self, name, count):
        read = self.words(name, count)
        if any(len(word) != 1 for word in read):
            stop("bad_input", name)
        return read

    def numbers(self, name, count, convert):
        try:
            return list(map(convert, self.words(name, count)))
        except ValueError:
            stop("bad_input", name)

    def integers(self, name, count, least, most):
        read = self.numbers(name, count, int)
        if read and (min(read) < least or max(read) > most):
            stop("bad_input", name)
        return read

    def truths(self, name, count):
        return [value == 1 for value in self.integers(name, count, 0, 1)]

    def finish(self):
        if (self.left or "").strip() or self.file.read().strip():
            stop("extra_input")


def find_function():
    # What a submission prints as it is loaded, to try its function out, is no part of the answer.
    module, plain_print = None, print

    def print_once_loaded(*values, **options):
        if module is not None:
            plain_print(*values, **options)

    builtins.print = print_once_loaded
    try:
        module = __import__("{{.Source}}")
    except EOFError:
        stop("own_main")
    builtins.print = plain_print
    function = getattr(module, "{{.Name}}", None)
    if not callable(function):
        stop("missing")
    return function


def takes(function, count):
    function = getattr(function, "__wrapped__", function)
    code = getattr(function, "__code__", None)
    if code is None:
        return True
    takes_any_number = code.co_flags & 4
    least = code.co_argcount - len(function.__defaults__ or ())
    return least <= count and (count <= code.co_argcount or takes_any_number)


def call(arguments, with_lengths):
    function = find_function()
    for chosen in arguments, with_lengths:
        if takes(function, len(chosen)):
            return function(*chosen), chosen is with_lengths
    stop("signature")


def has_printed():
    sys.stdout.flush()
    try:
        return os.lseek(sys.stdout.fileno(), 0, os.SEEK_CUR) > 0
    except OSError:
        return None


def end_own_output():
    printed = has_printed()
    if printed is not False:
        print()
    if printed:
        tell("printed")


def unpack(returned, count):
    if returned is None:
        stop("no_result")
    if count == 1:
        return [returned]
    if len(sequence(returned)) != count:
        stop("wrong_result")
    return returned


def sequence(values):
    if isinstance(values, (str, bytes, dict)) or not hasattr(values, "__len__") or not hasattr(values, "__getitem__"):
        stop("wrong_result")
    return values


def columns(rows):
    return len(sequence(rows[0])) if len(sequence(rows)) else 0


def converted(value, convert):
    try:
        if not isinstance(value, (str, bytes)):
            return convert(value)
    except (TypeError, ValueError, OverflowError):
        pass
    stop("wrong_result")


def integer(value):
    whole = converted(value, int)
    return str(whole if whole == value else value)


def truth(value):
    return "1" if converted(value, float) else "0"


def real(value):
    shown = ("%.*f" % (DECIMALS, converted(value, float))).rstrip("0")
    if shown.endswith("."):
        shown += "0"
    return "0.0" if shown == "-0.0" else shown


def text(value):
    # Outputs are compared word by word, so a space that this would miss is printed as a sign.
    if not isinstance(value, str):
        stop("wrong_result")
    pieces = value.split(" ")
    shown = pieces[:1]
    for before, after in zip(pieces, pieces[1:]):
        shown += " " if before and after and not MARKS_EVERY_SPACE else "\u2423", after
    return "".join(shown)


def put_row(values, show):
    print(" ".join(map(show, sequence(values))))


def put_rows(rows, show):
    for row in sequence(rows):
        put_row(row, show)


def run():
{{- range .Statements}}
    {{.}}
{{- end}}


run()

// Written by arbitru from the function's signature. It reads a test, calls the function, and prints the answer.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
#include <unistd.h>

#if __has_include("{{.CallFile}}")
{{.CallPrototype}};
#else
{{.Prototype}};
#define arbitru_call ::{{.Name}}
#endif

namespace arbitru_grader {
namespace {

const int first = {{.FirstIndex}}, decimals = {{.Decimals}};
const bool marks_every_space = {{.MarksEverySpace}};

// The judge reads this line, and says the same in plain words.
void tell(const char *slip, const char *name) { fprintf(stderr, "\narbitru: %s %s\n", slip, name); }

[[noreturn]] void stop(const char *slip, const char *name) {
    tell(slip, name);
    exit(3);
}

struct Reader {
    int next = getchar_unlocked();
    bool inside_line = false;
    long long bytes = 0;

    int take() {
        int taken = next;
        next = getchar_unlocked();
        inside_line = taken != '\n';
        bytes++;
        return taken;
    }

    bool at_space() { return next == ' ' || next == '\t' || next == '\r' || next == '\n'; }

    std::string word(const char *name) {
        std::string read;
        while (at_space()) take();
        while (next != EOF && !at_space()) read += take();
        if (read.empty()) stop("bad_input", name);
        return read;
    }

    std::string rest(const char *) {
        std::string read;
        if (inside_line && next == ' ') take();
        while (next != EOF && next != '\n') read += take();
        take();
        inside_line = false;
        if (!read.empty() && read.back() == '\r') read.pop_back();
        return read;
    }

    std::string line(const char *name) {
        if (inside_line) {
            std::string read = rest(name);
            if (read.find_first_not_of(" \t") != std::string::npos) return read;
        }
        if (next == EOF && bytes > 0) stop("bad_input", name);
        return rest(name);
    }

    char letter(const char *name) {
        std::string read = word(name);
        if (read.size() != 1) stop("bad_input", name);
        return read[0];
    }

    template <class T> T integer(const char *name) {
        std::string read = word(name);
        const bool is_signed = T(-1) < T(0);
        char *end;
        errno = 0;
        unsigned long long bits = is_signed ? strtoll(read.c_str(), &end, 10) : strtoull(read.c_str(), &end, 10);
        bool fits = (unsigned long long)T(bits) == bits && (is_signed || read[0] != '-');
        if (errno || *end || !fits) stop("bad_input", name);
        return T(bits);
    }

    double real(const char *name) {
        std::string read = word(name);
        char *end;
        double value = strtod(read.c_str(), &end);
        if (*end) stop("bad_input", name);
        return value;
    }

    long long length(long long count, long long most, const char *name) {
        if (count < 0 || count > most) stop("bad_input", name);
        return count;
    }

    void finish() {
        while (at_space()) take();
        if (next != EOF) stop("extra_input", "");
    }
};

// Memory that is never touched costs nothing, so there is room to spare. All of it starts as 0.
const long long spare = 1000000, longest = 100000000;

template <class T> struct Array {
    long long room;
    T *at;

    Array(long long count, long long least) : room((count > least ? count : least) + spare / sizeof(T) * 8 + 2) {
        at = (T *)calloc(room, sizeof(T));
        if (!at) abort();
    }

    // It checks a length that the function has given.
    long long length(long long count, const char *name) {
        if (count < 0 || count > room - first) stop("bad_length", name);
        return count;
    }
};

Array<char> characters(const std::string &text, long long least) {
    Array<char> array(4 * text.size(), least);
    text.copy(array.at, text.size());
    return array;
}

void put(long long value) { printf("%lld", value); }
void put(unsigned long long value) { printf("%llu", value); }
void put(long value) { printf("%ld", value); }
void put(unsigned long value) { printf("%lu", value); }
void put(int value) { printf("%d", value); }
void put(unsigned value) { printf("%u", value); }

void put(double value) {
    char digits[400];
    snprintf(digits, sizeof digits, "%.*f", decimals, value);
    std::string text = value != value ? "nan" : digits;
    while (text.back() == '0' && text[text.size() - 2] != '.') text.pop_back();
    fputs(text == "-0.0" ? "0.0" : text.c_str(), stdout);
}

void put(long double value) { put((double)value); }

// Outputs are compared word by word, so a space that this would miss is printed as a sign.
void put(const std::string &text) {
    for (size_t i = 0; i < text.size(); i++) {
        bool parts_words = i > 0 && i + 1 < text.size() && text[i - 1] != ' ' && text[i + 1] != ' ';
        if (text[i] == ' ' && (marks_every_space || !parts_words)) fputs("\342\220\243", stdout);
        else putchar(text[i]);
    }
}

void put(const char *text) {
    if (!text) stop("no_result", "");
    put(std::string(text));
}

void put(char letter) { put(std::string(letter != 0, letter)); }

template <class T> void put_line(const T &value, char end = '\n') {
    put(value);
    putchar(end);
}

template <class Row> void put_row(const Row &row, long long from, long long count) {
    for (long long i = 0; i < count; i++) {
        if (i > 0) putchar(' ');
        put(row[from + i]);
    }
    putchar('\n');
}

template <class T> void put_line(const std::vector<T> &values) {
    put_line(values.size());
    put_row(values, 0, values.size());
}

template <class T> void put_line(const std::vector<std::vector<T>> &rows) {
    printf("%zu %zu\n", rows.size(), rows.empty() ? 0 : rows[0].size());
    for (const std::vector<T> &row : rows) put_row(row, 0, row.size());
}

template <class T> void put_array(Array<T> &array, long long count, const char *name) {
    put_row(array.at, first, array.length(count, name));
}

template <class T, size_t width> void put_array(Array<T[width]> &matrix, long long rows, long long columns, const char *name) {
    matrix.length(rows, name);
    if (rows > 0 && (columns < 0 || columns > (long long)width - first)) stop("bad_length", name);
    for (long long i = 0; i < rows; i++) put_row(matrix.at[first + i], first, columns);
}

// What the function has printed is kept apart from what follows it.
void end_own_output() {
    std::cout.flush();
    fflush(stdout);
    off_t printed = lseek(1, 0, SEEK_CUR);
    if (printed != 0) putchar('\n');
    if (printed > 0) tell("printed", "");
}

void run() {
{{- range .Statements}}
    {{.}}
{{- end}}
}

}  // namespace
}  // namespace arbitru_grader

int main() { arbitru_grader::run(); }

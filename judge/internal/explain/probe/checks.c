// -fsanitize calls these. They stand in for libubsan's, which cannot walk the stack of a static program.
struct type { uint16_t kind, info; char name[]; };
struct site { const char *file; uint32_t line, column; struct type *type, *index_type; };

static long bits(const struct type *type) { return 1L << (type->info >> 1); }

static long value(const struct type *type, uintptr_t raw) {
    if (bits(type) > 64) return *(long *)raw;
    int spare = type->info & 1 ? 64 - bits(type) : 0;
    return (long)(raw << spare) >> spare;
}

void __ubsan_handle_out_of_bounds(struct site *at, uintptr_t index) {
    const char *bracket = strchr(at->type->name, '[');
    TELL("index", most_frames, at->line, at->column, value(at->index_type, index), bracket ? atol(bracket + 1) : 0);
    stop();
}

// A program lives through an overflow, and may have a worse fault to show.
static void overflow(const char *kind, long width, long left, long sign, long right) {
    if (overflow_told) return;
    overflow_told = 1;
    TELL(kind, most_frames, width, left, sign, right);
}

#define ARITHMETIC(name, sign) \
    void __ubsan_handle_##name##_overflow(struct site *at, uintptr_t left, uintptr_t right) { \
        overflow("overflow", bits(at->type), value(at->type, left), sign, value(at->type, right)); \
    }
ARITHMETIC(add, '+')
ARITHMETIC(sub, '-')
ARITHMETIC(mul, '*')

void __ubsan_handle_negate_overflow(struct site *at, uintptr_t operand) {
    overflow("overflow", bits(at->type), 0, '-', value(at->type, operand));
}

void __ubsan_handle_shift_out_of_bounds(struct site *at) { overflow("shift", bits(at->type), 0, 0, 0); }
void __ubsan_handle_float_cast_overflow(void) { overflow("cast", 0, 0, 0, 0); }

void __ubsan_handle_divrem_overflow(struct site *at, uintptr_t left, uintptr_t right) {
    if (value(at->type, right)) overflow("overflow", bits(at->type), value(at->type, left), '/', -1);
    else TELL("division", most_frames, 0);
    stop();
}

void __ubsan_handle_missing_return(struct site *at) {
    TELL("return", most_frames, at->line);
    stop();
}

#ifdef CPLUSPLUS
// A stream gives the largest value of a type for a number that does not fit, and reads nothing more.
static int has_failed(void *stream) {
    enum { state_offset = 32, failbit = 4 }; // in libstdc++'s ios_base, which is a virtual base
    return *(int *)((char *)stream + (*(long **)stream)[-3] + state_offset) & failbit;
}

#define EXTRACTOR(symbol, type, most) \
    void *__real_##symbol(void *, type *); \
    void *__wrap_##symbol(void *stream, type *to) { \
        int failed = has_failed(stream); \
        failed_reads += failed != 0; \
        type before = *to; \
        __real_##symbol(stream, to); \
        if (!failed && has_failed(stream) && *to != before && (*to == most || *to == -most - 1)) \
            overflow("read", 0, 0, 0, 0); \
        return stream; \
    }
EXTRACTOR(_ZNSirsERi, int, INT32_MAX)
EXTRACTOR(_ZNSirsERs, short, INT16_MAX)
#endif

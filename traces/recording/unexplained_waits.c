/* A kernel may write a word, and another process may record a notify, and the recorder sees
 * neither. If the program went on to exit, a wait for one of those must not replay as a hang. */
#include "sim/program/unmodelled.h"
#include "traces/recording/reader.h"

/* A summary of all the values that were written to one word. */
typedef struct {
    uint64_t greatest, bits_ever_set, bits_ever_clear;
} WrittenValues;

typedef struct {
    VEC(WrittenValues) written;
    Map by_signal; /* to its place in `written` */
    Map exact;     /* the set of signals and values */
} RecordedReleases;

/* Tells apart the words and notifies that streams wait for. */
static uint64_t signal_key(const Program *program, const Call *call) {
    return mix64((uint64_t)call_detail(program, call)->from_offset) ^ call->object;
}

static void add_release(RecordedReleases *releases, uint64_t signal, uint64_t value) {
    uint32_t index = map_get(&releases->by_signal, signal);
    if (index >= releases->written.count) {
        index = releases->written.count;
        map_put(&releases->by_signal, signal, index);
        vec_push(&releases->written, (WrittenValues){0});
    }
    WrittenValues *written = &releases->written.items[index];
    written->greatest = value > written->greatest ? value : written->greatest;
    written->bits_ever_set |= value;
    written->bits_ever_clear |= ~value;
    map_put(&releases->exact, mix64(signal) ^ value, true);
}

static bool is_released(const RecordedReleases *releases, const Program *program,
                        const Call *wait) {
    uint64_t signal = signal_key(program, wait);
    uint32_t index = map_get(&releases->by_signal, signal);
    bool is_known = index < releases->written.count;
    if (!is_known || wait->op != OP_VALUE_WAIT) {
        return is_known;
    }
    WrittenValues written = releases->written.items[index];
    uint64_t operand = (uint64_t)call_detail(program, wait)->amount;
    switch (call_detail(program, wait)->mode) {
    case CONDITION_AT_LEAST:
        return written.greatest >= operand;
    case CONDITION_ANY_BIT:
        return written.bits_ever_set & operand;
    case CONDITION_NOR:
        return written.bits_ever_clear & ~operand;
    default:
        return map_get(&releases->exact, mix64(signal) ^ operand) != NONE;
    }
}

void reader_find_unexplained_waits(RecordingReader *reader, bool has_exited) {
    Program *program = reader->program;
    RecordedReleases releases = {0};
    for (CallId id = reader->first_call; id < program->calls.count; id++) {
        const Call *call = &program->calls.items[id];
        if (call->op == OP_VALUE_WRITE || call->op == OP_NOTIFY_RECORD ||
            call->op == OP_COUNT_RECORD) {
            add_release(&releases, signal_key(program, call),
                        (uint64_t)call_detail(program, call)->amount);
        }
    }
    for (CallId id = reader->first_call; id < program->calls.count; id++) {
        Call *call = &program->calls.items[id];
        bool is_imported = (call->op == OP_NOTIFY_WAIT || call->op == OP_COUNT_WAIT) &&
                           program->objects.items[call->object].declared;
        if ((call->op != OP_VALUE_WAIT && !is_imported) || is_released(&releases, program, call)) {
            continue;
        }
        program_add_unmodelled(program, call_place(program, call),
                               "%s waits for something that the recording does not show, such as a "
                               "kernel or another process, %s",
                               call_api_name(program, call),
                               has_exited ? "and is left out" : "so it may not be what hangs");
        if (has_exited) {
            *call = (Call){.op = OP_WORK,
                           .before_ns = call->before_ns,
                           .duration_ns = max64(call->host_ns, 0)};
        }
    }
    vec_free(&releases.written);
    map_free(&releases.by_signal);
    map_free(&releases.exact);
}

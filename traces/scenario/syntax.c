#include "traces/scenario/syntax.h"

#include "model/cost/media.h"
#include "traces/scenario/communication.h"
#include "traces/scenario/models.h"
#include "traces/scenario/reader.h"
#include "traces/scenario/scopes.h"

/* As a scenario sees it, an external event is a kind of its own. */
enum { EVENT_KIND_EXTERNAL = EVENT_INFERRED + 1 };

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define EVENT_KINDS WORDS("plain", "flag", "ex", "inferred", "external")
#define EVENT_FLAGS WORDS("sync", "progress", "", "timeline", "device_only", "external", "ipc")
#define STREAM_FLAGS                                                                               \
    WORDS("fast_launch", "fast_sync", "persistent", "huge", "cpu_schedule", "device_only")
#define NOTIFY_KINDS WORDS("binary", "count")
#define CAPTURE_MODES WORDS("global", "thread_local", "relaxed")

static const char *const MEMORY_KINDS[] = {"device", "pinned", "pageable", NULL};

enum {
    OPTIONAL = 0,
    REQUIRED = ARGUMENT_REQUIRED,
    BARE = ARGUMENT_BARE,
    MAIN = ARGUMENT_REQUIRED | ARGUMENT_BARE,
    NEW_MAIN = MAIN | ARGUMENT_CREATES,
};

#define ARGUMENT(key, type, field, ...)                                                            \
    { key, &type##_VALUE, DRAFT_FIELD(field), __VA_ARGS__ }
#define ARGUMENTS(...) ((const Argument[]){__VA_ARGS__, {NULL}})

#define OBJECT(key, kind, traits) ARGUMENT(key, OBJECT, call.object, traits, OBJECT_##kind)
#define OTHER(key, kind, traits) ARGUMENT(key, OBJECT, detail.other, traits, OBJECT_##kind)
#define STREAM(traits) ARGUMENT("stream", OBJECT, call.stream, traits, OBJECT_STREAM)
#define EVENT(traits) OBJECT("event", EVENT, traits)
#define NOTIFY(traits) OBJECT("notify", NOTIFY, traits)
#define BUFFER(traits) OBJECT("buffer", BUFFER, traits)
#define GRAPH(traits) OBJECT("graph", GRAPH, traits)
#define CONTEXT(traits) OBJECT("context", CONTEXT, traits)
#define AMOUNT(key, traits) ARGUMENT(key, COUNT, detail.amount, traits, TIME_LIMIT_NS)
#define DEVICE(traits) ARGUMENT("device", INTEGER, detail.amount, traits)
#define VALUE ARGUMENT("value", INTEGER, detail.amount, REQUIRED)
#define BYTES(traits) ARGUMENT("bytes", SIZE, detail.amount, traits, .alias = "size")
#define OFFSET(key, field) ARGUMENT(key, SIZE, detail.field, OPTIONAL)
#define DURATION(traits) ARGUMENT("duration", DURATION, call.duration_ns, traits, NO_TIME)
#define MODE(key, traits, choices) ARGUMENT(key, CHOICE, detail.mode, traits, .words = (choices))
#define FLAGS(names) ARGUMENT("flags", BITS, detail.create_flags, OPTIONAL, .words = (names))
#define SWITCH(key, flag) ARGUMENT(key, SWITCH, call.flags, OPTIONAL, CALL_##flag)
#define HOST_TIMEOUT(traits) ARGUMENT("timeout", TIMEOUT, detail.timeout_ns, traits, -NS_PER_MS)
#define DEVICE_TIMEOUT(traits) ARGUMENT("timeout", TIMEOUT, detail.timeout_ns, traits, 0)
#define TEXT(key, field) ARGUMENT(key, TEXT, field, OPTIONAL)
#define LINE ARGUMENT("line", LINE, call.line, OPTIONAL, UINT32_MAX)
#define NESTED(key, traits)                                                                        \
    { key, &BODY_VALUE, 0, 0, traits }
#define BODY NESTED("calls", OPTIONAL), ARGUMENT("open", SWITCH, switches, OPTIONAL, SWITCH_OPEN)
#define MEMORY(traits) ARGUMENT("kind", CHOICE, memory, traits, 0, MEMORY_KINDS, "memory")
#define EVENT_SHAPE(traits)                                                                        \
    MODE("kind", traits, EVENT_KINDS), FLAGS(EVENT_FLAGS),                                         \
        ARGUMENT("sync", INVERSE, switches, OPTIONAL, SWITCH_NO_SYNC)
#define FILL                                                                                       \
    OTHER("to", BUFFER, OPTIONAL), BYTES(ARGUMENT_OR_DURATION), OFFSET("to_offset", to_offset)
#define COPY OBJECT("from", BUFFER, OPTIONAL), FILL, OFFSET("from_offset", from_offset)
#define WORD_IN_MEMORY BUFFER(REQUIRED), OFFSET("offset", from_offset), VALUE
#define CONDITION MODE("condition", OPTIONAL, CONDITION_WORDS)
#define PEER(key, traits) ARGUMENT(key, COUNT, detail.peer, traits, UINT32_MAX)
#define TRANSFERS(key, receives) ARGUMENT(key, TRANSFERS, detail.first_transfer, OPTIONAL, receives)
#define COMMUNICATOR STREAM(OPTIONAL), OBJECT("group", GROUP, OPTIONAL)
#define HCCL_SETTINGS                                                                              \
    TEXT("dtype", detail.data_type),                                                               \
        MODE("mode", OPTIONAL, WORDS("default", "host", "aicpu", "aiv")),                          \
        DEVICE_TIMEOUT(OPTIONAL), ARGUMENT("transfer", DURATION, detail.transfer_ns, OPTIONAL, 0), \
        ARGUMENT("outside_from", DURATION, detail.outside_from_ns, OPTIONAL, 0),                   \
        ARGUMENT("outside_rank", LATE_RANK, detail.late_rank, OPTIONAL),                           \
        ARGUMENT("transit", DURATION, detail.transit_ns, OPTIONAL, 0)
#define TENSORS(key, field, other_key)                                                             \
    ARGUMENT(key, TENSOR_WORDS, operator_spec.field, OPTIONAL, .alias = (other_key))
#define MODEL(traits) OBJECT("model", MODEL, traits), TEXT("dataset", detail.dataset)
#define SETTING(key, traits)                                                                       \
    { key, &SETTING_VALUE, 0, 0, traits }
#define SETTER(key, traits)                                                                        \
    MODEL(REQUIRED), { key, &SETTING_VALUE, 0, 0, traits, WRITES_SETTING }
#define SETTER_BUFFER SETTING("buffer_bytes", OPTIONAL)

static const Argument OF_SET_AIPP[] = {SETTER("input", OPTIONAL),
                                       SETTING("parameter_input", OPTIONAL),
                                       SETTING("batch", OPTIONAL),
                                       SETTING("format", OPTIONAL),
                                       SETTING("src", OPTIONAL),
                                       SETTING("csc", OPTIONAL),
                                       SETTING("rbuv_swap", OPTIONAL),
                                       SETTING("ax_swap", OPTIONAL),
                                       SETTING("crop", OPTIONAL),
                                       SETTING("resize", OPTIONAL),
                                       SETTING("pad", OPTIONAL),
                                       SETTING("mean", OPTIONAL),
                                       SETTING("min", OPTIONAL),
                                       SETTING("var_reci", OPTIONAL),
                                       SETTING("images", OPTIONAL),
                                       SETTER_BUFFER,
                                       {NULL}};

static const Argument OF_EVERY_CALL[] = {
    ARGUMENT("reads", ACCESSES, detail.first_access, OPTIONAL, false),
    ARGUMENT("writes", ACCESSES, detail.first_access, OPTIONAL, true),
    ARGUMENT("before", DURATION, call.before_ns, OPTIONAL, 0),
    ARGUMENT("host", DURATION, call.host_ns, OPTIONAL, NO_TIME),
    ARGUMENT("delay", DURATION, detail.delay_ns, OPTIONAL, 0),
    TEXT("delay_reason", detail.delay_reason),
    TEXT("api", detail.api),
    SWITCH("added", ADDED),
    ARGUMENT("step", STEP, call.step, OPTIONAL),
    ARGUMENT("scope", SCOPE, call.scope, OPTIONAL),
    ARGUMENT("recorded", RECORDED, recorded.start_ns, OPTIONAL),
    ARGUMENT("file", FILE, detail.file, OPTIONAL),
    LINE,
    {NULL}};

static const Argument OF_OTHER_CALLS[] = {TEXT("name", call.name), {NULL}};

static const Argument OF_EVERY_TASK[] = {TEXT("name", call.name),
                                         DURATION(OPTIONAL),
                                         ARGUMENT("cores", CORES, detail.cube_cores, OPTIONAL),
                                         ARGUMENT("fail", CODE, detail.fault, OPTIONAL),
                                         SWITCH("uncounted", UNCOUNTED),
                                         SWITCH("silent", SILENT),
                                         SWITCH("queued", QUEUED),
                                         {NULL}};

static const Argument OF_EVERY_ENTRY[] = {
    ARGUMENT("exists", INVERSE, switches, OPTIONAL, SWITCH_UNDECLARED), LINE, {NULL}};

#define MEDIA_WORD(name, word) , word

static const Argument OF_LAUNCH[] = {
    STREAM(OPTIONAL),
    ARGUMENT("kind", CHOICE, call.task_kind, OPTIONAL, .words = TASK_KIND_WORDS),
    TEXT("op", operator_spec.type),
    ARGUMENT("inputs", SHAPES, operator_spec.input_shapes, OPTIONAL, false),
    TENSORS("dtype", input_dtypes, "dtypes"),
    TENSORS("format", input_formats, "formats"),
    ARGUMENT("outputs", SHAPES, operator_spec.output_shapes, OPTIONAL, true),
    TENSORS("output_dtype", output_dtypes, "output_dtypes"),
    TENSORS("output_format", output_formats, "output_formats"),
    ARGUMENT("attributes", ATTRIBUTES, operator_spec.attributes, OPTIONAL),
    ARGUMENT("core", CHOICE, operator_spec.core, OPTIONAL,
             .words =
                 WORDS("unknown", "cube", "vector", "mix", "ai_cpu" MEDIA_ENGINES(MEDIA_WORD))),
    ARGUMENT("blocks", COUNT, operator_spec.blocks, OPTIONAL, UINT32_MAX),
    ARGUMENT("mix_blocks", COUNT, operator_spec.mix_blocks, OPTIONAL, UINT32_MAX),
    ARGUMENT("compute_percent", COUNT, detail.compute_percent, OPTIONAL, 100),
    ARGUMENT("memory_percent", COUNT, detail.memory_percent, OPTIONAL, 100),
    BYTES(OPTIONAL),
    SWITCH("endless", ENDLESS),
    TEXT("unknown_type", detail.unknown_type),
    {NULL}};

static const Argument OF_SEND_AND_RECV[] = {
    COMMUNICATOR, PEER("peer", REQUIRED), BYTES(ARGUMENT_OR_DURATION), HCCL_SETTINGS, {NULL}};

static bool settle_event(ScenarioReader *reader, const YamlNode *node, Draft *draft) {
    (void)reader;
    CallDetail *detail = &draft->detail;
    if (!yaml_find(node, "kind") && (yaml_find(node, "flags") || yaml_find(node, "sync"))) {
        detail->mode = EVENT_FLAG;
    }
    if (detail->mode == EVENT_KIND_EXTERNAL) {
        detail->mode = EVENT_FLAG;
        detail->create_flags |= EVENT_EXTERNAL;
    } else if (!(draft->switches & SWITCH_NO_SYNC)) {
        detail->create_flags |= EVENT_SYNC;
    }
    return true;
}

static void unsettle_event(const Program *program, Draft *draft) {
    (void)program;
    CallDetail *detail = &draft->detail;
    if (detail->mode == EVENT_PLAIN || detail->mode == EVENT_INFERRED) {
        detail->create_flags = 0;
    } else if (detail->mode == EVENT_FLAG && detail->create_flags == EVENT_EXTERNAL) {
        detail->mode = EVENT_KIND_EXTERNAL;
        detail->create_flags = 0;
    } else {
        draft->switches |= detail->create_flags & EVENT_SYNC ? 0 : SWITCH_NO_SYNC;
        detail->create_flags &= ~(uint32_t)EVENT_SYNC;
    }
}

/* The kind of memory belongs to the buffer, so every allocation of it must agree. */
static bool settle_malloc(ScenarioReader *reader, const YamlNode *node, Draft *draft) {
    Object *buffer = &reader->program->objects.items[draft->call.object];
    if (!yaml_find(node, "kind") && !yaml_find(node, "memory")) {
        return true;
    }
    bool is_settled =
        buffer->declared || map_get(&reader->allocated_kinds, draft->call.object) != NONE;
    if (is_settled && buffer->variety != draft->memory) {
        return yaml_fail(&reader->yaml, node, "buffer '%s' is %s memory elsewhere",
                         object_name(reader->program, draft->call.object),
                         MEMORY_KINDS[buffer->variety]);
    }
    buffer->variety = draft->memory;
    map_put(&reader->allocated_kinds, draft->call.object, draft->memory);
    return true;
}

static void unsettle_malloc(const Program *program, Draft *draft) {
    draft->memory = program->objects.items[draft->call.object].variety;
}

static const Syntax CALLS[OP_COUNT] = {
    [OP_WORK] = {ARGUMENTS(DURATION(BARE))},
    [OP_REPEAT] = {ARGUMENTS(AMOUNT("times", REQUIRED), NESTED("as", OPTIONAL), BODY)},
    [OP_LOCK] = {ARGUMENTS(OBJECT("lock", LOCK, MAIN))},
    [OP_UNLOCK] = {ARGUMENTS(OBJECT("lock", LOCK, MAIN))},
    [OP_JOIN] = {ARGUMENTS(OBJECT("thread", THREAD, MAIN))},
    [OP_SIGNAL] = {ARGUMENTS(OBJECT("semaphore", SEMAPHORE, MAIN), AMOUNT("count", OPTIONAL))},
    [OP_AWAIT] = {ARGUMENTS(OBJECT("semaphore", SEMAPHORE, MAIN), AMOUNT("count", OPTIONAL))},
    [OP_SET_DEVICE] = {ARGUMENTS(DEVICE(MAIN))},
    [OP_RESET_DEVICE] = {ARGUMENTS(DEVICE(MAIN), SWITCH("force", FORCE))},
    [OP_ENABLE_PEER_ACCESS] = {ARGUMENTS(DEVICE(MAIN))},
    [OP_DISABLE_PEER_ACCESS] = {ARGUMENTS(DEVICE(MAIN))},
    [OP_CREATE_CONTEXT] = {ARGUMENTS(CONTEXT(NEW_MAIN), DEVICE(OPTIONAL))},
    [OP_SET_CONTEXT] = {ARGUMENTS(CONTEXT(BARE), DEVICE(OPTIONAL))},
    [OP_DESTROY_CONTEXT] = {ARGUMENTS(CONTEXT(BARE), DEVICE(OPTIONAL))},
    [OP_CREATE_STREAM] = {ARGUMENTS(STREAM(NEW_MAIN), FLAGS(STREAM_FLAGS),
                                    ARGUMENT("priority", INTEGER, detail.amount, OPTIONAL))},
    [OP_DESTROY_STREAM] = {ARGUMENTS(STREAM(MAIN), SWITCH("force", FORCE))},
    [OP_ABORT_STREAM] = {ARGUMENTS(STREAM(BARE))},
    [OP_STOP_STREAM] = {ARGUMENTS(STREAM(BARE))},
    [OP_QUERY_STREAM] = {ARGUMENTS(STREAM(BARE))},
    [OP_FAILURE_MODE] = {ARGUMENTS(STREAM(OPTIONAL),
                                   MODE("mode", MAIN, WORDS("continue", "stop")))},
    [OP_SET_CORE_LIMIT] = {ARGUMENTS(
        STREAM(BARE), ARGUMENT("cube", COUNT, detail.cube_limit, OPTIONAL, INT32_MAX),
        ARGUMENT("vector", COUNT, detail.vector_limit, OPTIONAL, INT32_MAX),
        MODE("level", OPTIONAL, WORDS("stream", "device")), DEVICE(OPTIONAL))},
    [OP_SET_WAIT_TIMEOUT] = {ARGUMENTS(DEVICE_TIMEOUT(MAIN))},
    [OP_SET_OP_TIMEOUT] = {ARGUMENTS(DEVICE_TIMEOUT(MAIN))},
    [OP_LAUNCH] = {OF_LAUNCH},
    [OP_COLLECTIVE] = {ARGUMENTS(COMMUNICATOR, TEXT("op", detail.operation),
                                 BYTES(ARGUMENT_OR_DURATION), PEER("root", OPTIONAL),
                                 HCCL_SETTINGS),
                       settle_collective},
    [OP_SEND] = {OF_SEND_AND_RECV, settle_transfers},
    [OP_RECV] = {OF_SEND_AND_RECV, settle_transfers},
    [OP_BATCH_SEND_RECV] = {ARGUMENTS(COMMUNICATOR, TRANSFERS("sends", false),
                                      TRANSFERS("recvs", true), HCCL_SETTINGS),
                            settle_transfers},
    [OP_MALLOC] = {ARGUMENTS(BUFFER(NEW_MAIN), BYTES(REQUIRED), MEMORY(OPTIONAL)), settle_malloc,
                   unsettle_malloc},
    [OP_FREE] = {ARGUMENTS(BUFFER(BARE), SWITCH("sync", SYNC_FIRST))},
    [OP_COPY] = {ARGUMENTS(COPY, DURATION(OPTIONAL))},
    [OP_COPY_ASYNC] = {ARGUMENTS(STREAM(OPTIONAL), COPY)},
    [OP_MEMSET] = {ARGUMENTS(FILL, DURATION(OPTIONAL))},
    [OP_MEMSET_ASYNC] = {ARGUMENTS(STREAM(OPTIONAL), FILL)},
    [OP_SYNC_STREAM] = {ARGUMENTS(STREAM(BARE), HOST_TIMEOUT(OPTIONAL),
                                  SWITCH("unreturned", ENDLESS), SWITCH("spins", SPINS))},
    [OP_SYNC_EVENT] = {ARGUMENTS(EVENT(MAIN), HOST_TIMEOUT(OPTIONAL), SWITCH("spins", SPINS))},
    [OP_SYNC_DEVICE] = {ARGUMENTS(HOST_TIMEOUT(BARE))},
    [OP_CREATE_EVENT] = {ARGUMENTS(EVENT(NEW_MAIN), EVENT_SHAPE(OPTIONAL)), settle_event,
                         unsettle_event},
    [OP_DESTROY_EVENT] = {ARGUMENTS(EVENT(MAIN))},
    [OP_RECORD] = {ARGUMENTS(EVENT(MAIN), STREAM(OPTIONAL), SWITCH("external", EXTERNAL))},
    [OP_WAIT] = {ARGUMENTS(EVENT(MAIN), STREAM(OPTIONAL), SWITCH("external", EXTERNAL),
                           DEVICE_TIMEOUT(OPTIONAL))},
    [OP_RESET] = {ARGUMENTS(EVENT(MAIN), STREAM(OPTIONAL))},
    [OP_QUERY_EVENT] = {ARGUMENTS(
        EVENT(MAIN), MODE("query", OPTIONAL, WORDS("status", "deprecated", "wait_status")))},
    [OP_POLL_EVENT] = {ARGUMENTS(EVENT(MAIN), SWITCH("spins", SPINS))},
    [OP_TIMESTAMP] = {ARGUMENTS(EVENT(MAIN))},
    [OP_ELAPSED] = {ARGUMENTS(OBJECT("from", EVENT, REQUIRED), OTHER("to", EVENT, REQUIRED))},
    [OP_CREATE_NOTIFY] = {ARGUMENTS(NOTIFY(NEW_MAIN), MODE("kind", OPTIONAL, NOTIFY_KINDS))},
    [OP_DESTROY_NOTIFY] = {ARGUMENTS(NOTIFY(MAIN))},
    [OP_NOTIFY_RECORD] = {ARGUMENTS(NOTIFY(MAIN), STREAM(OPTIONAL))},
    [OP_NOTIFY_WAIT] = {ARGUMENTS(NOTIFY(MAIN), STREAM(OPTIONAL), DEVICE_TIMEOUT(OPTIONAL))},
    [OP_COUNT_RECORD] = {ARGUMENTS(NOTIFY(REQUIRED), STREAM(OPTIONAL), VALUE,
                                   MODE("update", OPTIONAL, WORDS("set", "add", "or", "and")))},
    [OP_COUNT_WAIT] = {ARGUMENTS(NOTIFY(REQUIRED), STREAM(OPTIONAL), VALUE, CONDITION,
                                 SWITCH("clear", CLEAR), DEVICE_TIMEOUT(OPTIONAL))},
    [OP_COUNT_RESET] = {ARGUMENTS(NOTIFY(MAIN), STREAM(OPTIONAL))},
    [OP_VALUE_WRITE] = {ARGUMENTS(WORD_IN_MEMORY, STREAM(OPTIONAL))},
    [OP_VALUE_WAIT] = {ARGUMENTS(WORD_IN_MEMORY, STREAM(OPTIONAL), CONDITION)},
    [OP_VALUE_STORE] = {ARGUMENTS(WORD_IN_MEMORY)},
    [OP_HOST_FUNC] = {ARGUMENTS(STREAM(BARE), BODY)},
    [OP_SUBSCRIBE] = {ARGUMENTS(STREAM(BARE), OBJECT("thread", THREAD, OPTIONAL))},
    [OP_UNSUBSCRIBE] = {ARGUMENTS(STREAM(BARE), OBJECT("thread", THREAD, OPTIONAL))},
    [OP_CALLBACK] = {ARGUMENTS(
        STREAM(BARE), ARGUMENT("block", INVERSE, call.flags, OPTIONAL, CALL_NO_BLOCK), BODY)},
    [OP_PROCESS_REPORT] = {ARGUMENTS(HOST_TIMEOUT(BARE), SWITCH("loop", LOOP),
                                     AMOUNT("count", OPTIONAL))},
    [OP_CAPTURE_BEGIN] = {ARGUMENTS(STREAM(BARE), MODE("mode", OPTIONAL, CAPTURE_MODES))},
    [OP_CAPTURE_END] = {ARGUMENTS(STREAM(BARE), GRAPH(ARGUMENT_CREATES))},
    [OP_CAPTURE_MODE] = {ARGUMENTS(MODE("mode", MAIN, CAPTURE_MODES))},
    [OP_QUERY_CAPTURE] = {ARGUMENTS(STREAM(BARE))},
    [OP_CREATE_GRAPH] = {ARGUMENTS(GRAPH(NEW_MAIN))},
    [OP_BIND_STREAM] = {ARGUMENTS(GRAPH(REQUIRED), STREAM(REQUIRED),
                                  ARGUMENT("head", INVERSE, call.flags, OPTIONAL, CALL_INACTIVE))},
    [OP_UNBIND_STREAM] = {ARGUMENTS(GRAPH(REQUIRED), STREAM(REQUIRED))},
    [OP_ACTIVATE_STREAM] = {ARGUMENTS(STREAM(OPTIONAL), OBJECT("target", STREAM, REQUIRED))},
    [OP_EXECUTE_GRAPH] = {ARGUMENTS(GRAPH(MAIN), STREAM(OPTIONAL))},
    [OP_RUN_GRAPH] = {ARGUMENTS(GRAPH(MAIN), HOST_TIMEOUT(OPTIONAL))},
    [OP_DESTROY_GRAPH] = {ARGUMENTS(GRAPH(MAIN))},
    [OP_LOAD_MODEL] = {ARGUMENTS(OBJECT("model", MODEL, MAIN), SWITCH("with_memory", EXTERNAL))},
    [OP_UNLOAD_MODEL] = {ARGUMENTS(OBJECT("model", MODEL, MAIN))},
    [OP_SET_BATCH] = {ARGUMENTS(SETTER("batch", REQUIRED), SETTER_BUFFER), settle_setting},
    [OP_SET_IMAGE_SIZE] = {ARGUMENTS(SETTER("height", REQUIRED), SETTING("width", REQUIRED),
                                     SETTER_BUFFER),
                           settle_setting},
    [OP_SET_DIMS] = {ARGUMENTS(SETTER("dims", REQUIRED), SETTER_BUFFER), settle_setting},
    [OP_SET_SHAPE] = {ARGUMENTS(SETTER("input", OPTIONAL), SETTING("shape", REQUIRED)),
                      settle_setting},
    [OP_SET_AIPP] = {OF_SET_AIPP, settle_setting},
    [OP_EXECUTE] = {ARGUMENTS(MODEL(MAIN))},
    [OP_EXECUTE_ASYNC] = {ARGUMENTS(MODEL(MAIN), STREAM(OPTIONAL))},
};

const Section SECTIONS[] = {
    {"streams", OBJECT_STREAM, {ARGUMENTS(FLAGS(STREAM_FLAGS))}, "create_stream"},
    {"events",
     OBJECT_EVENT,
     {ARGUMENTS(EVENT_SHAPE(BARE)), settle_event, unsettle_event},
     "create_event"},
    {"notifies", OBJECT_NOTIFY, {ARGUMENTS(MODE("kind", BARE, NOTIFY_KINDS))}, "create_notify"},
    {"buffers", OBJECT_BUFFER, {ARGUMENTS(MODE("kind", BARE, MEMORY_KINDS))}, "malloc"},
    {"contexts", OBJECT_CONTEXT, {NULL}, "create_context"},
    {"graphs", OBJECT_GRAPH, {NULL}, "capture_end"},
    {"locks", OBJECT_LOCK, {NULL}, NULL},
    {"semaphores", OBJECT_SEMAPHORE, {NULL}, NULL},
    {NULL}};

static const Argument NO_ARGUMENTS[] = {{NULL}};

Grammar call_grammar(CallOp op) {
    const Syntax *syntax = &CALLS[op];
    return (Grammar){syntax,
                     {syntax->own ? syntax->own : NO_ARGUMENTS,
                      op_queues_task(op) || op == OP_EXECUTE ? OF_EVERY_TASK : OF_OTHER_CALLS,
                      OF_EVERY_CALL}};
}

bool op_has_body(CallOp op) { return op == OP_REPEAT || op == OP_HOST_FUNC || op == OP_CALLBACK; }

Grammar section_grammar(const Section *section) {
    const Syntax *syntax = &section->syntax;
    return (Grammar){syntax, {syntax->own ? syntax->own : NO_ARGUMENTS, OF_EVERY_ENTRY}};
}

const Section *section_of(ObjectKind kind) {
    const Section *section = SECTIONS;
    while (section->key && section->kind != kind) {
        section++;
    }
    return section->key ? section : NULL;
}

Draft draft_make(CallOp op) {
    return (Draft){.call = call_make(op), .recorded = {NO_TIME, NO_TIME}};
}

int64_t draft_get(const Draft *draft, const Argument *argument) {
    const void *field = (const char *)draft + argument->offset;
    switch (argument->size) {
    case sizeof(uint8_t):
        return *(const uint8_t *)field;
    case sizeof(uint16_t):
        return *(const uint16_t *)field;
    case sizeof(uint32_t):
        return *(const uint32_t *)field;
    default:
        return *(const int64_t *)field;
    }
}

void draft_set(Draft *draft, const Argument *argument, int64_t value) {
    void *field = (char *)draft + argument->offset;
    switch (argument->size) {
    case sizeof(uint8_t):
        *(uint8_t *)field = (uint8_t)value;
        break;
    case sizeof(uint16_t):
        *(uint16_t *)field = (uint16_t)value;
        break;
    case sizeof(uint32_t):
        *(uint32_t *)field = (uint32_t)value;
        break;
    default:
        *(int64_t *)field = value;
    }
}

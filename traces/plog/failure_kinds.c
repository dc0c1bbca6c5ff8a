/* The phrases are those of the runtime's, HCCL's and torch_npu's sources from 2020 to 2026. */
#include "traces/plog/failure_kinds.h"

#include "model/base/numbers.h"
#include "traces/plog/fields.h"

#define RAISE_LIMIT_LAST(variable)                                                                 \
    "a timeout is seldom the cause: give aclsim the whole log folder of every rank, to find the "  \
    "one that did not come; raise " variable " only if that rank is merely slow"

const FailureInfo FAILURE_INFO[] = {
    [FAILED_HEARTBEAT] = {ROLE_WITNESS, FINDING_TIMEOUT,
                          "cluster exception location|heartbeat lost occurred|crimer rank|"
                          "by informer rank",
                          "HCCL's heartbeat reported a device as lost or stuck",
                          "read the logs of the device that it names: its process has exited or "
                          "hangs, or its network is down"},
    [FAILED_MEMORY_CHIP] =
        {ROLE_FAULT, FINDING_TASK_FAILURE,
         "multi-bit ecc|multi bit ecc|multi ecc|hbm ecc|[hardware error]|"
         "device mem error| uce error|device lost heartbeat|lost heartbeat&device",
         "the device reported a hardware error",
         "check the card with 'npu-smi info -t health', and keep it out of "
         "jobs until it passes"},
    [FAILED_KERNEL_TIMEOUT] = {ROLE_FAULT, FINDING_TIMEOUT, "aicore timeout|vector core timeout",
                               "a kernel ran past the operator timeout",
                               "look for an endless loop or an unmatched flag in the kernel, and "
                               "check the sizes of its inputs"},
    [FAILED_KERNEL] = {ROLE_FAULT, FINDING_TASK_FAILURE,
                       "aicore kernel execute failed|ai core kernel execution failed|"
                       "aicore exception|aicore trap|vector core exception|vector core trap|"
                       "aicore error|aivec error|aiv kernel happen error|fault kernel_name|"
                       "aicore kernel task happen error|fftsplus exception|errorstr:",
                       "a kernel faulted on an AI Core",
                       "check that operator's inputs, above all indices and sizes; with "
                       "ASCEND_LAUNCH_BLOCKING=1, torch_npu's traceback shows the call that "
                       "launched it"},
    [FAILED_AI_CPU] = {ROLE_FAULT, FINDING_TASK_FAILURE,
                       "aicpu exception|aicpu timeout|aicpu kernel execute failed|"
                       "ai cpu kernel execution failed|aicpu error|during aicpu execution",
                       "a kernel failed on the AI CPU",
                       "its own message is in the device's log, under debug/device-N; check that "
                       "operator's inputs"},
    [FAILED_COPY] = {ROLE_TRANSFER, FINDING_TASK_FAILURE,
                     "ei0012|type:sdma|sdma error|sdma copy error|async copy failed|"
                     "tasktype[memcpy|tasktype[sdma|tasktype[reduce|tasktype[inline|"
                     "suspect remote error|sdma memory copy",
                     "a copy on the device (SDMA) failed",
                     "check that both buffers were still allocated and are large enough; in a "
                     "collective, also whether the peer had exited or the link is down"},
    [FAILED_NETWORK] = {ROLE_TRANSFER, FINDING_TASK_FAILURE,
                        "ei0013|cqe err status|cqe error status|error cqe|find cqe error",
                        "the RoCE network gave up resending (error CQE)",
                        "either the link failed or the peer died: read the peer's logs, and check "
                        "both ports with 'hccn_tool -i N -link_stat -g'"},
    [FAILED_MISMATCH] = {ROLE_FAULT, FINDING_MISSING_PEER,
                         "ei0005|ei0008|check fail. local[|inconsistent between ranks|"
                         "inconsistent&versions",
                         "the ranks' arguments to a collective differ",
                         "every rank must pass the same operation, count and type, and run the "
                         "same CANN version"},
    [FAILED_PORT] = {ROLE_FAULT, FINDING_API_ERROR,
                     "ej0003|ei0019|ei0020|listen on ip&fail|failed to bind the ip|"
                     "already been bound|address already in use",
                     "a port could not be opened",
                     "another process holds it: end what is left of the last job, or choose other "
                     "ports with HCCL_IF_BASE_PORT or HCCL_NPU_SOCKET_PORT_RANGE"},
    [FAILED_DEVICE_START] = {ROLE_FAULT, FINDING_API_ERROR,
                             "ej0001|tsd client|tsdopen failed|open device&failed|"
                             "initialize the hccp process|device setup error",
                             "the device's service process (TSD) did not start",
                             "see with 'npu-smi info' whether an earlier job still holds the "
                             "device, and whether the driver fits this CANN version"},
    [FAILED_SETTING] = {ROLE_FAULT, FINDING_API_ERROR,
                        "ei0001|ei0004|ei0014|ei0016|ei0017|ej0002|ej0004|[ranktablecheck]|"
                        "[ranktableconfig]|[envconfig]",
                        "HCCL refused its settings",
                        "correct the variable, address or rank table entry that the message names"},
    [FAILED_MEETING] = {ROLE_PEER_WAIT, FINDING_TIMEOUT,
                        "ei0015|topo exchange&timeout|rank info detect&timeout|connected rankinfo|"
                        "failed to connect agent|failed to connect ranklist|"
                        "wait timeout for sockets recv|receive msg length from fdhandle failed|"
                        "from the root node timed out|setup topo detect error",
                        "creating a communicator timed out (HCCL_CONNECT_TIMEOUT)",
                        "check that every rank started and can reach the root's address "
                        "(HCCL_IF_IP, HCCL_SOCKET_IFNAME, firewalls); if one is merely slow, "
                        "raise HCCL_CONNECT_TIMEOUT"},
    [FAILED_LINK] = {ROLE_PEER_WAIT, FINDING_TIMEOUT,
                     "ei0006|ei0010|socket establish timeout|get socket timeout|link_error_info|"
                     "getting socket times out|p2p timeout|enable p2p failed|transport init error|"
                     "createlink para|connection failure between this device|"
                     "alloc transports failed|connect timeout detect|fails to connect to dstrank",
                     "setting up a link to a peer failed or timed out (HCCL_CONNECT_TIMEOUT)",
                     RAISE_LIMIT_LAST("HCCL_CONNECT_TIMEOUT")},
    [FAILED_COLLECTIVE] = {ROLE_PEER_WAIT, FINDING_TIMEOUT,
                           "ei0002|fftsplus task timeout|fftsplus timeout|notify register|"
                           "type:notify wait|run failed&information is|ccu timeout",
                           "a collective timed out waiting for a peer (HCCL_EXEC_TIMEOUT)",
                           RAISE_LIMIT_LAST("HCCL_EXEC_TIMEOUT")},
    [FAILED_WATCHDOG] = {ROLE_PEER_WAIT, FINDING_TIMEOUT, "collective operation timeout",
                         "torch_npu's watchdog timed out on a collective",
                         RAISE_LIMIT_LAST("the timeout of init_process_group")},
    [FAILED_UNFINISHED] = {ROLE_PEER_WAIT, FINDING_TIMEOUT, "",
                           "a collective was unfinished when torch_npu wrote its state",
                           "give aclsim the files of every rank; in a job that still advances, "
                           "this is only the collective that was running"},
    [FAILED_MEMORY] = {ROLE_REFUSAL, FINDING_API_ERROR,
                       "el0004|ei0007|ei0011|out of memory|halmemalloc failed|"
                       "failed to allocate memory|alloc device memory failed",
                       "memory ran out",
                       "see with 'npu-smi info' what else uses the card; lower the batch size, or "
                       "HCCL_BUFFSIZE, which each communicator takes twice"},
    [FAILED_STREAMS] = {ROLE_REFUSAL, FINDING_API_ERROR,
                        "el0008|el0009|el0010|halsqcqallocate failed|alloc sq cq fail|"
                        "no stream resource|no event resource|no notify resource",
                        "the device has no stream, event or notify left",
                        "all processes on a card share these, and captured graphs and "
                        "communicators hold them: capture fewer graphs, or run fewer processes"},
    [FAILED_CAPTURE] = {ROLE_REFUSAL, FINDING_API_ERROR,
                        "capture mode&not|stream is captured|stream is capturing|capture invalid",
                        "a call is not allowed during graph capture",
                        "move syncs, blocking copies and allocations out of the captured region"},
    [FAILED_KILLED] = {ROLE_REFUSAL, FINDING_TASK_FAILURE,
                       "exitcode&: -|fatal python error|segmentation fault|core dumped|"
                       "oom-kill event|oom_kill event|line & killed  ",
                       "a signal ended the process",
                       "signal 9 is often the host running out of memory, which dmesg shows; for "
                       "6 or 11, look at the core dump"},
    [FAILED_WAIT] = {ROLE_WAIT, FINDING_TIMEOUT,
                     "ee1002|wait timeout occurred|task timeout|synchronize timeout|sync timeout|"
                     "dispatch timeout|printstreamtimeoutsnapshot|hwts timeout",
                     "a wait or a sync timed out",
                     "something before it on the device never ended; with several ranks, give "
                     "aclsim the logs of all"},
    [FAILED_DEVICE] = {ROLE_UNKNOWN, FINDING_TASK_FAILURE,
                       "task exception|task run failed|execute task failed|system exception code",
                       "a task failed on the device",
                       "the lines after this one, and the device's own log, may say which task"},
    [FAILED_EXCEPTION] =
        {ROLE_UNKNOWN, FINDING_API_ERROR, "", "the program raised an exception",
         "its traceback shows the call; a device's fault surfaces at a later call, "
         "so also give aclsim the folder $HOME/ascend/log"},
    [FAILED_OTHER] = {ROLE_UNKNOWN, FINDING_API_ERROR, "", "an error was logged",
                      "aclsim has no rule for this error; the first message, or the one with the "
                      "most detail, usually names the cause"},
};

static FailureKind kind_of_code(Code code) {
    static const struct {
        Code code;
        FailureKind kind;
    } kinds[] = {{107019, FAILED_WAIT},         {107020, FAILED_WAIT},
                 {107027, FAILED_CAPTURE},      {107030, FAILED_CAPTURE},
                 {207001, FAILED_MEMORY},       {207005, FAILED_STREAMS},
                 {207007, FAILED_STREAMS},      {207008, FAILED_STREAMS},
                 {207009, FAILED_STREAMS},      {207018, FAILED_MEMORY},
                 {245000, FAILED_MEMORY},       {507010, FAILED_MEMORY_CHIP},
                 {507011, FAILED_DEVICE},       {507012, FAILED_WAIT},
                 {507013, FAILED_COPY},         {507014, FAILED_KERNEL_TIMEOUT},
                 {507015, FAILED_KERNEL},       {507016, FAILED_KERNEL},
                 {507017, FAILED_AI_CPU},       {507018, FAILED_AI_CPU},
                 {507033, FAILED_DEVICE_START}, {507034, FAILED_KERNEL_TIMEOUT},
                 {507035, FAILED_KERNEL},       {507036, FAILED_KERNEL},
                 {507046, FAILED_WAIT},         {507047, FAILED_WAIT},
                 {507048, FAILED_COLLECTIVE},   {507049, FAILED_KERNEL},
                 {507053, FAILED_MEMORY_CHIP},  {507054, FAILED_MEMORY_CHIP},
                 {507055, FAILED_MEMORY_CHIP},  {507056, FAILED_COPY},
                 {507057, FAILED_COPY},         {507903, FAILED_CAPTURE},
                 {507915, FAILED_COLLECTIVE}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].code == code) {
            return kinds[i].kind;
        }
    }
    return FAILED_OTHER;
}

FailureKind failure_kind_of(const char *message, Code code) {
    char *lower = string_copy(message);
    for (char *at = lower; *at; at++) {
        *at = (char)(is_letter(*at) ? *at | ' ' : *at);
    }
    FailureKind kind = 0;
    while (kind < FAILED_OTHER && !has_phrase(lower, FAILURE_INFO[kind].phrases)) {
        kind++;
    }
    free(lower);
    FailureKind by_code = kind_of_code(code);
    return FAILURE_INFO[kind].role == ROLE_UNKNOWN && by_code != FAILED_OTHER ? by_code : kind;
}

/* A number of six digits is a code where a word just before it says so. Words that also introduce
 * other numbers need one that the vendor defines. */
Code message_find_code(const char *message) {
    enum { LABEL_REACH = 18, LEAST_CODE = 100000, GREATEST_CODE = 999999 };
    for (const char *at = message; *at;) {
        if (!is_digit(*at) || (at > message && is_word_character(at[-1]))) {
            at++;
            continue;
        }
        const char *start = at;
        uint32_t code = take_number(&at);
        if (code < LEAST_CODE || code > GREATEST_CODE) {
            continue;
        }
        char label[LABEL_REACH + 1] = {0};
        int64_t reach = min64(start - message, LABEL_REACH);
        for (int64_t i = 0; i < reach; i++) {
            label[i] = (char)(start[i - reach] | ' ');
        }
        bool is_decimal = start[1] != 'x';
        if ((is_decimal && has_phrase(label, "errcode=|error code|runtime result")) ||
            (code_meaning((Code)code) && has_phrase(label, "code|ret|result|err|status|reason"))) {
            return (Code)code;
        }
    }
    return 0;
}

const char *message_find_console_code(const char *message) {
    enum { DIGITS = 4 };
    for (const char *at = message; (at = strchr(at, 'E')); at++) {
        bool has_class = is_digit(at[1]) || (at[1] >= 'A' && at[1] <= 'Z');
        if (has_class && (at == message || !is_word_character(at[-1])) &&
            strspn(at + 2, "0123456789") == DIGITS && !is_word_character(at[2 + DIGITS])) {
            return at;
        }
    }
    return NULL;
}

/* Calls that a framework makes and a recording must hold. HCCL is loaded from $HCCL and called
 * through its own handle, and $RANK is this process's rank among three. */
#include "tests/live/programs/modes.h"
#include "traces/recording/hccl_calls.h"

#include <dlfcn.h>
#include <unistd.h>

enum { RANKS = 3, COUNT = 1024, FP16 = 3, FP32 = 4, SIZE = RANKS * COUNT * 4 };

static uintptr_t rank;
static aclrtStream stream;
static void *world, *data, *result;

/* All of HCCL's arguments are words. */
static void call_hccl(const char *name, const uintptr_t words[10]) {
    int (*function)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                    uintptr_t, uintptr_t, uintptr_t) = NULL;
    void *symbol = dlsym(dlopen(getenv("HCCL"), RTLD_LAZY), name);
    memcpy(&function, &symbol, sizeof symbol);
    check(function(words[0], words[1], words[2], words[3], words[4], words[5], words[6], words[7],
                   words[8], words[9]),
          name);
}

#define HCCL(name, ...) call_hccl(#name, (uintptr_t[10]){__VA_ARGS__})
#define WORD(pointer) ((uintptr_t)(pointer))
#define ON(comm) WORD(comm), WORD(stream)

static void *join(const char *job, uintptr_t size, uintptr_t position) {
    char root[4108] = {0};
    void *comm = NULL;
    memcpy(root, job, strlen(job) + 1);
    HCCL(HcclCommInitRootInfo, size, WORD(root), position, WORD(&comm));
    return comm;
}

static void prepare(void) {
    const char *given = getenv("RANK");
    rank = given ? strtoul(given, NULL, 10) : 0;
    stream = new_stream("stream");
    data = new_buffer("data", SIZE);
    result = new_buffer("result", SIZE);
    /* On a real job this is the time that the first rank waits for the others to start. */
    usleep(rank == 0 ? 200000 : 0);
    world = join("world", RANKS, rank);
}

static void communicates(void) {
    prepare();
    uint64_t counts[RANKS] = {1, 2, 3};
    HCCL(HcclAllReduce, WORD(data), WORD(data), COUNT, FP16, 0, ON(world));
    HCCL(HcclReduceScatter, WORD(data), WORD(result), COUNT, FP32, 0, ON(world));
    HCCL(HcclAlltoAllV, WORD(data), WORD(counts), 0, FP32, WORD(result), 0, 0, FP32, ON(world));
    RecordedTransfer ring[] = {{0, 0, WORD(data), COUNT, FP32, (rank + 1) % RANKS},
                               {1, 0, WORD(result), COUNT, FP32, (rank + 2) % RANKS}};
    HCCL(HcclBatchSendRecv, WORD(ring), 2, ON(world));
    HCCL(HcclGroupStart, 0);
    HCCL(HcclSend, WORD(data), COUNT, FP32, ring[0].peer, ON(world));
    HCCL(HcclRecv, WORD(result), COUNT, FP32, ring[1].peer, ON(world));
    HCCL(HcclGroupEnd, 0);
    if (rank == 1) {
        HCCL(HcclSend, WORD(data), COUNT, FP32, 1, ON(join("pair", 2, 0)));
    } else if (rank == 2) {
        HCCL(HcclRecv, WORD(data), COUNT, FP32, 0, ON(join("pair", 2, 1)));
    }
    HCCL(HcclBarrier, ON(world));
    CHECK(aclrtSynchronizeStream(stream));
}

static void all_send_first(void) {
    prepare();
    HCCL(HcclSend, WORD(data), COUNT, FP32, (rank + 1) % RANKS, ON(world));
    HCCL(HcclRecv, WORD(result), COUNT, FP32, (rank + 2) % RANKS, ON(world));
    CHECK(aclrtSynchronizeStream(stream));
}

static void reads_result_early(void) {
    prepare();
    HCCL(HcclAllReduce, WORD(data), WORD(result), COUNT, FP32, 0, ON(world));
    read_number(result);
    CHECK(aclrtSynchronizeStream(stream));
}

static void copies(void) {
    static int host[2] = {7, 8};
    void *mapped = NULL;
    int *device = new_buffer("device", sizeof host);
    CHECK(aclrtHostRegister(host, sizeof host, ACL_HOST_REGISTER_MAPPED, &mapped));
    CHECK(aclrtMemcpyAsyncWithCondition(device, 8, host, 8, ACL_MEMCPY_HOST_TO_DEVICE, NULL));
    void *targets[] = {&host[1], &host[0]};
    void *sources[] = {&device[0], &device[1]};
    size_t sizes[] = {4, 4};
    size_t first = 0;
    CHECK(aclrtMemcpyBatchAsyncV2(targets, sizes, sources, sizes, 2, &(aclrtMemcpyBatchAttr){0},
                                  &first, 1, NULL));
    CHECK(aclrtSynchronizeStream(NULL));
    EXPECT(host[0], 8);
    EXPECT(mapped == host, true);
    CHECK(aclrtHostUnregister(host));
    /* The memory is pageable again, so the host makes this copy and it is no task. */
    CHECK(aclrtMemcpyAsync(device, 8, host, 8, ACL_MEMCPY_HOST_TO_DEVICE, NULL));
}

static void fetches_by_entry(void) {
    for (int i = 0; i < 2; i++) {
        aclrtBinHandle binary = NULL;
        aclrtFuncHandle function = NULL;
        CHECK(aclrtBinaryLoadFromFile("kernel.o", NULL, &binary));
        CHECK(aclrtBinaryGetFunctionByEntry(binary, 0, &function));
        CHECK(aclrtLaunchKernel(function, 1, NULL, 0, NULL));
    }
    CHECK(aclrtSynchronizeStream(NULL));
}

/* Each condition is met first by a recorded write of 4, and then only by a kernel that makes it 9.
 */
static void waits_in_every_way(void) {
    static const uint64_t OPERANDS[][4] = {{4, 4, 4, ~UINT64_C(1)}, {9, 9, 1, ~UINT64_C(4)}};
    int *word = new_buffer("word", sizeof(uint64_t));
    CHECK(aclrtValueWrite(word, 4, 0, NULL));
    for (int round = 0; round < 2; round++) {
        for (uint32_t way = ACL_STREAM_WAIT_VALUE_GEQ; way <= ACL_STREAM_WAIT_VALUE_NOR; way++) {
            CHECK(aclrtValueWait(word, OPERANDS[round][way], way, NULL));
        }
        CHECK(LAUNCH_ADD(NULL, word, 5, MS));
    }
    CHECK(aclrtSynchronizeDevice());
}

static void has_similar_names(void) {
    static const char *const NAMES[] = {"add_custom", "add", "add"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        CHECK(aclsimLaunch(NAMES[i], NULL, 0, NULL));
    }
    CHECK(aclrtSynchronizeStream(NULL));
}

static void waits_for_a_kernel(void) {
    int *word = new_buffer("word", sizeof(uint64_t));
    stream = new_stream("waiting");
    CHECK(aclrtValueWait(word, 1, ACL_STREAM_WAIT_VALUE_EQ, stream));
    CHECK(LAUNCH_ADD(NULL, word, 1, MS));
    CHECK(aclrtSynchronizeDevice());
}

int main(int count, char **words) {
    (void)count;
    return run_mode((const Mode[]){MODE(communicates),
                                   MODE(all_send_first),
                                   MODE(reads_result_early),
                                   MODE(copies),
                                   MODE(fetches_by_entry),
                                   MODE(waits_in_every_way),
                                   MODE(has_similar_names),
                                   MODE(waits_for_a_kernel),
                                   {0}},
                    words[1]);
}

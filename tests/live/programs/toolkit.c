/* Virtual memory, visible devices, the program's log, and descriptions of tensors. It prints a line
 * for each wrong answer. */
#include "tests/live/programs/modes.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const size_t GRANULE = 2 << 20;

static aclrtDrvMemHandle new_physical(void) {
    aclrtPhysicalMemProp wanted = {.location = {0, ACL_MEM_LOCATION_TYPE_DEVICE}};
    aclrtDrvMemHandle memory = NULL;
    size_t granularity = 0;
    CHECK(aclrtMemGetAllocationGranularity(&wanted, ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM,
                                           &granularity));
    CHECK(aclrtMallocPhysical(&memory, granularity, &wanted, 0));
    return memory;
}

static long long used_granules(void) {
    size_t free_bytes = 0;
    size_t total = 0;
    CHECK(aclrtGetMemInfo(ACL_HBM_MEM, &free_bytes, &total));
    return (long long)((total - free_bytes) / GRANULE);
}

static aclError write_pair(char *to) {
    const int pair[] = {7, 8};
    return aclrtMemcpy(to, sizeof pair, pair, sizeof pair, ACL_MEMCPY_HOST_TO_DEVICE);
}

static void virtual_memory(void) {
    void *start = NULL;
    CHECK(aclrtReserveMemAddress(&start, 512 * GRANULE, 0, NULL, 0));
    char *base = start;
    EXPECT(used_granules(), 0);
    aclrtDrvMemHandle first = new_physical();
    aclrtDrvMemHandle second = new_physical();
    EXPECT(used_granules(), 2);
    CHECK(aclrtMapMem(base, GRANULE, 0, first, 0));
    EXPECT(write_pair(base + GRANULE - sizeof(int)), 107000);
    EXPECT(aclrtMapMem(base, GRANULE, 0, second, 0), 107000);
    EXPECT(aclrtMapMem(base + 512 * GRANULE, GRANULE, 0, second, 0), 107000);
    CHECK(aclrtMapMem(base + GRANULE, GRANULE, 0, second, 0));
    CHECK(write_pair(base + GRANULE - sizeof(int)));
    CHECK(aclrtUnmapMem(base + GRANULE));
    EXPECT(aclrtUnmapMem(base + GRANULE), 107000);
    CHECK(aclrtMapMem(base + 9 * GRANULE, GRANULE, 0, second, 0));
    EXPECT(read_number((int *)(base + 9 * GRANULE)), 8);
    CHECK(aclrtFreePhysical(second));
    EXPECT(aclrtFreePhysical(second), 107000);
    EXPECT(used_granules(), 2);
    CHECK(aclrtUnmapMem(base + 9 * GRANULE));
    EXPECT(used_granules(), 1);
    EXPECT(aclrtReleaseMemAddress(base), 107000);
    CHECK(aclrtUnmapMem(base));
    CHECK(aclrtFreePhysical(first));
    CHECK(aclrtReleaseMemAddress(base));
}

static void two_mappings(void) {
    void *start = NULL;
    aclrtDrvMemHandle memory = new_physical();
    CHECK(aclrtReserveMemAddress(&start, 4 * GRANULE, 0, NULL, 0));
    for (size_t i = 0; i < 2; i++) {
        char *address = (char *)start + 2 * i * GRANULE;
        CHECK(aclrtMapMem(address, GRANULE, 0, memory, 0));
        CHECK(aclrtMemsetAsync(address, 64, 1, 64, new_stream("filler")));
    }
    CHECK(aclrtSynchronizeDevice());
}

/* The child knows only the parent's first piece of memory, and must not disturb the later ones. */
static void forks(void) {
    int go[2];
    void *address = NULL;
    CHECK(pipe(go));
    new_physical();
    if (fork() == 0) {
        EXPECT(read(go[0], &address, 1), 1);
        start();
        new_physical();
        return;
    }
    new_physical();
    CHECK(aclrtReserveMemAddress(&address, GRANULE, 0, NULL, 0));
    CHECK(aclrtMapMem(address, GRANULE, 0, new_physical(), 0));
    CHECK(write_pair(address));
    EXPECT(write(go[1], "", 1), 1);
    wait(NULL);
    EXPECT(read_number(address), 7);
}

static void write_word(void *address) {
    CHECK(aclrtValueWrite(address, 1, 0, NULL));
    CHECK(aclrtSynchronizeStream(NULL));
}

static void gives_up_written_words(void) {
    void *host = mmap(NULL, GRANULE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    void *address = NULL;
    CHECK(aclrtReserveMemAddress(&address, GRANULE, 0, NULL, 0));
    CHECK(aclrtMapMem(address, GRANULE, 0, new_physical(), 0));
    CHECK(aclrtHostRegisterV2(host, GRANULE, ACL_HOST_REG_MAPPED));
    write_word(host);
    write_word(address);
    CHECK(aclrtHostUnregister(host));
    CHECK(munmap(host, GRANULE));
    CHECK(aclrtUnmapMem(address));
    CHECK(aclrtReleaseMemAddress(address));
    write_word(new_buffer("word", sizeof(uint64_t)));
}

static void conditional_copy(void) {
    int *number = new_buffer("number", sizeof(int));
    int pageable = 0;
    LAUNCH_ADD(NULL, number, 5, MS);
    CHECK(aclrtMemcpyAsyncWithCondition(&pageable, sizeof pageable, number, sizeof pageable,
                                        ACL_MEMCPY_DEVICE_TO_HOST, NULL));
    EXPECT(pageable, 5);
    CHECK(aclrtSetSysParamOpt(ACL_OPT_ENABLE_KERNEL_EARLY_START, 1));
}

/* ACLLite fetches a model's outputs like this. */
static void mislabelled_copy(void) {
    int number = 0;
    CHECK(aclrtMemcpy(&number, sizeof number, new_buffer("number", sizeof number), sizeof number,
                      ACL_MEMCPY_HOST_TO_HOST));
}

static void log_lines(void) {
    ACL_APP_LOG(ACL_INFO, "step %d", 1);
    ACL_APP_LOG(ACL_ERROR, "failed");
}

static void tensors(void) {
    static const char MODEL[] =
        "aclsim: 1\nduration: 1ms\nweights: 3MiB\ninputs: {image: {shape: [1, 3, 200, 300], "
        "aipp: {mode: static, format: YUV420SP_U8, src: {w: 304, h: 208}, crop: {x: 0, y: 0, w: "
        "300, h: 200}}}}\n";
    aclTensorDesc *tensor = aclCreateTensorDesc(ACL_FLOAT16, 2, (int64_t[]){3, 5}, ACL_FORMAT_ND);
    aclSetTensorDescName(tensor, "scores");
    EXPECT(aclGetTensorDescType(tensor), ACL_FLOAT16);
    EXPECT(aclGetTensorDescFormat(tensor), ACL_FORMAT_ND);
    EXPECT((long long)aclGetTensorDescElementCount(tensor), 15);
    EXPECT((long long)aclGetTensorDescSize(tensor), 30);
    EXPECT(aclGetTensorDescDim(tensor, 1), 5);
    EXPECT(aclGetTensorDescDim(tensor, 2), -1);
    EXPECT(strcmp(aclGetTensorDescName(tensor), "scores"), 0);
    size_t work = 0;
    size_t weights = 0;
    uint32_t id = 0;
    aclmdlIODims dims;
    aclmdlDesc *model = aclmdlCreateDesc();
    CHECK(aclmdlQuerySizeFromMem(MODEL, strlen(MODEL), &work, &weights));
    CHECK(aclmdlLoadFromMem(MODEL, strlen(MODEL), &id));
    CHECK(aclmdlGetDesc(model, id));
    CHECK(aclmdlGetInputDims(model, 0, &dims));
    printf("%zu %d,%d,%d,%d\n", weights, (int)dims.dims[0], (int)dims.dims[1], (int)dims.dims[2],
           (int)dims.dims[3]);
    aclDestroyTensorDesc(tensor);
    CHECK(aclmdlDestroyDesc(model));
}

/* Prints the machine's id of each device that can be set. */
static int list_devices(void) {
    uint32_t count = 0;
    printf("%d:", aclrtGetDeviceCount(&count));
    for (int32_t device = 0; aclrtSetDevice(device) == ACL_SUCCESS; device++, count--) {
        int32_t id = -1;
        CHECK(aclrtGetPhyDevIdByUserDevId(device, &id));
        printf(" %d", id);
        CHECK(aclrtGetUserDevIdByLogicDevId(id, &id));
        EXPECT(id, device);
    }
    return (int)count;
}

int main(int count, char **words) {
    return count < 2 ? list_devices()
                     : run_mode((const Mode[]){MODE(virtual_memory),
                                               MODE(two_mappings),
                                               MODE(forks),
                                               MODE(gives_up_written_words),
                                               MODE(conditional_copy),
                                               MODE(mislabelled_copy),
                                               MODE(log_lines),
                                               MODE(tensors),
                                               {0}},
                                words[1]);
}

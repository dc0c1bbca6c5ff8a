/* Mistakes with memory, each on a line with a comment that names it, and then correct programs that
 * come close to them. */
#include "tests/live/programs/modes.h"
#include "tools/virtual/examples/model.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIZE = 1 << 16 };

static aclrtStream stream;
static char *device, *pinned;
static volatile char seen;

static void prepare(void) {
    stream = new_stream("stream");
    CHECK(aclrtMalloc((void **)&device, SIZE, ACL_MEM_MALLOC_HUGE_FIRST)); /* device allocation */
    CHECK(aclrtMallocHost((void **)&pinned, SIZE));
}

#define UPLOAD(offset, size)                                                                       \
    CHECK(aclrtMemcpyAsync(device + (offset), size, pinned + (offset), size,                       \
                           ACL_MEMCPY_HOST_TO_DEVICE, stream))
#define DOWNLOAD(offset, size)                                                                     \
    CHECK(aclrtMemcpyAsync(pinned + (offset), size, device + (offset), size,                       \
                           ACL_MEMCPY_DEVICE_TO_HOST, stream))

static Model model_with_input(void *address) {
    Model model = load_model(getenv("MODELS"), "batch.yaml");
    aclDataBuffer *input = aclmdlGetDatasetBuffer(model.inputs, 0);
    CHECK(aclUpdateDataBuffer(input, address ? address : aclGetDataBufferAddr(input),
                              aclGetDataBufferSizeV2(input)));
    return model;
}

static void run_refused(Model model) {
    EXPECT(aclmdlExecute(model.id, model.inputs, model.outputs), 107000); /* refused model */
}

static void freed_input(void) {
    Model model = model_with_input(NULL);
    CHECK(aclrtFree(aclGetDataBufferAddr(aclmdlGetDatasetBuffer(model.inputs, 0))));
    run_refused(model);
}

static void pageable_input(void) {
    static char input[1];
    run_refused(model_with_input(input));
}

static void short_input(void) {
    prepare();
    run_refused(model_with_input(device));
}

static void pinned_input(void) {
    CHECK(aclrtMallocHost((void **)&pinned, 64 << 20));
    Model model = model_with_input(pinned);
    CHECK(aclmdlExecute(model.id, model.inputs, model.outputs)); /* pinned input */
}

static void swapped_kind(void) {
    prepare();
    CHECK(aclrtMemcpy(device, 4, pinned, 4, ACL_MEMCPY_DEVICE_TO_HOST)); /* swapped kind */
}

static void freed_target(void) {
    prepare();
    CHECK(aclrtFree(device));
    EXPECT(aclrtMemcpy(device, 4, pinned, 4, ACL_MEMCPY_HOST_TO_DEVICE), 107000); /* freed target */
}

static void reads_device(void) {
    prepare();
    seen = device[5]; /* reads device */
}

static void fills_device(void) {
    prepare();
    memset(device, 1, SIZE - seen); /* fills device */
}

static void reads_file_into_device(void) {
    prepare();
    int file = open("/dev/zero", O_RDONLY | O_CLOEXEC);
    EXPECT(read(file, device, SIZE), SIZE); /* reads a file */
}

static void touch_device(void *unused) {
    (void)unused;
    seen = device[5]; /* in a callback */
}

static void reads_device_in_callback(void) {
    prepare();
    CHECK(aclrtLaunchHostFunc(stream, touch_device, NULL));
    CHECK(aclrtSynchronizeStream(stream));
}

static void sleeps_for_a_copy(void) {
    prepare();
    DOWNLOAD(0, 8); /* the download */
    usleep(1000);
    seen = pinned[7]; /* reads too early */
    CHECK(aclrtSynchronizeStream(stream));
}

static void reuses_source(void) {
    prepare();
    UPLOAD(0, 8);
    DOWNLOAD(8, 8);
    seen = pinned[1];
    pinned[2] = 1; /* reuses the source */
    CHECK(aclrtSynchronizeStream(stream));
}

static void read_result(void *unused) {
    (void)unused;
    seen = pinned[0];
}

static void comes_close(void) {
    prepare();
    aclrtEvent event = new_event("copied");
    int file = open("/dev/zero", O_RDWR | O_CLOEXEC);
    UPLOAD(0, 100);
    seen = pinned[99];
    EXPECT(write(file, pinned, 100), 100);
    EXPECT(read(file, pinned + 100, SIZE - 100), SIZE - 100);
    pinned[100] = 42;
    UPLOAD(100, 100);
    CHECK(aclrtRecordEvent(event, stream));
    DOWNLOAD(200, 100);
    CHECK(aclrtSynchronizeEvent(event));
    pinned[100] = 0;
    pinned[300] = 1;
    for (int i = 0; i < 2; i++) {
        DOWNLOAD(0, 200);
        CHECK(aclrtLaunchHostFunc(stream, read_result, NULL));
    }
    CHECK(aclrtSynchronizeStream(stream));
    EXPECT(pinned[100], 42);
    CHECK(aclrtFreeHost(pinned));
    CHECK(aclrtFree(device));
}

/* Writes to the byte before the log, as a loop that ran past a neighbouring buffer would, and reads
 * the last byte of every part of the log that claims to be readable, as valgrind does at exit. */
static void strays_to_the_log(void) {
    FILE *maps = fopen("/proc/self/maps", "re");
    char line[4096];
    char *log = NULL;
    while (fgets(line, sizeof line, maps)) {
        char *start = NULL;
        char *end = NULL;
        char can_read = 0;
        if (strstr(line, "/calls") &&
            sscanf(line, "%p-%p %c", (void **)&start, (void **)&end, &can_read) == 3 &&
            can_read == 'r') {
            seen = end[-1];
            log = log ? log : start;
        }
    }
    if (log) {
        (void)mmap(log - getpagesize(), (size_t)getpagesize(), PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
        (void)signal(SIGSEGV, SIG_DFL);
        *(volatile char *)(log - 1) = 1;
    }
}

static void crashes(void) {
    prepare();
    raise(SIGSEGV);
}

int main(int count, char **words) {
    (void)count;
    return run_mode((const Mode[]){MODE(freed_input),
                                   MODE(pageable_input),
                                   MODE(short_input),
                                   MODE(pinned_input),
                                   MODE(swapped_kind),
                                   MODE(freed_target),
                                   MODE(reads_device),
                                   MODE(fills_device),
                                   MODE(reads_file_into_device),
                                   MODE(reads_device_in_callback),
                                   MODE(sleeps_for_a_copy),
                                   MODE(reuses_source),
                                   MODE(comes_close),
                                   MODE(strays_to_the_log),
                                   MODE(crashes),
                                   {0}},
                    words[1]);
}

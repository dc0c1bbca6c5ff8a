/* The library's answers, right and wrong calls alike. It prints a line for each wrong answer. */
#include "tests/live/programs/modes.h"
#include "tools/virtual/examples/model.h"

#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NULL_ARGUMENT = ACL_ERROR_INVALID_PARAM, BAD_HANDLE = ACL_ERROR_RT_INVALID_HANDLE };

_Static_assert(sizeof(aclmdlIODims) == 1160 && sizeof(aclmdlBatch) == 1032 &&
                   sizeof(aclmdlHW) == 2056 && sizeof(aclrtErrorInfo) == 2576 &&
                   sizeof(aclrtLaunchKernelAttr) == 20 && sizeof(aclrtBinaryLoadOption) == 20 &&
                   sizeof(aclrtCntNotifyWaitInfo) == 16 && sizeof(aclrtPhysicalMemProp) == 32,
               "the vendor's layouts");

static void *without_context(void *unused) {
    aclrtStream stream = NULL;
    int32_t device = 0;
    EXPECT(aclrtCreateStream(&stream), ACL_ERROR_RT_CONTEXT_NULL);
    EXPECT(aclrtGetDevice(&device), ACL_ERROR_RT_CONTEXT_NULL);
    return unused;
}

static void handles(void) {
    aclrtStream stream = new_stream("live");
    aclrtStream stale_stream = new_stream("stale");
    aclrtEvent event = new_event("live");
    aclrtEvent stale_event = new_event("stale");
    aclrtContext context = NULL;
    int32_t id = 0;
    CHECK(aclrtDestroyStream(stale_stream));
    CHECK(aclrtDestroyEvent(stale_event));
    EXPECT(aclrtCreateStream(NULL), NULL_ARGUMENT);
    EXPECT(aclrtDestroyStream(NULL), NULL_ARGUMENT);
    EXPECT(aclrtRecordEvent(NULL, stream), NULL_ARGUMENT);
    EXPECT(aclrtQueryEventStatus(event, NULL), NULL_ARGUMENT);
    EXPECT(aclrtSetCurrentContext(NULL), NULL_ARGUMENT);
    EXPECT(aclrtSynchronizeStream(stale_stream), BAD_HANDLE);
    EXPECT(aclrtDestroyStream(stale_stream), BAD_HANDLE);
    EXPECT(aclrtStreamGetId(stale_stream, &id), BAD_HANDLE);
    EXPECT(aclrtRecordEvent(stale_event, stream), BAD_HANDLE);
    EXPECT(aclrtRecordEvent(stream, event), BAD_HANDLE);
    EXPECT(aclrtSynchronizeEvent(stream), BAD_HANDLE);
    EXPECT(aclrtRecordNotify(event, stream), BAD_HANDLE);
    EXPECT(aclmdlRIExecuteAsync(event, stream), BAD_HANDLE);
    EXPECT(aclrtSynchronizeStream(&id), BAD_HANDLE);
    EXPECT(aclrtSynchronizeStreamWithTimeout(stream, 0), ACL_ERROR_RT_PARAM_INVALID);
    EXPECT(aclrtSetDevice(-1), ACL_ERROR_RT_INVALID_DEVICEID);
    EXPECT(aclmdlUnload(7), ACL_ERROR_GE_EXEC_MODEL_ID_INVALID);
    EXPECT(aclmdlLoadFromFile("/no/such.om", (uint32_t *)&id),
           ACL_ERROR_GE_EXEC_MODEL_PATH_INVALID);
    CHECK(aclrtGetCurrentContext(&context));
    EXPECT(aclrtDestroyContext(context), ACL_ERROR_RT_CONTEXT_NULL);
    CHECK(aclrtCreateContext(&context, 0));
    EXPECT(aclrtRecordEvent(event, stream), ACL_ERROR_RT_STREAM_CONTEXT);
    EXPECT(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), ACL_ERROR_RT_STREAM_CONTEXT);
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), ACL_ERROR_RT_STREAM_CONTEXT);
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 0);
    EXPECT(aclGetRecentErrMsg() != NULL, true);
    EXPECT(aclGetRecentErrMsg() != NULL, false);
    pthread_t thread = 0;
    CHECK(pthread_create(&thread, NULL, without_context, NULL));
    CHECK(pthread_join(thread, NULL));
}

static void wrong_memory(void) {
    int *number = new_buffer("number", sizeof(int));
    int local[64] = {0};
    void *huge = NULL;
    EXPECT(aclrtMalloc(&huge, 0, ACL_MEM_MALLOC_HUGE_FIRST), NULL_ARGUMENT);
    EXPECT(aclrtMalloc(&huge, 1ULL << 40, ACL_MEM_MALLOC_HUGE_FIRST),
           ACL_ERROR_RT_MEMORY_ALLOCATION);
    EXPECT(aclrtMemcpy(NULL, 0, NULL, 0, ACL_MEMCPY_HOST_TO_DEVICE), 0);
    EXPECT(aclrtMemcpy(number, 4, NULL, 4, ACL_MEMCPY_HOST_TO_DEVICE), NULL_ARGUMENT);
    EXPECT(aclrtMemcpy(number, 4, local, 8, ACL_MEMCPY_HOST_TO_DEVICE), ACL_ERROR_RT_PARAM_INVALID);
    EXPECT(aclrtMemcpy(number, 256, local, 256, ACL_MEMCPY_HOST_TO_DEVICE),
           ACL_ERROR_RT_PARAM_INVALID);
    EXPECT(aclrtFree(NULL), NULL_ARGUMENT);
    EXPECT(aclrtFreeHost(number), ACL_ERROR_RT_PARAM_INVALID);
    CHECK(LAUNCH_ADD(NULL, number, 1, MS));
    CHECK(aclrtFree(number));
    EXPECT(aclrtFree(number), ACL_ERROR_RT_PARAM_INVALID);
    EXPECT(aclrtMemcpy(local, 4, number, 4, ACL_MEMCPY_DEVICE_TO_HOST), ACL_ERROR_RT_PARAM_INVALID);
    CHECK(aclrtSynchronizeDevice());
}

static void memory(void) {
    aclrtStream first = new_stream("first");
    aclrtStream second = new_stream("second");
    int *number = new_buffer("number", sizeof(int));
    int *word = new_buffer("word", sizeof(uint64_t));
    int pageable = 0;
    CHECK(aclrtMemsetAsync(number, 4, 1, 1, first));
    CHECK(LAUNCH_ADD(first, number, 1, MS));
    CHECK(aclrtMemcpyAsync(&pageable, 4, number, 4, ACL_MEMCPY_DEVICE_TO_HOST, first));
    EXPECT(pageable, 2);

    CHECK(aclrtValueWait(word, 7, ACL_STREAM_WAIT_VALUE_EQ, second));
    CHECK(aclrtValueWrite(word, 7, 0, first));
    CHECK(aclrtSynchronizeDevice());
    EXPECT(read_number(word), 7);
    uint64_t start_ns = aclsimNowNs();
    CHECK(aclrtValueWait(word, 9, ACL_STREAM_WAIT_VALUE_GEQ, second));
    CHECK(LAUNCH_ADD(first, word, 2, 5 * MS));
    CHECK(aclrtSynchronizeStream(second));
    EXPECT((aclsimNowNs() - start_ns) / MS, 5);

    void *large = NULL;
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    CHECK(aclrtMalloc(&large, 8ULL << 30, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtGetMemInfo(ACL_HBM_MEM, &free_bytes, &total_bytes));
    EXPECT((total_bytes - free_bytes) >> 30, 8);
    EXPECT((uintptr_t)number % 64, 0);
    CHECK(aclrtFree(large));
}

static void scale_stand_in(void *args, size_t size) {
    const struct {
        int *number;
        const int *factor;
    } *arguments = args;
    EXPECT(size >= sizeof *arguments, true);
    *arguments->number = (*arguments->number + 1) * *arguments->factor;
}

static void kernels(void) {
    int *number = new_buffer("number", sizeof(int));
    aclrtBinHandle binary = NULL;
    aclrtFuncHandle function = NULL;
    aclrtArgsHandle args = NULL;
    aclrtParamHandle parameter = NULL;
    int *factor = NULL;
    CHECK(aclrtBinaryLoadFromFile("scale.o", NULL, &binary));
    CHECK(aclrtBinaryGetFunction(binary, "scale_custom", &function));
    CHECK(aclsimSetStandIn("scale_custom", scale_stand_in));
    CHECK(aclrtKernelArgsInit(function, &args));
    CHECK(aclrtKernelArgsAppend(args, &number, sizeof number, &parameter));
    CHECK(aclrtKernelArgsAppendPlaceHolder(args, &parameter));
    CHECK(aclrtKernelArgsGetPlaceHolderBuffer(args, parameter, sizeof *factor, (void **)&factor));
    *factor = 6;
    CHECK(aclrtKernelArgsFinalize(args));
    CHECK(aclrtLaunchKernelWithConfig(function, 1, NULL, NULL, args, NULL));
    *factor = 0;
    CHECK(aclsimNextOperator("MatMul", "1024,1024;1024,1024", "1024,1024", "fp16"));
    CHECK(aclsimLaunch("product", NULL, 0, NULL));
    CHECK(aclrtSynchronizeStream(NULL));
    EXPECT(read_number(number), 6);
    CHECK(aclrtBinaryUnLoad(binary));
}

static int *first_output(Model model) {
    return aclGetDataBufferAddr(aclmdlGetDatasetBuffer(model.outputs, 0));
}

static void answer_stand_in(void *args, size_t size) {
    int **buffers = args;
    *buffers[size / sizeof *buffers - 1] = 42;
}

static void models(void) {
    Model model = load_model(getenv("MODELS"), "batch.yaml");
    size_t gear_input = input_named(model, ACL_DYNAMIC_TENSOR_NAME);
    aclmdlAIPP *aipp = aclmdlCreateAIPP(1);
    EXPECT(aclmdlSetDynamicBatchSize(model.id, model.inputs, gear_input, 3), 145013);
    EXPECT(aclmdlSetDynamicBatchSize(model.id, model.inputs, 9, 4), NULL_ARGUMENT);
    EXPECT(aclmdlSetDynamicBatchSize(model.id, NULL, gear_input, 4), NULL_ARGUMENT);
    EXPECT(aclmdlSetInputDynamicDims(model.id, model.inputs, gear_input, NULL), NULL_ARGUMENT);
    EXPECT(aclmdlSetAIPPSrcImageSize(aipp, 1, 5000), NULL_ARGUMENT);
    EXPECT(aclmdlSetAIPPByInputIndex(model.id, model.inputs, 0, aipp), ACL_ERROR_FAILURE);
    EXPECT(aclmdlExecute(model.id, model.outputs, model.outputs), ACL_ERROR_GE_PARAM_INVALID);
    CHECK(aclmdlDestroyAIPP(aipp));
    EXPECT(aclmdlDestroyAIPP(aipp), NULL_ARGUMENT);

    CHECK(aclrtMemset(first_output(model), 4, 0xff, 4));
    CHECK(aclmdlExecute(model.id, model.inputs, model.outputs));
    EXPECT(read_number(first_output(model)), 0);
    CHECK(aclsimSetStandIn("batch", answer_stand_in));
    CHECK(aclrtFree(first_output(model)));
    CHECK(aclUpdateDataBuffer(aclmdlGetDatasetBuffer(model.outputs, 0), NULL, 0));
    CHECK(aclmdlExecute(model.id, model.inputs, model.outputs));
    EXPECT(read_number(first_output(model)), 42);
    EXPECT(aclmdlExecuteAsync(model.id, model.inputs, model.outputs, NULL), ACL_ERROR_GE_FAILURE);
    unload_model(model);
    EXPECT(aclmdlUnload(model.id), ACL_ERROR_GE_EXEC_MODEL_ID_INVALID);
}

static void any_model(void) {
    Model model = load_model("", getenv("MODEL"));
    execute(model);
    unload_model(model);
}

static void halves(void) {
    for (unsigned bits = 0; bits <= UINT16_MAX; bits++) {
        float value = aclFloat16ToFloat((aclFloat16)bits);
        bool is_nan = (bits & 0x7fff) > 0x7c00;
        EXPECT(aclFloatToFloat16(value) & (is_nan ? 0x7e00 : 0xffff), is_nan ? 0x7e00 : bits);
    }
    EXPECT(aclFloatToFloat16(1.625F), 0x3e80);
    EXPECT(aclFloatToFloat16(2049), 0x6800);
    EXPECT(aclFloatToFloat16(1e6F), 0x7c00);
}

static void unmodelled(void) {
    EXPECT(aclrtIpcMemClose("key"), ACL_ERROR_API_NOT_SUPPORT);
    EXPECT(aclrtIpcMemClose("key"), ACL_ERROR_API_NOT_SUPPORT);
}

static void syncing_stand_in(void *args, size_t size) {
    (void)args, (void)size;
    aclrtSynchronizeDevice();
}

static void reenters(void) {
    CHECK(aclsimNextStandIn(syncing_stand_in));
    CHECK(aclsimLaunch("kernel", NULL, 0, NULL));
    CHECK(aclrtSynchronizeDevice());
}

static void fails(void) {
    CHECK(aclsimLaunch("before_exit", NULL, 0, NULL));
    exit(7);
}

static void dies(void) {
    CHECK(aclsimLaunch("before_kill", NULL, 0, NULL));
    raise(SIGKILL);
}

static void forks(void) {
    pid_t child = fork();
    if (child == 0) {
        start();
    }
    CHECK(aclsimLaunch(child ? "in_parent" : "in_child", NULL, 0, NULL));
    CHECK(aclrtSynchronizeStream(NULL));
    if (child) {
        waitpid(child, NULL, 0);
    }
}

int main(int count, char **words) {
    (void)count;
    return run_mode((const Mode[]){MODE(handles),
                                   MODE(wrong_memory),
                                   MODE(memory),
                                   MODE(kernels),
                                   MODE(models),
                                   MODE(any_model),
                                   MODE(halves),
                                   MODE(unmodelled),
                                   MODE(reenters),
                                   MODE(fails),
                                   MODE(dies),
                                   MODE(forks),
                                   {0}},
                    words[1]);
}

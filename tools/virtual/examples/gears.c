/* Dynamic batch, image size and dims. The argument is the folder with the models. */
#include "model.h"

static void run_batches(const char *folder) {
    Model model = load_model(folder, "batch.yaml");
    size_t gear_input = input_named(model, ACL_DYNAMIC_TENSOR_NAME);
    aclmdlBatch batches;
    CHECK(aclmdlGetDynamicBatch(model.desc, &batches));
    for (size_t i = 0; i < batches.batchCount; i++) {
        aclmdlIODims output;
        CHECK(aclmdlSetDynamicBatchSize(model.id, model.inputs, gear_input, batches.batch[i]));
        CHECK(aclmdlGetCurOutputDims(model.desc, 0, &output));
        printf("batch %d: %d ms, %d rows out\n", (int)batches.batch[i], execute(model),
               (int)output.dims[0]);
    }
    unload_model(model);
}

static void run_image_sizes(const char *folder) {
    Model model = load_model(folder, "image_size.yaml");
    size_t gear_input = input_named(model, ACL_DYNAMIC_TENSOR_NAME);
    aclmdlHW sizes;
    CHECK(aclmdlGetDynamicHW(model.desc, (size_t)-1, &sizes));
    for (size_t i = 0; i < sizes.hwCount; i++) {
        const uint64_t *size = sizes.hw[i];
        CHECK(aclmdlSetDynamicHWSize(model.id, model.inputs, gear_input, size[0], size[1]));
        printf("image %dx%d: %d ms\n", (int)size[0], (int)size[1], execute(model));
    }
    unload_model(model);
}

static void run_dims(const char *folder) {
    Model model = load_model(folder, "dims.yaml");
    size_t gear_input = input_named(model, ACL_DYNAMIC_TENSOR_NAME);
    size_t count = 0;
    aclmdlIODims gears[2];
    CHECK(aclmdlGetInputDynamicGearCount(model.desc, (size_t)-1, &count));
    CHECK(aclmdlGetInputDynamicDims(model.desc, (size_t)-1, gears, 2));
    for (size_t i = 0; i < count; i++) {
        CHECK(aclmdlSetInputDynamicDims(model.id, model.inputs, gear_input, &gears[i]));
        printf("%d tokens: %d ms\n", (int)gears[i].dims[1], execute(model));
    }
    unload_model(model);
}

int main(int count, char **words) {
    const char *folder = count > 1 ? words[1] : "models";
    start();
    run_batches(folder);
    run_image_sizes(folder);
    run_dims(folder);
    return finish();
}

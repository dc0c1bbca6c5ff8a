/* What the examples with models share: a model with a buffer for each input and output. */
#pragma once

#include "example.h"

typedef struct {
    uint32_t id;
    aclmdlDesc *desc;
    aclmdlDataset *inputs, *outputs;
} Model;

static inline aclmdlDataset *new_dataset(aclmdlDesc *desc, size_t count,
                                         size_t (*size_of)(aclmdlDesc *, size_t)) {
    aclmdlDataset *dataset = aclmdlCreateDataset();
    for (size_t i = 0; i < count; i++) {
        void *data = NULL;
        CHECK(aclrtMalloc(&data, size_of(desc, i), ACL_MEM_MALLOC_HUGE_FIRST));
        CHECK(aclmdlAddDatasetBuffer(dataset, aclCreateDataBuffer(data, size_of(desc, i))));
    }
    return dataset;
}

static inline void destroy_dataset(aclmdlDataset *dataset) {
    for (size_t i = 0; i < aclmdlGetDatasetNumBuffers(dataset); i++) {
        CHECK(aclrtFree(aclGetDataBufferAddr(aclmdlGetDatasetBuffer(dataset, i))));
        CHECK(aclDestroyDataBuffer(aclmdlGetDatasetBuffer(dataset, i)));
    }
    CHECK(aclmdlDestroyDataset(dataset));
}

/* On a card the file would be an .om, which works here too. */
static inline Model load_model(const char *folder, const char *file) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder, file);
    Model model = {0, aclmdlCreateDesc(), NULL, NULL};
    CHECK(aclmdlLoadFromFile(path, &model.id));
    CHECK(aclmdlGetDesc(model.desc, model.id));
    model.inputs =
        new_dataset(model.desc, aclmdlGetNumInputs(model.desc), aclmdlGetInputSizeByIndex);
    model.outputs =
        new_dataset(model.desc, aclmdlGetNumOutputs(model.desc), aclmdlGetOutputSizeByIndex);
    return model;
}

static inline void unload_model(Model model) {
    destroy_dataset(model.inputs);
    destroy_dataset(model.outputs);
    CHECK(aclmdlDestroyDesc(model.desc));
    CHECK(aclmdlUnload(model.id));
}

static inline size_t input_named(Model model, const char *name) {
    size_t index = 0;
    CHECK(aclmdlGetInputIndexByName(model.desc, name, &index));
    return index;
}

/* Returns whole milliseconds. */
static inline int execute(Model model) {
    uint64_t start_ns = aclsimNowNs();
    CHECK(aclmdlExecuteAsync(model.id, model.inputs, model.outputs, NULL));
    CHECK(aclrtSynchronizeStream(NULL));
    return (int)((aclsimNowNs() - start_ns) / MS);
}

/* Dynamic AIPP on one input, and on two. The argument is the folder with the models. */
#include "model.h"

static aclmdlAIPP *new_centre_crop(int size) {
    aclmdlAIPP *aipp = aclmdlCreateAIPP(1);
    CHECK(aclmdlSetAIPPInputFormat(aipp, ACL_YUV420SP_U8));
    CHECK(aclmdlSetAIPPSrcImageSize(aipp, size + 32, size + 32));
    CHECK(aclmdlSetAIPPCropParams(aipp, 1, 16, 16, size, size, 0));
    CHECK(aclmdlSetAIPPDtcPixelMean(aipp, 123, 116, 103, 0, 0));
    return aipp;
}

static void run_one_input(const char *folder) {
    Model model = load_model(folder, "one_image.yaml");
    aclmdlAIPP *aipp = new_centre_crop(224);
    CHECK(aclmdlSetInputAIPP(model.id, model.inputs, input_named(model, ACL_DYNAMIC_AIPP_NAME),
                             aipp));
    CHECK(aclmdlDestroyAIPP(aipp));
    printf("one image: %d ms\n", execute(model));
    unload_model(model);
}

static void run_two_inputs(const char *folder) {
    Model model = load_model(folder, "two_images.yaml");
    for (size_t i = 0; i < aclmdlGetNumInputs(model.desc); i++) {
        aclmdlInputAippType type = ACL_DATA_WITHOUT_AIPP;
        size_t parameters = 0;
        CHECK(aclmdlGetAippType(model.id, i, &type, &parameters));
        if (type == ACL_DATA_WITH_DYNAMIC_AIPP) {
            aclmdlAIPP *aipp = new_centre_crop(i == 0 ? 224 : 112);
            CHECK(aclmdlSetAIPPByInputIndex(model.id, model.inputs, i, aipp));
            CHECK(aclmdlDestroyAIPP(aipp));
            printf("%s takes its parameters from input %zu\n",
                   aclmdlGetInputNameByIndex(model.desc, i), parameters);
        }
    }
    printf("two images: %d ms\n", execute(model));
    unload_model(model);
}

int main(int count, char **words) {
    const char *folder = count > 1 ? words[1] : "models";
    start();
    run_one_input(folder);
    run_two_inputs(folder);
    return finish();
}

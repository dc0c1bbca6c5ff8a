/* Any bytes as an AIPP configuration for ATC. */
#include "model/network/aipp_config.h"
#include "model/network/atc.h"
#include "tests/fuzz/target.h"

static void apply_to_model(const AippConfig *config) {
    static const char *const words[] = {"atc", "--input_shape=x:1,3,8,8;y:4", NULL};
    Network network = {0};
    Error error;
    if (!atc_read(&network, words, &error)) {
        abort();
    }
    (void)aipp_config_apply(config, "fuzz", &network, &error);
    network_free(&network);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Text text = {0};
    AippConfig config = {0};
    text_add_bytes(&text, (const char *)bytes, length);
    if (aipp_config_parse(&config, "fuzz", text_string(&text), &(Error){0})) {
        Aipp one = {&config.items[0].image, 1, 1};
        Refusal refusal;
        (void)(aipp_check_ranges(&one, &refusal) && aipp_check_stages(&one, 1080, &refusal));
        apply_to_model(&config);
    }
    vec_free(&config);
    text_free(&text);
    return 0;
}

#include "tests/support/support.h"

Test(atc, writes_inputs_gears_and_aipp_as_a_model_that_loads) {
    const char *config =
        scratch_write("aipp.cfg", "aipp_op { aipp_mode: dynamic\n max_src_image_size: 1000000 }\n");
    Process yaml =
        ACLSIM("inspect", "--", "/opt/bin/atc", "--model=m.onnx", "--output", "out/net",
               "--input_shape=image:0:-1,3,224,224; info:-1,4", "--input_fp16_nodes=info",
               "--dynamic_batch_size=1,4,8", kept_printf("--insert_op_conf=%s", config));
    expect_status(yaml, 0);
    expect_contains(yaml.out, "  net:\n");
    expect_contains(yaml.out,
                    "\"image:0\": {shape: [-1, 3, 224, 224], dtype: fp32, aipp: {mode: dynamic");
    expect_contains(yaml.out, "info: {shape: [-1, 4], dtype: fp16}");
    expect_contains(yaml.out, "batch: [1, 4, 8]");
    expect_status(ACLSIM("capacity", scratch_write("net.yaml", yaml.out), "--durations",
                         "1ms,2ms,3ms", "--requests", "9"),
                  0);
}

Test(atc, takes_one_quoted_line) {
    expect_contains(
        ACLSIM("inspect", "atc --input_shape=\"a:1,-1;b:1,-1\" \\\n --dynamic_dims='16,16;64,64'")
            .out,
        "dims: [[16, 16], [64, 64]]");
    expect_contains(ACLSIM("inspect", "atc --input_shape='x:1,-1,-1,3' --input_format=NHWC "
                                      "--dynamic_image_size='32,32;64,48;'")
                        .out,
                    "image_size: [[32, 32], [64, 48]]");
    expect_contains(ACLSIM("inspect", "atc --input_shape_range='x:[1~16,3]'").out,
                    "shape: [1~16, 3]");
}

Test(atc, names_what_is_wrong_and_runs_nothing) {
    expect_contains(ACLSIM("inspect", "atc --model=m.onnx").err, "has no --input_shape");
    expect_contains(ACLSIM("inspect", "atc --input_shape=x:1,N").err,
                    "--input_shape: 'N' is not a size");
    expect_contains(
        ACLSIM("inspect", "atc --input_shape=x:-1,3 --dynamic_batch_size=1,2 --dynamic_dims='1;2'")
            .err,
        "does not take --dynamic_dims together");
    expect_contains(ACLSIM("inspect", "atc --input_shape=x:$(echo 1)").err, "has a variable");
}

Test(atc, takes_a_command_pasted_with_other_line_ends) {
    expect_contains(
        ACLSIM("inspect", "\r\n atc --input_shape=x:-1,3 \\\r\n --dynamic_batch_size=1,8\r\n \r\n")
            .out,
        "batch: [1, 8]");
    expect_contains(ACLSIM("inspect", "atc --input_shape=x:1,3\natc --input_shape=x:2,3").err,
                    "a line break with no \\ before it");
}

Test(atc, names_the_rule_that_the_command_breaks) {
    Process process = ACLSIM("inspect", "atc --input_shape=x:-1,3 --dynamic_batch_size=4");
    expect_status(process, 1);
    expect_contains(process.out, "batch: [4]");
    expect_contains(process.err, "has 1 gear, and must have 2 to 100 [model_rule]");
}

/* .om files and AIPP configurations: real ones, ones built here, and damaged ones. */
#include "model/network/aipp_config.h"
#include "model/network/network_file.h"
#include "model/network/rules.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"

#include <glob.h>
#include <string.h>

/* The builders of protobuf take over the texts that they are given. */

static void add_varint(Text *text, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        text_add_char(text, (char)(value | 0x80));
    }
    text_add_char(text, (char)value);
}

static Text join(Text *parts, size_t count) {
    Text all = {0};
    for (size_t i = 0; i < count; i++) {
        text_add_bytes(&all, text_string(&parts[i]), parts[i].length);
        text_free(&parts[i]);
    }
    return all;
}

#define JOIN(...) join((Text[]){__VA_ARGS__}, sizeof((Text[]){__VA_ARGS__}) / sizeof(Text))

static Text wrap(int field, Text inner) {
    Text head = {0};
    add_varint(&head, (uint64_t)field << 3 | 2);
    add_varint(&head, inner.length);
    return JOIN(head, inner);
}

static Text number(int field, int64_t value) {
    Text text = {0};
    add_varint(&text, (uint64_t)field << 3);
    add_varint(&text, (uint64_t)value);
    return text;
}

static Text string(int field, const char *value) {
    Text text = {0};
    text_add(&text, value);
    return wrap(field, text);
}

static Text packed(int field, const char *values) {
    Text text = {0};
    for (char *end = NULL; *values; values = end) {
        add_varint(&text, (uint64_t)strtoll(values, &end, 10));
    }
    return wrap(field, text);
}

static Text entry(int map, const char *key, Text value) {
    return wrap(map, JOIN(string(1, key), wrap(2, value)));
}

static Text attribute(const char *key, Text value) { return entry(10, key, value); }
static Text integers(const char *values) { return wrap(1, packed(3, values)); }

static Text tensor(int field, int type, const char *layout, const char *shape, int64_t bytes) {
    return wrap(field, JOIN(number(2, type), wrap(3, packed(1, shape)), string(4, layout),
                            number(10, bytes)));
}

static Text node(const char *name, const char *type, Text rest) {
    return wrap(6, JOIN(string(1, name), string(2, type), rest));
}

static Text data(const char *name, int index, Text rest) {
    return node(name, "Data", JOIN(attribute("index", number(3, index)), rest));
}

static void put(char *at, uint64_t value, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        at[i] = (char)(value >> 8 * i);
    }
}

/* With weights first and then the description, in the newer or the older table. */
static Text om_file(Text nodes, size_t word) {
    enum { HEADER = 256, WEIGHTS = 5 };
    Text model =
        JOIN(string(1, "built"), wrap(7, nodes), entry(11, "weight_size", number(3, 4096)));
    char start[HEADER + 7 * 8 + WEIGHTS] = "IMOD";
    size_t length = HEADER + 7 * word + WEIGHTS;
    put(start + (word == 8 ? 184 : 76), length - HEADER + model.length, word);
    uint64_t table[] = {2, 1, 0, WEIGHTS, 0, WEIGHTS, model.length};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        put(start + HEADER + i * word, table[i], word);
    }
    Text file = {0};
    text_add_bytes(&file, start, length);
    return JOIN(file, model);
}

static Text two_gears(int kind, const char *first, const char *second, Text rest) {
    return JOIN(data(GEAR_INPUT_NAME, 7, tensor(33, 7, "ND", "1", 32)),
                node("case", "Case",
                     JOIN(attribute("_batch_num", number(3, 2)),
                          attribute("_pred_value_0", integers(first)),
                          attribute("_pred_value_1", integers(second)),
                          attribute("mbatch_dynamic_type", number(3, kind)), rest)));
}

static Text batch_with_dynamic_aipp(size_t word) {
    Text image =
        JOIN(tensor(33, 4, "NHWC", "1 98304", 98304),
             attribute("_mbatch_origin_input_dims", integers("-1 32 64 3")),
             attribute("_dynamic_aipp_input_dims", integers("-1 -1 -1 -1")),
             attribute("_data_related_aipp_mode", string(2, "dynamic_aipp")),
             attribute("_data_aipp_data_name_map", string(2, "params")),
             attribute("_aipp_outputs", wrap(1, JOIN(string(2, "NCHW:DT_FLOAT:x:0:4:1,3,32,64"),
                                                     string(2, "NCHW:DT_FLOAT:x:0:4:4,3,32,64")))),
             attribute("aipp", wrap(10, entry(2, "max_src_image_size", number(3, 98304)))));
    Text output = JOIN(string(24, "softmax"), packed(25, "0"), tensor(33, 1, "ND", "4 10", 192),
                       attribute("_dynamic_output_dims",
                                 wrap(1, JOIN(string(2, "0,0,1,10"), string(2, "1,0,4,10")))));
    return om_file(
        JOIN(two_gears(1, "1", "4", (Text){0}),
             node("params", "AippData",
                  JOIN(attribute("index", number(3, 1)), tensor(33, 4, "ND", "448", 448))),
             data("image", 0, image), node("out", "NetOutput", output)),
        word);
}

/* Also checks that its YAML reads back as itself. */
static const char *yaml_of(Text file) {
    Process first =
        ACLSIM("inspect", scratch_write_bytes("built.om", file.bytes, file.length), "--yaml");
    expect_status(first, 0);
    expect_text(ACLSIM("inspect", scratch_write("built.yaml", first.out), "--yaml").out, first.out);
    text_free(&file);
    return first.out;
}

Test(description, a_negative_aipp_source_takes_no_bytes) {
    const char *yaml = "inputs: {a: {shape: [1, 3, 8, 8], aipp: {mode: static, src: [-8, 8]}}}";
    Network network = {0};
    Code code = CODE_OK;
    Error error;
    cr_assert(network_parse(&network, "m", yaml, strlen(yaml), &code, &error), "%s", error.message);
    expect_equal(network_input_bytes(&network, 0), 0);
    network_free(&network);
}

Test(om, gears_and_dynamic_aipp_in_both_tables) {
    for (size_t word = 4; word <= 8; word += 4) {
        expect_contains(
            yaml_of(batch_with_dynamic_aipp(word)),
            "    inputs:\n"
            "      image: {shape: [-1, 3, 32, 64], dtype: uint8, bytes: 98304, outer_shape: [-1, "
            "-1, -1, -1], aipp: {mode: dynamic, max_src_image_size: 98304, parameter_input: "
            "params}}\n"
            "      params: {shape: [448], dtype: uint8, bytes: 448, aipp: parameters}\n"
            "      ascend_mbatch_shape_data: {shape: [1], dtype: int32, bytes: 32}\n"
            "    outputs:\n"
            "      \"softmax:0\": {shape: [4, 10], dtype: fp32, gear_shapes: [[1, 10], [4, 10]]}\n"
            "    gears: {batch: [1, 4], durations: [null, null]}\n");
    }
    Process run =
        ACLSIM("run", "--json",
               scenario_file("models: {net: {om: built.om, gears: {durations: [1ms, 3ms]}}}\n"
                             "threads: {main: [set_aipp: {model: net, format: 3, src: [64, 32]},\n"
                             "  set_batch: {model: net, batch: 1}, execute: net]}\n"));
    expect_status(run, 0);
    expect_equal(json_integer(run.out, "$.makespan_ns"), 1000000);
}

Test(om, dims_gears_follow_the_order_given_to_the_compiler) {
    Text order =
        attribute("user_designate_shape_order", wrap(1, JOIN(string(2, "b"), string(2, "a"))));
    yaml_of(om_file(JOIN(data("a", 0, tensor(33, 8, "ND", "1 -1", 0)),
                         data("b", 1, tensor(33, 8, "ND", "-1 8", 0)),
                         two_gears(3, "2 16", "4 32", order)),
                    8));
    expect_text(
        json_text(ACLSIM("inspect", scratch_path("built.om"), "--json").out, "$.gears[1].values"),
        "[4,8,1,32]");
}

Test(om, any_names_can_be_written) {
    char name[400] = "";
    memset(name, '<', sizeof name - 1);
    const char *yaml = yaml_of(om_file(
        JOIN(data(name, 0, (Text){0}), data("x", 1, (Text){0}), data("x", 2, (Text){0})), 8));
    expect_contains(yaml, "x#2");
}

Test(om, static_aipp_and_shape_ranges) {
    Text config = JOIN(entry(2, "input_format", number(3, 1)), entry(2, "csc_switch", number(5, 1)),
                       entry(2, "mean_chn_1", integers("117")));
    Text image = JOIN(tensor(33, 4, "NHWC", "1 64 64 3", 0), attribute("aipp", wrap(10, config)),
                      attribute("_mbatch_origin_input_dims", integers("1 -1 -1 3")),
                      attribute("_data_related_aipp_mode", string(2, "static_aipp")));
    const char *yaml =
        yaml_of(om_file(JOIN(data("x", 0, image), two_gears(2, "32 48", "64 64", (Text){0})), 8));
    expect_contains(yaml, "aipp: {mode: static, format: YUV420SP_U8, csc: {matrix: [298,");
    expect_contains(yaml, "mean: [0, 117, 0, 0]");
    expect_contains(yaml, "image_size: [[32, 48], [64, 64]]");
    Text ranges = wrap(14, JOIN(wrap(1, packed(1, "1 10")), wrap(1, packed(1, "3 3"))));
    Text ranged = wrap(33, JOIN(wrap(3, packed(1, "-1 3")), entry(5, "shape_range", ranges)));
    expect_contains(yaml_of(om_file(data("x", 0, ranged), 8)), "shape: [1~10, 3]");
}

Test(om, every_cut_is_refused_and_no_changed_byte_does_harm) {
    Text file = batch_with_dynamic_aipp(8);
    uint32_t refused = 0;
    for (size_t at = 0; at < file.length; at++) {
        for (int change = 0; change < 4; change++) {
            size_t length = change ? file.length : at;
            char *copy = memory_copy(file.bytes, length, 1);
            if (change) {
                copy[at] = (char)(copy[at] ^ (change == 1 ? 0x01 : change == 2 ? 0x80 : 0xff));
            }
            Network network = {0};
            Error error = {0};
            Code code = CODE_OK;
            bool read = network_parse(&network, "m.om", copy, length, &code, &error);
            cr_assert(change || !read, "cut at %zu", at);
            cr_assert(read || (code == 145006 && string_starts_with(error.message, "m.om:")));
            refused += change && !read;
            network_free(&network);
            free(copy);
        }
    }
    cr_expect(refused > 100);
    text_free(&file);
}

static void expect_refused(const char *path, const char *message) {
    Process inspect = ACLSIM("inspect", path);
    expect_status(inspect, 2);
    expect_contains(inspect.err, path);
    expect_contains(inspect.err, message);
    expect_text(inspect.out, "");
}

Test(om, says_what_is_wrong_with_a_file) {
    Text file = batch_with_dynamic_aipp(4);
    expect_refused(scratch_write_bytes("a.om", file.bytes, 100), "100 of 256 bytes");
    expect_refused(scratch_write_bytes("b.om", file.bytes, 300), "the file is cut off");
    expect_refused(scratch_write_bytes("c.om", file.bytes + 1, 300), "does not start with IMOD");
    file.bytes[256 + 4 * 6 + 2] = 1;
    expect_refused(scratch_write_bytes("d.om", file.bytes, file.length), "partition 1 runs past");
    file.bytes[80] = 1;
    expect_refused(scratch_write_bytes("e.om", file.bytes, file.length), "encrypted");
    expect_refused(scratch_write("f.om", "PK\3\4"), "OM2");
    expect_refused(scratch_write("g.om", ""), "empty");
    expect_refused(scratch_write("h.om", "version https://git-lfs.github.com/spec/v1\n"), "LFS");
    text_free(&file);
    Network network = {0};
    Code code = CODE_OK;
    cr_expect(!network_load(&network, scratch_path("absent.om"), &code, &(Error){0}));
    expect_equal(code, 145002);
}

Test(om, a_real_model) {
    const char *json = ACLSIM("inspect", shared_path("models/pong-metadata.om"), "--json").out;
    expect_text(json_text(json, "$.inputs"),
                "[{\"name\":\"s\",\"dtype\":\"fp32\",\"layout\":\"NHWC\",\"shape\":[1,42,42,1],"
                "\"bytes\":7056,\"role\":\"data\"}]");
    expect_text(json_text(json, "$.outputs[0].name"), "out_a:0");
    expect_equal(json_integer(json, "$.weight_bytes"), 320000);
}

/* Each must pass the compiler's rules on a model of the size that it gives. */
Test(aipp_config, every_real_file) {
    glob_t found;
    cr_assert(glob(kept_printf("%s/*.cfg", shared_path("models/aipp")), 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        AippConfig config = {0};
        Error error = {0};
        cr_assert(aipp_config_load(&config, found.gl_pathv[i], &error), "%s", error.message);
        ImageSize size = aipp_output_size(&config.items[0].image);
        const char *model = kept_printf("inputs: {x: {shape: [1, 3, %d, %d], aipp: \"%s\"}}\n",
                                        size.height ? (int)size.height : 224,
                                        size.width ? (int)size.width : 224, found.gl_pathv[i]);
        Process inspect = ACLSIM("inspect", scratch_write("model.yaml", model));
        cr_expect(inspect.status == 0, "%s: %s%s", found.gl_pathv[i], inspect.out, inspect.err);
        expect_contains(inspect.out, "static AIPP, format: ");
        vec_free(&config);
    }
    globfree(&found);
}

Test(aipp_config, blocks_go_to_their_inputs) {
    scratch_write("two.cfg",
                  "# two inputs\r\naipp_op: {aipp_mode: dynamic, related_input_rank: 1\r\n"
                  "max_src_image_size:\xc2\xa0 768 }\r\n"
                  "aipp_op{related_input_name: \"a\" related_input_rank: 1\r\n"
                  "aipp_mode : dynamic # why\r\n max_src_image_size: 192}");
    const char *model = "inputs: {a: [1, 3, 8, 8], b: [1, 3, 16, 16]}\naipp_config: two.cfg\n";
    const char *json = ACLSIM("inspect", scratch_write("model.yaml", model), "--json").out;
    expect_equal(json_integer(json, "$.inputs[0].bytes"), 192);
    expect_equal(json_integer(json, "$.inputs[1].max_src_image_size"), 768);
    expect_equal(json_integer(json, "$.inputs[1].parameter_input"), 3);
    expect_text(json_text(json, "$.inputs[2].name"), AIPP_INPUT_NAME);
    expect_equal(json_integer(json, "$.inputs[3].bytes"), 64 + 96);
}

Test(aipp_config, mistakes_name_their_line) {
    static const char *const CASES[][2] = {
        {"aipp_op {\naipp_mode: static\ncrop_size_v: 3 }", ":3: unknown key 'crop_size_v'"},
        {"aipp_op {\naipp_mode: static\n}", ":1: aipp_op needs 'input_format'"},
        {"aipp_op {\naipp_mode: dynamic\n}", ":1: aipp_op needs 'max_src_image_size'"},
        {"\naipp_op {\ninput_format: RGB888_U8", ":2: aipp_op needs its closing '}'"},
        {"aipp_op {\ninput_format: RGB888 }", "did you mean 'RGB888_U8'"},
        {"aipp_op {\nmean_chn_0: 256 }", ":2: mean_chn_0: 256 is outside 0 to 255"},
        {"aipp_op {\nmean_chn_0: 1.5 }", ":2: mean_chn_0: 1.5 is not a whole number"},
        {"aipp_op {\ncrop: maybe }", ":2: crop: 'maybe' is neither true nor false"},
        {"aipp_op {\ncrop: true\ncrop: false }", ":3: 'crop' is given twice"},
        {"aipp_op {\ncrop\n}", ":2: 'crop' needs a colon and a value"},
        {"# nothing\n", "has no 'aipp_op' block"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        expect_refused(scratch_write("wrong.cfg", CASES[i][0]), CASES[i][1]);
    }
}

static Code buffers_verdict(const char *model, ExecutionBuffers buffers) {
    Network network = {0};
    Code code = CODE_OK;
    Refusal refusal;
    cr_assert(network_parse(&network, "m", model, strlen(model), &code, &(Error){0}));
    code = network_check_buffers(&network, &buffers, &refusal) ? -1 : refusal.code;
    network_free(&network);
    return code;
}

#define SIZES(...)                                                                                 \
    { (int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t) }

Test(execution_buffers, counts_and_sizes) {
    enum { ACCEPTED = -1, BROKEN_RULE = 0 };
    const char *plain = "inputs: {a: [-1, 100]}\noutputs: {b: [-1, 50]}\ngears: {batch: [1, 2]}";
    const char *aipp = "inputs: {a: {shape: [-1, 3, 8, 8], aipp: static}}\noutputs: {b: [1]}\n"
                       "gears: {batch: [1, 2]}";
    expect_equal(buffers_verdict(plain, (ExecutionBuffers){SIZES(736, 4), SIZES(400)}), ACCEPTED);
    expect_equal(buffers_verdict(plain, (ExecutionBuffers){SIZES(735, 4), SIZES(400)}), 500002);
    expect_equal(buffers_verdict(plain, (ExecutionBuffers){SIZES(800, 4), SIZES(200)}), 500002);
    expect_equal(buffers_verdict(plain, (ExecutionBuffers){SIZES(4, 4), SIZES(4), true}), ACCEPTED);
    expect_equal(buffers_verdict(plain, (ExecutionBuffers){SIZES(800), SIZES(400)}), 145000);
    expect_equal(buffers_verdict(plain, (ExecutionBuffers){SIZES(800, 4), SIZES(-1)}), 100000);
    expect_equal(buffers_verdict(plain, (ExecutionBuffers){SIZES(800, 4), SIZES(-1), false, true}),
                 ACCEPTED);
    expect_equal(buffers_verdict(aipp, (ExecutionBuffers){SIZES(192, 4), SIZES(4), true}),
                 BROKEN_RULE);
}

Test(aipp_setters, keep_only_what_they_accept) {
    Aipp aipp = aipp_create(2);
    Refusal refusal;
    cr_expect(aipp_set(&aipp, AIPP_SET_SOURCE, (float[]){64, 32}, 9, &refusal));
    cr_expect(aipp_set(&aipp, AIPP_SET_CROP, (float[]){1, 0, 0, 8, 4}, 1, &refusal));
    cr_expect(!aipp_set(&aipp, AIPP_SET_CROP, (float[]){1, 0, 0, 8, 4}, 2, &refusal));
    cr_expect(!aipp_set(&aipp, AIPP_SET_CROP, (float[]){2, 0, 0, 8, 4}, 1, &refusal));
    cr_expect(!aipp_set(&aipp, AIPP_SET_CROP, (float[]){1, 0, 0, 9, 0}, 1, &refusal));
    expect_equal(refusal.code, 100000);
    cr_expect(aipp_set(&aipp, AIPP_SET_PAD, (float[]){0, 99, 99, 99, 99}, 1, &refusal));
    expect_equal(aipp_output_size(&aipp.items[0]).width, 64);
    expect_equal(aipp_output_size(&aipp.items[1]).width, 8);
    vec_free(&aipp);
}

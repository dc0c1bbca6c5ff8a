/* DVPP on the virtual runtime: sizes, times from the published rates, callbacks and rules. */
#include "tests/support/inline_scenario.h"
#include "tests/support/live_runs.h"

#include <stdlib.h>

static Process exec(const char *device, const char *mode) {
    return ACLSIM("exec", "--guard", "--device", device, "--json", "-o", scratch_path("run.db"),
                  "--", live_program("dvpp"), mode);
}

static const char *problems(void) {
    return query("SELECT kind, message FROM findings WHERE severity != 'note' ORDER BY kind");
}

/* Of each of DVPP's tasks, in whole microseconds. */
static const char *times(void) {
    return query(
        "SELECT name, (end_ns - start_ns) / 1000 FROM tasks WHERE kind = 'kernel' ORDER BY id");
}

Test(dvpp, descriptors_keep_their_fields_and_refuse_wrong_arguments) {
    expect_text(exec("atlas-310p", "descriptors").err, "");
    expect_contains(problems(), "acldvppCreateChannel has not opened the channel");
}

Test(dvpp, a_jpeg_has_its_real_size_and_the_strides_of_its_chip) {
    Process run = exec("atlas-310", "jpeg_round_trip");
    expect_status(run, 0);
    expect_text(run.err, "1060 x 500 in 1152 x 512, 884736 bytes\n");
    /* 0.256 of a 1080p picture, at 64 and at 128 of those in a second. */
    expect_text(times(), "JpegEncode|3993\nJpegDecode|1996");
    expect_contains(run.out, "published frame rates");
    expect_lacks(run.out, "only assumed");
    run = exec("atlas-a2", "jpeg_round_trip");
    expect_text(run.err, "1060 x 500 in 1088 x 512, 835584 bytes\n");
    expect_contains(run.out, "The rate of DVPP's jpege engine on atlas-a2 is only assumed.");
}

Test(dvpp, streams_share_the_units_of_an_engine) {
    /* The vendor gives 1440 pictures a second for a whole 310, and 360 for each channel of a 310P.
     */
    expect_status(exec("atlas-310", "eight_streams"), 0);
    int64_t rate =
        strtol(query("SELECT 8000000000 / (max(end_ns) - min(start_ns)) FROM tasks"), NULL, 10);
    cr_expect(rate > 1400 && rate <= 1440, "%lld", (long long)rate);
    expect_status(exec("atlas-310p", "eight_streams"), 0);
    expect_text(query("SELECT DISTINCT (end_ns - start_ns) / 1000 FROM tasks"), "2777");
}

Test(dvpp, a_batch_uses_every_unit_and_is_timed_by_its_crops) {
    expect_text(exec("atlas-310", "batch_of_eight").err, "");
    expect_text(times(), "BatchCrop|1388");
}

Test(dvpp, a_stored_run_is_timed_anew_on_another_device) {
    exec("atlas-310", "jpeg_round_trip");
    const char *again = scratch_path("again.db");
    expect_status(ACLSIM("run", scratch_path("run.db"), "--device", "atlas-310p", "-o", again), 0);
    expect_text(
        sql_text(again, "SELECT (end_ns - start_ns) / 1000 FROM tasks WHERE name = 'JpegEncode'"),
        "1996");
}

Test(dvpp, a_scenario_may_use_the_engines_that_its_device_has) {
    static const char *const SCENARIO =
        "device: %s\nstreams: [a, b]\nthreads:\n  main:\n"
        "    - launch: {stream: a, name: frame, op: Encode, core: venc, inputs: \"1080,1920\"}\n"
        "    - launch: {stream: b, op: Add, core: cube, duration: 50ms}\n";
    const Task *frame = task_named(simulate_yaml(kept_printf(SCENARIO, "atlas-310")), "frame");
    expect_equal(frame->end_ns - frame->start_ns, 33333333);
    expect_contains(ACLSIM("run", scenario_file(kept_printf(SCENARIO, "atlas-a2"))).err,
                    "'frame' needs the venc engine, which atlas-a2 lacks");
}

Test(dvpp, pictures_take_part_in_races) {
    exec("atlas-310p", "missing_wait");
    expect_contains(problems(), "race|");
}

Test(dvpp, a_broken_rule_is_named_and_fails_the_task) {
    static const struct {
        const char *what, *message;
        bool holds_on_a2;
    } cases[] = {{"stride", "the width stride of the input is 1000, and must be a multiple of 16"},
                 {"size",
                  "the output has a size of 50176 bytes, and its strides of 224 and 224 need 75264",
                  true},
                 {"allocation", "its allocation has room for 1000", true},
                 {"memory", "the output must come from acldvppMalloc"},
                 {"host", "the input is in no live allocation", true},
                 {"format", "the output has pixel format 0"},
                 {"parity", "right and bottom (500, 299) odd"},
                 {"outside", "is not inside its picture of 1000 x 600", true},
                 {"paste", "the paste area's left is 8, and must be a multiple of 16", true},
                 {"scale", "it scales 500 x 300 to 10 x 200"}};
    expect_text(exec("atlas-310", "broken").err, "0\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        setenv("BROKEN", cases[i].what, true);
        expect_text(exec("atlas-310", "broken").err, "507018\n");
        expect_contains(problems(), cases[i].message);
        expect_text(exec("atlas-a2", "broken").err, cases[i].holds_on_a2 ? "507018\n" : "0\n");
    }
    expect_text(exec("atlas-310", "not_a_jpeg").err, "");
    expect_contains(problems(), "model_rule|acldvppJpegDecodeAsync: the input is no JPEG file");
}

Test(dvpp, decoded_frames_reach_the_callback_in_order_and_one_frame_late) {
    Process run = exec("atlas-310p", "decode_video");
    expect_status(run, 0);
    expect_text(run.err, "1: 1920 x 1080, 3110400 bytes, code 0\n2: 0 x 0, 0 bytes, code 0\n"
                         "3: 1920 x 1080, 3110400 bytes, code 0\n");
    expect_text(times(), "VideoDecode|4166\nVideoDecode|4166\nVideoDecode|4166");
    expect_text(problems(), "");
}

Test(dvpp, a_frame_that_cannot_be_decoded_tells_its_callback) {
    expect_text(exec("atlas-310p", "failed_frames").err,
                "1: 0 x 0, 4194304 bytes, code 1\n2: 1920 x 1080, 1048576 bytes, code 1\n");
    expect_contains(problems(), "no frame so far has had the header of H.264");
    expect_contains(problems(), "its strides of 1920 and 1080 need 3110400");
}

Test(dvpp, destroying_a_channel_in_its_callback_is_a_deadlock) {
    expect_status(exec("atlas-310p", "destroy_in_callback"), 1);
    expect_contains(problems(), "deadlock|");
}

Test(dvpp, only_a_chip_with_an_encoder_encodes_video) {
    Process run = exec("atlas-310", "encode_video");
    expect_status(run, 0);
    expect_text(run.err, "1920 wide: 20000 bytes, code 0\n1920 wide: 20000 bytes, code 0\n");
    expect_text(times(), "VideoEncode|33333\nVideoEncode|33333");
    expect_contains(exec("atlas-a2", "encode_video").err, "returned 207000");
    expect_contains(problems(), "atlas-a2 has no venc engine");
}

/* The study format: sweeps, and what it refuses. */
#include "tests/support/support.h"
#include "traces/study/study_read.h"

#include <string.h>

/* The variants' names, a line each, or else the error. */
static const char *read_study(const char *text) {
    Study study = {0};
    Error error = {0};
    Text names = {0};
    bool ok = study_parse(&study, "s.yaml", text, strlen(text), &error);
    vec_each (i, &study.variants) {
        text_printf(&names, "%s%s", i ? "\n" : "", study.variants.items[i].name);
    }
    const char *result = kept_printf("%s", ok ? text_string(&names) : error.message);
    text_free(&names);
    study_free(&study);
    return result;
}

static const char *read_edits(const char *edits) {
    return read_study(kept_printf("aclsim: 1\nvariants:\n  v: [%s]\n", edits));
}

Test(study, variants_keep_their_order) {
    expect_text(read_study("aclsim: 1\n"
                           "variants:\n"
                           "  faster-matmul:\n"
                           "    - scale: {tasks: \"*MatMul*\", by: 0.5}\n"
                           "  bigger-batch: &shared\n"
                           "    - set: {tasks: \"add_kernel*\", duration: 21.5us}\n"
                           "  free-host:\n"
                           "    - *shared\n"
                           "    - scale_host: 0\n"
                           "  serial: {streams: 1}\n"
                           "  基线:\n"),
                "faster-matmul\nbigger-batch\nfree-host\nserial\n基线");
}

Test(study, lists_make_a_grid) {
    expect_text(
        read_edits("scale: {tasks: [a, b], by: 2}, streams: [1, 2]"),
        "v[tasks=a,streams=1]\nv[tasks=a,streams=2]\nv[tasks=b,streams=1]\nv[tasks=b,streams=2]");
    expect_text(
        read_edits("scale: {tasks: a, by: [1]}, scale: {tasks: b, by: [2]}, fuse: {by: [3]}"),
        "v[scale.by1=1,scale.by2=2,fuse.by=3]");
    expect_text(read_edits("gear: {image_size: [224, 224]}"), "v");
    expect_text(read_edits("gear: {image_size: [[1, 2], [3, 4]]}"),
                "v[image_size=[1, 2]]\nv[image_size=[3, 4]]");
    expect_text(read_edits("device: [ideal, atlas-a3]"), "v[device=ideal]\nv[device=atlas-a3]");
}

Test(study, ranges_are_exact_and_include_their_end) {
    expect_text(read_edits("scale_host: {from: 0.1, to: 0.3, step: 0.1}"),
                "v[scale_host=0.1]\nv[scale_host=0.2]\nv[scale_host=0.3]");
    expect_text(read_edits("streams: {from: 1, to: 2}"), "v[streams=1]\nv[streams=2]");
    expect_text(read_edits("set: {duration: {from: 0, to: 1ms, count: 3}}"),
                "v[duration=0ns]\nv[duration=500us]\nv[duration=1ms]");
    expect_text(read_edits("device: {queue_depth: {from: 8, to: 40, times: 2}}"),
                "v[queue_depth=8]\nv[queue_depth=16]\nv[queue_depth=32]");
    expect_text(read_edits("remove: {from: 1ms, to: 2ms}"), "v");
}

Test(study, mistakes_are_named) {
    const char *const cases[][2] = {
        {"scael: {tasks: a, by: 2}",
         "s.yaml:3: unknown edit 'scael'\n  help: did you mean 'scale'?"},
        {"scale: {task: a, by: 2}", "did you mean 'tasks'?"},
        {"scale: {tasks: a}", "s.yaml:3: scale needs 'by'"},
        {"scale: {tasks: a, by: -1}", "'-1' is not a factor"},
        {"scale_host", "s.yaml:3: scale_host has no value"},
        {"set: {tasks: a, duration: 5}", "s.yaml:3: duration: '5'"},
        {"remove", "s.yaml:3: remove has no value"},
        {"remove: {kind: wait}", "change the tasks that it waits for"},
        {"remove: {from: 2ms, to: 1ms}", "'from' must be earlier"},
        {"streams: 0", "is outside 1 to"},
        {"streams: []", "empty list"},
        {"scale_link: 0", "must be above 0"},
        {"device: {queue_dept: 4}", "did you mean 'queue_depth'?"},
        {"device: nothing", "s.yaml:3: "},
        {"gear: {model: m}", "gear needs one of"},
        {"scale_host: {from: 0.5, to: 1}", "needs a 'step'"},
        {"scale_host: {from: 0, to: 1, step: 0}", "must be above 0"},
        {"scale_host: {from: 1, to: 2ms, count: 2}", "same kind of unit"},
        {"scale_host: {from: 0, to: 1, step: 0.000001}", "over 100,000 values"},
        {"streams: {from: 1, to: 1000}, scale_host: {from: 1, to: 1000}", "over 100,000 variants"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_contains(read_edits(cases[i][0]), cases[i][1]);
    }
}

Test(study, other_files_are_refused) {
    expect_contains(read_study("aclsim: 1\nthreads: {}\n"), "this is a scenario, not a study");
    expect_contains(read_study("aclsim: 2\nvariants: {a: []}\n"),
                    "s.yaml:1: this study is of format 2");
    expect_contains(read_study("aclsim: 1\nvariants:\n"), "no variants");
    expect_contains(read_study("aclsim: 1\nvariants: [a]\n"), "give each variant as `NAME:`");
}

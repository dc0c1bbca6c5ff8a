/* Invented graph dumps, through the real command. */
#include "model/base/memory.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

static const char *fixture(const char *name) {
    return source_path(kept_printf("tests/graph_dump/fixtures/%s.json", name));
}

/* The kinds of the errors and warnings. */
static const char *verdict(const char *path) {
    const char *database = scratch_path("run.db");
    Process process = ACLSIM("check", path, "-o", database);
    cr_assert(process.status <= 1, "%s", process.err);
    return sql_text(database, "SELECT kind FROM findings");
}

/* Each task is "STREAM NAME TYPE", and perhaps a number of blocks. All go on one line. */
static const char *dump_of(const char *const *tasks) {
    Text text = {0};
    for (; *tasks; tasks++) {
        char stream[16] = "";
        char name[64] = "";
        char type[64] = "";
        char blocks[16] = "1";
        cr_assert(sscanf(*tasks, "%15s %63s %63s %15s", stream, name, type, blocks) >= 3);
        text_printf(&text,
                    "%s{\"args\": {\"Task Type\": \"%s\", \"Numblocks\": %s}, \"tid\": "
                    "\"stream%s\", \"name\": \"%s\"}",
                    text.length ? ", " : "[", type, blocks, stream, name);
    }
    text_add_char(&text, ']');
    const char *path = scratch_write("graph.json", text_string(&text));
    text_free(&text);
    return path;
}

#define DUMP(...) dump_of((const char *const[]){__VA_ARGS__, NULL})

Test(graph_dump, gives_each_fixture_its_verdict) {
    expect_text(verdict(fixture("cycle")), "deadlock");
    expect_text(verdict(fixture("unmatched")), "truncated");
    expect_text(verdict(fixture("cores")), "possible_hang");
    expect_text(verdict(fixture("healthy")), "");
    expect_text(sql_text(scratch_path("run.db"),
                         "SELECT line, kind FROM tasks WHERE name = 'Cast\"fp16\"_9'"),
                "4|kernel");
}

Test(graph_dump, an_unmatched_wait_is_no_error) {
    Process process = ACLSIM("check", fixture("unmatched"));
    expect_status(process, 0);
    expect_contains(process.out, "unmatched.json:3: warning: stream '5' has an unmatched wait");
    expect_contains(process.out, "may be external");
}

Test(graph_dump, collectives_that_fit_or_are_ordered_cannot_hang) {
    expect_text(
        verdict(DUMP("1 hcom_allReduce KERNEL_AIVEC 16", "2 hcom_allGather KERNEL_AIVEC 16")), "");
    expect_text(verdict(DUMP("1 hcom_allReduce KERNEL_AIVEC 32", "2 Gelu KERNEL_AIVEC 32")), "");
    expect_text(verdict(DUMP("1 hcom_allReduce KERNEL_AIVEC 32", "1 EVENT_RECORD_1 EVENT_RECORD",
                             "2 EVENT_WAIT_1 EVENT_WAIT", "2 hcom_allGather KERNEL_AIVEC 32")),
                "");
    expect_text(
        verdict(DUMP("1 MatmulAllReduce KERNEL_MIX_AIC 20", "2 hcom_allGather KERNEL_AIVEC 16")),
        "possible_hang");
}

Test(graph_dump, proves_nothing_of_branches_or_of_collectives_on_unknown_cores) {
    const char *path =
        DUMP("1 hcom_allReduce KERNEL_AIVEC null", "2 hcom_allGather KERNEL_AIVEC 32");
    expect_text(verdict(path), "unmodelled");
    expect_lacks(ACLSIM("check", path).out, "Proven");
    expect_text(verdict(DUMP("1 hcom_allReduce KERNEL_AIVEC null", "2 Gelu KERNEL_AIVEC 32")), "");
    expect_text(verdict(DUMP("1 If STREAM_SWITCH", "2 Gelu KERNEL_AIVEC 32")), "unmodelled");
}

Test(graph_dump, writes_a_witness_that_hangs) {
    const char *witness = scratch_path("witness.yaml");
    expect_status(ACLSIM("check", fixture("cores"), "--witness", witness), 1);
    expect_text(json_text(ACLSIM("run", witness, "--json").out, "$.status"), "deadlock");
}

Test(graph_dump, pairs_addresses_notifies_and_counted_events) {
    expect_text(verdict(DUMP("1 CAPTURE_WAIT_20067750838272 CAPTURE_WAIT",
                             "1 NOTIFY_RECORD_3 NOTIFY_RECORD", "2 NOTIFY_WAIT_3 NOTIFY_WAIT",
                             "2 CAPTURE_RECORD_20067750838272 CAPTURE_RECORD")),
                "deadlock");
    expect_text(verdict(DUMP("1 EVENT_RECORD_7_1 EVENT_RECORD", "1 EVENT_WAIT_7_2 EVENT_WAIT",
                             "1 EVENT_RECORD_7_2 EVENT_RECORD")),
                "deadlock");
    expect_text(
        verdict(DUMP("1 MEM_WAIT_VALUE_64 MEM_WAIT_VALUE", "1 MEM_WRITE_VALUE_64 MEM_WRITE_VALUE")),
        "truncated");
}

Test(graph_dump, counts_what_a_set_of_graphs_needs) {
    const char *device = scratch_write(
        "small.yaml",
        "aclsim: 1\nbase: atlas-a2\nstreams: 5\nevent_ids: 3\ngraphs_hold_streams: 1\n");
    expect_status(ACLSIM("check", fixture("healthy"), "--device", device), 0);
    const char *database = scratch_path("run.db");
    Process process =
        ACLSIM("check", fixture("healthy"), fixture("cycle"), "--device", device, "-o", database);
    expect_contains(process.out, "2 graphs need 5 of the 5 streams and 4 of the 3 event ids");
    expect_text(sql_text(database, "SELECT kind, code FROM findings"),
                "deadlock|\napi_error|207008\napi_error|207007");
    expect_contains(process.out, "cycle.json:2: error: stream 'graph2.5'");
}

Test(graph_dump, under_a_current_driver_graphs_share_streams_and_take_no_event_ids) {
    expect_contains(ACLSIM("check", fixture("healthy"), fixture("cycle")).out,
                    "2 graphs need 3 of the");
    expect_contains(ACLSIM("check", fixture("cycle")).out, "0 of 65,536 event ids");
}

Test(graph_dump, knows_communication_by_the_vendors_names_and_mark) {
    expect_text(verdict(DUMP("1 aiv_scatter_half KERNEL_AIVEC 32", "2 EpCombine KERNEL_AIVEC 32")),
                "possible_hang");
    expect_text(verdict(DUMP("1 Sort_mix_aiv_1 KERNEL_AIVEC 32", "2 EpCombine KERNEL_AIVEC 32")),
                "");
#define MARKED(stream, mark)                                                                       \
    "{\"name\":\"Mine\",\"tid\":\"stream" stream "\",\"args\":{\"Task Type\":\"KERNEL_AIVEC\","    \
    "\"Numblocks\":32,\"ExtendInfo\":\"{\\\"taskType\\\":\\\"" mark "\\\"}\"}}"
    expect_text(verdict(scratch_write("a.json", "[" MARKED("1", "communication") "," MARKED(
                                                    "2", "communication") "]")),
                "possible_hang");
    expect_text(verdict(scratch_write(
                    "a.json", "[" MARKED("1", "communication") "," MARKED("2", "compute") "]")),
                "");
}

Test(graph_dump, reports_every_graph_that_deadlocks) {
    static const char *const names[] = {"cycle", "healthy", "cycle", "cycle"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scratch_write(kept_printf("dumps/%zu.json", i), file_contents(fixture(names[i])));
    }
    expect_text(verdict(scratch_path("dumps")), "deadlock\ndeadlock\ndeadlock");
}

Test(graph_dump, finds_a_hang_among_many_graphs_in_a_folder) {
    for (int i = 0; i < 50; i++) {
        scratch_write(kept_printf("dumps/%d.json", i), file_contents(fixture("healthy")));
    }
    expect_contains(ACLSIM("check", scratch_path("dumps")).out, "Proven for every timing");
    scratch_write("dumps/last.json", file_contents(fixture("cores")));
    expect_text(verdict(scratch_path("dumps")), "possible_hang");
}

Test(graph_dump, reads_a_cut_dump_as_far_as_it_goes) {
    const char *whole = file_contents(fixture("healthy"));
    Process process = ACLSIM("check", scratch_write_bytes("cut.json", whole, strlen(whole) - 40));
    expect_status(process, 0);
    expect_contains(process.out, "cut.json:12: warning: the dump is cut off after this task");
}

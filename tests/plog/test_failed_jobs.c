/* Console output, torch_npu's dumps and the logs of several ranks, through the real command. */
#include "tests/kit/log_writer.h"
#include "tests/support/support.h"

#include <string.h>

static const char *summary(const char *path) {
    Process process = ACLSIM("run", path, "--json");
    cr_assert(process.status <= 1, "%s", process.err);
    return process.out;
}

static const char *roots(const char *path) { return json_text(summary(path), "$.root_ranks"); }

static const char *first_message(const char *path) {
    return json_text(summary(path), "$.findings[0].message");
}

static const char *save(LogWriter *log, const char *folder) {
    scratch_write(
        kept_printf("%s/plog-%u_%d.log", folder, log->pid, (int)(log->time_us / US_PER_S)),
        text_string(&log->text));
    text_free(&log->text);
    return scratch_path(folder);
}

static LogWriter start_rank(uint32_t rank, uint32_t size, int64_t start_s) {
    LogWriter log = {.pid = (uint32_t)start_s + 100 + rank, .time_us = start_s * US_PER_S};
    log_add_hccl(
        &log, "INFO",
        "SetupAgent rankNum[%u], rank[%u], rootInfo identifier[world], server[192.0.2.1%%eth0], "
        "logicDevId[0], phydevId[%u], deviceIp[10.0.0.%u]",
        size, rank, rank, rank);
    log.time_us += 2000 * US_PER_S;
    return log;
}

static void add_wait(LogWriter *log, const char *peer) {
    log_add_hccl(
        log, "ERROR",
        "Task run failed, base information is taskType[Notify Wait], tag[AllReduce_world].");
    log_add_hccl(log, "ERROR", "Task run failed, para information is remote rank:[%s].", peer);
}

static void check_expected_row(char *row) {
    const char *name = strsep(&row, "\t");
    const char *failed = strsep(&row, "\t");
    char *ranks = strsep(&row, "\t");
    const char *code = strsep(&row, "\t");
    char *words = strsep(&row, "\t");
    const char *path = shared_path(kept_printf("field/logs/%s", name));
    Process text = ACLSIM("run", path);
    const char *json = summary(path);
    cr_expect(text.status == string_equal(failed, "yes"), "%s: %s", name, text.out);
    for (char *at = ranks; (at = strchr(at, ';'));) {
        *at = ',';
    }
    cr_expect(!*ranks || string_equal(json_text(json, "$.root_ranks"), kept_printf("[%s]", ranks)),
              "%s: %s", name, text.out);
    cr_expect(!*code || strstr(json, kept_printf("\"code\": %s", code)), "%s: %s", name, json);
    for (const char *word; (word = strsep(&words, ";"));) {
        cr_expect(strcasestr(text.out, word), "%s lacks %s: %s", name, word, text.out);
    }
}

Test(failed_jobs, answers_every_labelled_case) {
    char *table = string_copy(file_contents(shared_path("field/logs/expected.tsv")));
    char *rest = table;
    int rows = 0;
    strsep(&rest, "\n");
    for (char *row; (row = strsep(&rest, "\n")) && *row; rows++) {
        check_expected_row(row);
    }
    cr_expect(rows >= 43);
    free(table);
}

Test(failed_jobs, reads_console_output_behind_any_prefix) {
    static const char *const prefixes[] = {
        "",
        "[rank3]: ",
        "[default3]:",
        "3: ",
        "node1: ",
        "[1,3]<stderr>:",
        "worker-0  | ",
        "\033[36m(RayWorker pid=81, ip=192.0.2.1)\033[0m ",
        "2026-03-01T10:00:00.1Z stderr F ",
        "(Worker_TP1 pid=81) ERROR 03-01 10:31:00 [executor.py:9] "};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *lead = prefixes[i];
        const char *json = summary(scratch_write(
            "out",
            kept_printf(
                "%sstep 1, loss 2.5\n%sRuntimeError: ACL stream synchronize failed, error "
                "code:507035\n"
                "%sEZ9999: Inner Error!\n%s    Aicore kernel execute failed, device_id=3, "
                "stream_id=2, "
                "task_id=7, fault kernel_name=GatherV3_1.[FUNC:GetError][FILE:stream.cc][LINE:1]\n",
                lead, lead, lead, lead)));
        expect_equal(json_integer(json, "$.findings[0].code"), 507035);
        expect_contains(json_text(json, "$.findings[0].message"),
                        "GatherV3_1, device 3, stream 2, task 7");
        expect_lacks(json, "}, {\"kind\"");
    }
}

Test(failed_jobs, finds_an_error_at_the_end_of_long_output_and_on_standard_input) {
    Text text = {0};
    for (int i = 0; i < 20000; i++) {
        text_add(&text, "[epoch 1] loss 2.5, error rate 0.1\n");
    }
    text_add(&text, "[rank2]: RuntimeError: NPU out of memory. Tried to allocate 2 GiB\n");
    const char *path = scratch_write("out", kept_text(&text));
    expect_text(roots(path), "[2]");
    Process piped = RUN("sh", "-c", "cat \"$1\" | \"$0\" run -", build_path("aclsim"), path);
    expect_status(piped, 1);
    expect_contains(piped.out, "<stdin>:20001: error: on rank 2, memory ran out");
    expect_status(RUN("sh", "-c", "echo hello | \"$0\" run -", build_path("aclsim")), 2);
}

Test(failed_jobs, takes_neither_warnings_nor_advice_for_errors) {
    expect_status(ACLSIM("run", scratch_write("a.txt", "[rank0]: WARNING 03-01 10:00:00 [x.py:1] "
                                                       "ImportError: no triton\n[rank0]: done\n")),
                  0);
    expect_contains(first_message(scratch_write(
                        "b.txt", "EI0006: 2026-03-01-10:00:00.000.001 Getting socket times out.\n"
                                 "  Possible Cause: 1. A peer failed as it ran out of memory.\n"
                                 "  2. A peer's aicore exception.\n")),
                    "setting up a link");
}

Test(failed_jobs, counts_a_programs_own_errors_and_its_crash) {
    expect_text(first_message(scratch_write("a.txt", "[INFO] start\n[ERROR] load model failed\n")),
                "an error was logged");
    expect_text(first_message(
                    scratch_write("b.txt", "[rank0]: step 1\nSegmentation fault (core dumped)\n")),
                "on rank 0, a signal ended the process");
}

#define TRACEBACK(lead)                                                                            \
    lead "Traceback (most recent call last):\n" lead "  File \"a.py\", line 1\n" lead              \
         "    Loader\n" lead

Test(failed_jobs, knows_an_exception_of_any_name_and_a_kill) {
    static const char *const raised[] = {
        TRACEBACK("") "AssertionError\n", TRACEBACK("") "queue.Empty\n",
        TRACEBACK("") "requests.ReadTimeout: no answer\nEpoch: 2\n",
        "terminate called\n  what():  bad\n"};
    for (size_t i = 0; i < COUNT_OF(raised); i++) {
        const char *json = summary(scratch_write("out", raised[i]));
        expect_text(json_text(json, "$.findings[0].message"), "the program raised an exception");
        expect_contains(json, ": 1 of errors");
    }
    static const char *const killed[] = {
        "run.sh: line 3: 812 Killed                  python a.py\n",
        "slurmstepd: error: Detected 1 oom-kill event(s)\n"};
    for (size_t i = 0; i < COUNT_OF(killed); i++) {
        expect_text(first_message(scratch_write("out", killed[i])), "a signal ended the process");
    }
    static const char *const harmless[] = {
        TRACEBACK("[rank0]: ") "KeyboardInterrupt\n",
        TRACEBACK("[rank0]: WARNING ") "queue.Empty\n[rank0]: Epoch: 2\n",
        "[rank0]: the capture mode is FULL\n"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        expect_status(ACLSIM("run", scratch_write("out", harmless[i])), 0);
    }
}

Test(failed_jobs, reads_an_error_that_follows_a_progress_bar) {
    const char *path = scratch_write(
        "out", "start\n\r 10%| | 1/10 [00:01<00:09]\r[rank1]: ValueError: bad shape\r\n");
    expect_contains(ACLSIM("run", path).out, "out:2: error: on rank 1, the program raised");
}

Test(failed_jobs, blames_the_exception_on_one_rank_for_the_timeout_on_another) {
    const char *path = scratch_write(
        "out.txt",
        "[rank3]: EI0006: [PID:\xc2\xa0"
        "803] 2026-03-01-10:02:00.100.200 Getting socket times out.\n"
        "[rank1]: FileNotFoundError: [Errno 2] No such file or directory: 'shard1.bin'\n"
        "[ERROR] 2026-03-01-10:00:00 (PID:801, Device:1, RankID:-1) ERR99999 UNKNOWN exception\n");
    expect_text(first_message(path), "on rank 1 (process 801), the program raised an exception");
    expect_contains(ACLSIM("run", path).out, "2 min later, probably as a result, on rank 3");
    expect_equal(json_integer(summary(path), "$.processes[0].pid"), 803);
}

Test(failed_jobs, counts_an_error_whose_code_is_unknown) {
    LogWriter log = {.pid = 1};
    log_add(&log, "ERROR", "rtNew", "all reduce error, ErrCode=509999, desc=[something new]");
    const char *json = summary(save(&log, "job"));
    expect_equal(json_integer(json, "$.findings[0].code"), 509999);
    expect_text(json_text(json, "$.findings[0].message"), "in process 1, an error was logged");
    expect_contains(json, "something new");
    expect_lacks(json, "No hang is visible");
}

Test(failed_jobs, compares_the_watchdogs_of_the_ranks) {
    Text text = {0};
    for (int rank = 0; rank < 4; rank++) {
        text_printf(
            &text,
            "[rank%d]:[E301 10:00:00.1 compiler_depend.ts:907] [Rank %d] Watchdog caught "
            "collective "
            "operation timeout: WorkHCCL(SeqNum=%d, OpType=ALLREDUCE, NumelIn=8, NumelOut=8, "
            "Timeout(ms)=600000) ran for 600001 milliseconds\n",
            rank, rank, rank == 2 ? 6 : 7);
    }
    const char *path = scratch_write("out.txt", kept_text(&text));
    expect_text(roots(path), "[2]");
    expect_contains(ACLSIM("run", path).out, "rank 2 waited in ALLREDUCE no. 6 (count 8)");
    expect_contains(ACLSIM("run", path).out, "after 600 s");
}

Test(failed_jobs, takes_a_killed_rank_from_the_launchers_summary) {
    const char *path = scratch_write(
        "out.txt", "torch.distributed.elastic.multiprocessing.errors.ChildFailedError:\n"
                   "  rank      : 0 (local_rank: 0)\n  exitcode  : -15 (pid: 70)\n"
                   "Root Cause (first observed failure):\n"
                   "  rank      : 11 (local_rank: 3)\n  exitcode  : -9 (pid: 73)\n");
    expect_text(roots(path), "[11]");
    expect_text(first_message(path), "on rank 11 (process 73), a signal ended the process");
}

static const char *write_flight_record(const char *folder, int rank, const char *state,
                                       const char *size) {
    scratch_write(
        kept_printf("%s/hccl_trace_rank_%d.json", folder, rank),
        kept_printf(
            "{\"version\": \"2.4\", \"pg_config\": {\"0\": {\"name\": \"0\", \"ranks\": \"[0, 1, "
            "2, 3]\"}, "
            "\"5\": {\"name\": \"5\", \"ranks\": \"[1, 2, 3]\"}},\n \"entries\": "
            "[{\"process_group\": "
            "[\"5\", \"tp\"], \"collective_seq_id\": 4, \"is_p2p\": false, \"profiling_name\": "
            "\"hccl:all_reduce\", \"input_sizes\": [[%s]], \"input_dtypes\": [\"Float\"], "
            "\"state\": \"%s\"}]}",
            size, state));
    return scratch_path(folder);
}

Test(failed_jobs, reads_the_flight_recorder) {
    for (int rank = 0; rank < 4; rank++) {
        write_flight_record("healthy", rank, "completed", "8, 2");
        write_flight_record("silent", rank, rank == 1 || rank == 2 ? "scheduled" : "completed",
                            "8, 2");
        write_flight_record("sizes", rank, rank ? "started" : "completed",
                            rank == 2 ? "9, 2" : "8, 2");
    }
    expect_status(ACLSIM("run", scratch_path("healthy")), 0);
    expect_text(roots(scratch_path("silent")), "[3]");
    expect_text(roots(scratch_path("sizes")), "[2]");
    expect_contains(ACLSIM("run", scratch_path("sizes")).out,
                    "all_reduce no. 4 (count 9x2, type Float) of 'process group 5'");
    Process pickle = ACLSIM("run", scratch_write("hccl_trace_rank_0", "\x80\x02}q(X\x07entries"));
    expect_status(pickle, 2);
    expect_contains(pickle.err, "json.dump(pickle.load(");
}

Test(failed_jobs, reads_the_status_files) {
    for (int rank = 0; rank < 3; rank++) {
        scratch_write(
            kept_printf("status/torch_hccl_status-%d_192.0.2.1_0_3_81_1.log", rank),
            kept_printf("{\"exception_message\":\"\",\"last_comm_op\":[{\"op_type\":\"ALLREDUCE\","
                        "\"pg_id\":\"0\",\"seq\":%s}]}",
                        rank == 1 ? "8,\"status\":\"end\"" : "9,\"status\":\"start\""));
    }
    expect_text(roots(scratch_path("status")), "[1]");
}

Test(failed_jobs, says_when_the_logs_do_not_settle_it) {
    for (uint32_t rank = 0; rank < 4; rank++) {
        LogWriter log = start_rank(rank, 8, 0);
        add_wait(&log, "unknown");
        save(&log, "job");
    }
    expect_text(roots(scratch_path("job")), "[]");
    const char *out = ACLSIM("run", scratch_path("job")).out;
    expect_contains(out, "the logs do not settle which rank is at fault");
    expect_contains(out, "none was given for ranks 4-7");
}

Test(failed_jobs, blames_the_awaited_rank_that_waits_for_itself) {
    for (uint32_t rank = 0; rank < 3; rank++) {
        LogWriter log = start_rank(rank, 3, 0);
        add_wait(&log, rank == 1 ? "local" : "1");
        save(&log, "job");
    }
    expect_text(roots(scratch_path("job")), "[1]");
}

Test(failed_jobs, blames_the_minority_in_tls_and_in_arguments) {
    for (uint32_t rank = 0; rank < 3; rank++) {
        LogWriter log = start_rank(rank, 3, 0);
        log_add_hccl(&log, "INFO", "TLS SWITCH (%d)", rank == 2);
        log_add_hccl(&log, "ERROR", "wait socket establish timeout, role[1] rank[%u] timeout[120]",
                     rank);
        save(&log, "tls");
        log = start_rank(rank, 3, 0);
        log_add_hccl(&log, "ERROR", "CMD information count check fail. local[%d], remote[%d]",
                     rank == 1, rank != 1);
        save(&log, "count");
    }
    expect_text(roots(scratch_path("tls")), "[2]");
    expect_text(roots(scratch_path("count")), "[1]");
}

Test(failed_jobs, blames_the_rank_that_reports_no_stall) {
    for (uint32_t rank = 0; rank < 3; rank++) {
        LogWriter log = start_rank(rank, 3, 0);
        if (rank != 1) {
            log_add_stall(&log, 2, 40);
        }
        save(&log, "job");
    }
    expect_text(roots(scratch_path("job")), "[1]");
}

static void add_refused_allocation(LogWriter *log) {
    log_add(log, "ERROR", "DevMemAlloc", "halMemAlloc failed, ErrCode=207001");
}

/* Rank 1's last line is a refused allocation, `gap_s` before the others begin to wait for it. */
static const char *write_job_with_refusal(const char *folder, int64_t gap_s) {
    for (uint32_t rank = 0; rank < 3; rank++) {
        LogWriter log = start_rank(rank, 3, 0);
        if (rank == 1) {
            add_refused_allocation(&log);
        } else {
            log.time_us += (gap_s + 1836) * US_PER_S;
            add_wait(&log, "1");
        }
        save(&log, folder);
    }
    return scratch_path(folder);
}

Test(failed_jobs, does_not_take_a_ranks_last_refused_call_for_a_certain_cause) {
    expect_text(first_message(write_job_with_refusal("long", 1200)),
                "rank 1 never joined the ranks that waited");
    const char *folder = write_job_with_refusal("short", 5);
    expect_contains(first_message(folder), "memory ran out");
    expect_contains(summary(folder), "do not settle this: programs often survive such an error");
    scratch_write("short/out.txt", "[rank1]: RuntimeError: NPU out of memory\n");
    expect_contains(first_message(folder), "memory ran out");
    expect_lacks(summary(folder), "do not settle");
}

Test(failed_jobs, blames_a_ranks_exception_and_not_the_refused_call_before_it) {
    const char *folder = write_job_with_refusal("job", 9000);
    scratch_write("job/out.txt", "[rank1]: FileNotFoundError: No such file: 'shard1.bin'\n");
    expect_contains(first_message(folder),
                    "rank 1 (process 101, device 1 of 192.0.2.1), the program raised an exception");
}

Test(failed_jobs, does_not_blame_timeouts_on_a_refusal_of_no_rank_and_no_time) {
    for (uint32_t rank = 0; rank < 2; rank++) {
        LogWriter log = start_rank(rank, 2, 0);
        add_wait(&log, "unknown");
        save(&log, "job");
    }
    scratch_write("job/syslog", "kernel: Out of memory: Kill process 6033 (java)\n");
    expect_contains(first_message(scratch_path("job")), "a collective timed out");
}

/* The launcher ends all ranks when one fails, so none of them times out. */
Test(failed_jobs, blames_a_later_failure_and_not_another_ranks_refused_call) {
    static const char *const errors[] = {"ErrCode=507015, desc=[aicore exception]",
                                         "ErrCode=207001"};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        LogWriter log = start_rank(0, 2, 0);
        add_refused_allocation(&log);
        save(&log, "job");
        log = start_rank(1, 2, 0);
        log.time_us += 3600 * US_PER_S;
        log_add(&log, "ERROR", "rtStreamSynchronize", "%s", errors[i]);
        expect_text(roots(save(&log, "job")), "[1]");
    }
}

Test(failed_jobs, tells_the_last_run_from_an_earlier_one_in_the_same_folder) {
    for (uint32_t rank = 0; rank < 3; rank++) {
        LogWriter log = start_rank(rank, 3, 0);
        if (rank == 0) {
            log_add(&log, "ERROR", "rtStreamSynchronize",
                    "ErrCode=507015, desc=[aicore exception]");
        }
        save(&log, "job");
        log = start_rank(rank, 3, 2100);
        if (rank != 2) {
            add_wait(&log, "2");
        }
        save(&log, "job");
    }
    const char *json = summary(scratch_path("job"));
    expect_text(json_text(json, "$.root_ranks"), "[2]");
    expect_contains(json, "outlived by the job, on rank 0 of an earlier run, a kernel faulted");
    expect_text(
        json_text(json, "$.processes[5]"),
        "{\"rank\":2,\"communicator\":\"world\",\"host\":\"192.0.2.1\",\"device\":2,\"pid\":2202}");
}

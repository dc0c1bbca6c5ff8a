/* Random jobs with one planted cause, written as default-level logs, must give that cause back. */
#include "sim/study/outcome.h"
#include "tests/kit/job_writer.h"
#include "tests/support/inline_scenario.h"
#include "tests/support/support.h"
#include "traces/input.h"

#include <string.h>

static const char *const MESSAGES[PLANTED_CAUSE_COUNT] = {
    [PLANTED_FAULT] = "a kernel faulted on an AI Core: Planted_1",
    [PLANTED_SILENCE] = "never joined the ranks that waited",
    [PLANTED_MISSING_LOG] = "no log from there is given",
    [PLANTED_BEHIND] = "stayed in an earlier collective",
    [PLANTED_OTHER_OPERATION] = "made another call",
    [PLANTED_OTHER_GROUP] = "waited in another communicator",
    [PLANTED_LATENESS] = "arrived only after",
    [PLANTED_LOST_HEARTBEAT] = "according to HCCL's heartbeat",
    [PLANTED_BAD_PORT] = "a network link that failed",
    [PLANTED_NO_LINK] = "never joined the ranks that waited",
    [PLANTED_NO_CONNECTION] = "never reached the root"};

/* Every arrow belongs to the first finding, and only the culprit's is a root. */
static void expect_graph_ends_at(const Outcome *outcome, uint32_t culprit, uint64_t seed) {
    const Schedule *schedule = &outcome->schedule;
    uint32_t roots = 0;
    vec_each (i, &schedule->wait_for) {
        const WaitFor *wait = &schedule->wait_for.items[i];
        uint32_t rank =
            outcome->program->ranks.items[schedule_actor_rank(schedule, wait->waiter)].number;
        cr_expect(wait->finding == 0, "seed %d", (int)seed);
        roots += wait->is_root && rank == culprit;
    }
    cr_expect(roots == 1, "seed %d", (int)seed);
}

/* No log can tell that a rank's last error was harmless if the rank fell silent just afterwards. */
static bool admits_doubt(const Finding *finding, PlantedCause cause) {
    return (cause == PLANTED_SILENCE || cause == PLANTED_LOST_HEARTBEAT) &&
           strstr(finding->message, "memory ran out") &&
           strstr(findings_text(&(Findings){(Finding *)finding, 1}), "programs often survive");
}

Test(root_cause_round_trip, gives_the_planted_cause_back) {
    const char *wanted = getenv("ACLSIM_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 6 * PLANTED_CAUSE_COUNT;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        uint64_t random = mix64(seed);
        PlantedJob job = {seed, 4 + 2 * random_below(&random, 31),
                          .cause = seed % PLANTED_CAUSE_COUNT};
        job.culprit = random_below(&random, job.ranks);
        const char *folder = job_write_logs(kept_printf("job-%d", (int)seed), job);
        Program program;
        Outcome outcome;
        Error error;
        cr_assert(input_load(&(InputRequest){&folder, 1}, &program, &error), "%s", error.message);
        cr_assert(outcome_simulate(&outcome, &program, NULL, (EngineOptions){0}, &error));
        const Finding *first = &outcome.schedule.findings.items[0];
        const char *message = first->message;
        cr_expect(program.root_ranks.count == 1 && program.root_ranks.items[0] == job.culprit &&
                      (strstr(message, MESSAGES[job.cause]) || admits_doubt(first, job.cause)),
                  "seed %d: rank %u of %u '%s', but: %s", (int)seed, job.culprit, job.ranks,
                  MESSAGES[job.cause], message);
        expect_equal(program.processes.count, job.ranks - (job.cause == PLANTED_MISSING_LOG));
        expect_equal(outcome.schedule.findings.count, program.findings.count);
        expect_graph_ends_at(&outcome, job.culprit, seed);
        outcome_free(&outcome);
        program_free(&program);
    }
}

Test(root_cause_round_trip, reports_1024_ranks_on_one_screen_with_the_root_first) {
    const char *folder = job_write_logs("job", (PlantedJob){1, 1024, 777, PLANTED_FAULT});
    const char *database = scratch_path("run.db");
    Process process = ACLSIM("run", folder, "-o", database);
    expect_status(process, 1);
    int lines = 0;
    for (const char *at = process.out; (at = strchr(at, '\n')); at++) {
        lines++;
    }
    cr_expect(lines <= 24, "%s", process.out);
    expect_contains(kept_printf("%.*s", (int)strcspn(process.out, "\n"), process.out),
                    "on rank 777 (process 101, device 1 of 10.0.0.97), a kernel faulted");
    expect_text(
        sql_text(database, "SELECT count(*), sum(is_root), count(holder_stream) FROM wait_for"),
        "1024|1|1023");
    const char *again = ACLSIM("run", database, "--json").out;
    expect_text(json_text(again, "$.root_ranks"), "[777]");
    expect_equal(json_integer(again, "$.ranks"), 1024);
    expect_contains(json_text(again, "$.findings[0].message"), "Planted_1");
}

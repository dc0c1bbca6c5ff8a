/* A whole `aclsim run` on 200 MB of invented host logs, beside grep on the same files. */
#include "tests/kit/job_writer.h"
#include "tests/kit/log_writer.h"
#include "tests/kit/process.h"

#include <stdio.h>

enum { FILE_BYTES = 20000000, FILES = 10, TASK_IDS = 1 << 16, KERNELS_PER_STEP = 6, ROUNDS = 3 };

static void add_task(LogWriter *log, Act act, uint32_t stream, uint32_t *task_ids, uint32_t event,
                     int other_lines) {
    for (int i = 0; i < other_lines; i++) {
        log_add(log, "INFO", "KernelLaunch",
                "launch kernel, stream_id=%u, blockDim=48, argsSize=%d, flag=0x0", stream, 64 + i);
    }
    log_add_sent(log, act, stream, task_ids[stream]++ % TASK_IDS, event);
}

/* Returns the folder. Each task comes with `other_lines` lines that tell nothing. */
static const char *write_logs(int other_lines) {
    LogWriter log = {.pid = 812, .thread = 830};
    uint32_t task_ids[2] = {0};
    for (uint32_t file = 0, step = 0; file < FILES; file++) {
        for (; log.text.length < FILE_BYTES; step++) {
            for (int i = 0; i < KERNELS_PER_STEP; i++) {
                add_task(&log, ACT_WORK, step % 2, task_ids, 0, other_lines);
            }
            add_task(&log, ACT_RECORD, step % 2, task_ids, step % 64, other_lines);
            add_task(&log, ACT_WAIT, 1 - step % 2, task_ids, step % 64, other_lines);
            if (step % 32 == 31) {
                log_add_sync_entry(&log, 0);
                log_add_sync_exit(&log, 0);
            }
        }
        scratch_write(kept_printf("plog/plog-812_%u.log", file), text_string(&log.text));
        text_truncate(&log.text, 0);
    }
    text_free(&log.text);
    return scratch_path("plog");
}

/* A training loop's prints, with an error at the very end. */
static const char *write_console(void) {
    Text text = {0};
    for (int step = 0; text.length < (size_t)FILES * FILE_BYTES; step++) {
        text_printf(
            &text,
            "[rank%d]: [2026-03-01 10:00:00] iteration %d | consumed samples: %d | elapsed time "
            "per iteration (ms): 812.4 | learning rate: 1.2E-04 | lm loss: 2.31E+00 |\n",
            step % 8, step, step * 64);
    }
    text_add(&text, "[rank2]: RuntimeError: ACL stream synchronize failed, error code:507035\n");
    const char *path = scratch_write("console.txt", text_string(&text));
    text_free(&text);
    return path;
}

static bool measure(const char *what, const char *folder, int status) {
    Process best = ACLSIM("run", folder);
    for (int round = 1; round < ROUNDS; round++) {
        Process run = ACLSIM("run", folder);
        best = run.cpu_seconds < best.cpu_seconds ? run : best;
    }
    Process peer = RUN("grep", "-rcE", "task_id=[0-9]+", folder);
    double megabytes = FILES * (FILE_BYTES / 1e6);
    printf("logs, %s: %.0f MB/s of CPU time, %d MiB; grep -E %.0f MB/s\n", what,
           megabytes / best.cpu_seconds, (int)(best.peak_bytes >> 20),
           megabytes / peer.cpu_seconds);
    return best.status == status;
}

int main(void) {
    bool ok = measure("every line about a task", write_logs(0), 0);
    ok = measure("9 other lines to a task", write_logs(9), 0) && ok;
    ok = measure("console output", write_console(), 1) && ok;
    Process job = ACLSIM("run", job_write_logs("job", (PlantedJob){1, 1024, 777, PLANTED_FAULT}));
    printf("logs of a failed job of 1,024 ranks: %.2f s of CPU time, %d MiB\n", job.cpu_seconds,
           (int)(job.peak_bytes >> 20));
    return ok && job.status == 1 ? 0 : 1;
}

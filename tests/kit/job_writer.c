#include "tests/kit/job_writer.h"

#include "model/base/numbers.h"
#include "tests/kit/log_writer.h"
#include "tests/kit/scratch.h"

enum { RANKS_PER_HOST = 8, START_S = 100, FAILURE_S = 20000, EXEC_S = 1836, CONNECT_S = 120 };

typedef enum { FORMAT_2024, FORMAT_2025, FORMAT_AICPU, FORMAT_COUNT } LineFormat;

typedef struct {
    PlantedJob job;
    uint64_t random;
    LineFormat format;
    uint32_t rank;
    LogWriter run, debug, device;
} RankWriter;

#define WORLD "10.0.0.0%%eth0_60000_0_17"

static uint32_t neighbour(const RankWriter *writer, uint32_t rank, int step) {
    return (uint32_t)((int)(rank + writer->job.ranks) + step) % writer->job.ranks;
}

/* Each host's clock is off by up to ten seconds, and ranks do not act at the same instant. */
static void set_time(RankWriter *writer, int64_t seconds) {
    seconds += (int64_t)(mix64(writer->job.seed + writer->rank / RANKS_PER_HOST) % 10);
    writer->run.time_us = writer->debug.time_us = writer->device.time_us =
        seconds * US_PER_S + random_below(&writer->random, (uint32_t)US_PER_S);
}

static void add_identity(RankWriter *writer) {
    uint32_t rank = writer->rank;
    uint32_t host = rank / RANKS_PER_HOST;
    uint32_t device = rank % RANKS_PER_HOST;
    set_time(writer, START_S);
    if (writer->format == FORMAT_2024) {
        log_add_hccl(
            &writer->run, "INFO",
            "[HCCL_TRACE]SetupAgent rankNum[%u], rank[%u], rootInfo identifier[" WORLD
            "], server[10.0.0.%u%%eth0], logicDevId[0], phydevId[%u], deviceIp[10.1.%u.%u]",
            writer->job.ranks, rank, host, device, host, device);
    } else {
        log_add_hccl(&writer->run, "INFO",
                     "[Communicator Key Info]identifier[" WORLD "] rankSize[%u]",
                     writer->job.ranks);
        log_add_hccl(&writer->run, "INFO",
                     "[LocalRank Key Info]userRank[%u] hostIp[10.0.0.%u] devicePhyId[%u] "
                     "server[10.0.0.%u%%eth0] deviceIp[10.1.%u.%u]",
                     rank, host, device, host, host, device);
    }
    /* Each rank has a second number, in a communicator with its neighbour. */
    log_add_hccl(&writer->run, "INFO",
                 "hcclCommInitInfo:commId[x], rank[%u], totalRanks[2], serverId[10.0.0.%u%%eth0], "
                 "logicDevId[0], identifier[pair_%u]",
                 rank % 2, host, rank / 2);
}

typedef struct {
    const char *group, *operation;
    uint32_t size, rank, peer, index, count;
} LoggedWait;

static void add_wait(RankWriter *writer, LoggedWait wait) {
    if (writer->format == FORMAT_AICPU) {
        log_add_hccl(&writer->device, "ERROR",
                     "[TaskException]base information is streamId:9, type:NOTIFY WAIT, "
                     "localRank:%u, remoteRank:%u, taskId:5, notifyId:7.",
                     wait.rank, wait.peer);
        log_add_hccl(&writer->device, "ERROR",
                     "[TaskException]opData information is tag:%s_%s, group:%s, opIndex:%u, "
                     "count:%u, dataType:4, opType:%d.",
                     wait.operation, wait.group, wait.group, wait.index, wait.count,
                     string_equal(wait.operation, "AllReduce") ? 2 : 6);
        log_add(&writer->debug, "ERROR", "rtStreamSynchronize",
                "ErrCode=507018, desc=[aicpu exception]");
        return;
    }
    const char *lead = writer->format == FORMAT_2024
                           ? "[TaskExceptionHandler][Callback]Task run failed,"
                           : "[TaskExecStage][Timeout][Host]Task run failed,";
    LogWriter *log = &writer->debug;
    log_add_hccl(
        log, "ERROR",
        "%s base information is streamID:[3], taskID[7], taskType[Notify Wait], tag[%s_%s].", lead,
        wait.operation, wait.group);
    log_add_hccl(log, "ERROR", "%s para information is notify id:[0x50], remote rank:[%u].", lead,
                 wait.peer);
    if (writer->format == FORMAT_2025) {
        log_add_hccl(log, "ERROR",
                     "%s groupRank information is group:[%s], rankSize[%u], rankId[%u].", lead,
                     wait.group, wait.size, wait.rank);
    }
    log_add_hccl(log, "ERROR", "%s opData information is index[%u], count[%u], dataType[float32].",
                 lead, wait.index, wait.count);
    log_add(log, "ERROR", "rtStreamSynchronize", "ErrCode=107020, desc=[task timeout]");
}

/* The ranks wait in a ring. */
static LoggedWait usual_wait(const RankWriter *writer) {
    return (LoggedWait){kept_printf(WORLD),
                        "AllReduce",
                        writer->job.ranks,
                        writer->rank,
                        neighbour(writer, writer->rank, -1),
                        90,
                        4096};
}

static void add_setup_timeout(RankWriter *writer) {
    uint32_t peer = neighbour(writer, writer->rank, -1);
    set_time(writer, START_S + CONNECT_S);
    if (writer->job.cause == PLANTED_NO_LINK) {
        log_add_hccl(&writer->debug, "ERROR",
                     "wait socket establish timeout, role[1] rank[%u] timeout[120]", writer->rank);
        log_add_hccl(
            &writer->debug, "ERROR",
            "  |  192.168.2.199(%u)  |  16666  |  192.168.2.197(%u)  |  0  |  client  | time out |",
            peer, writer->rank);
        return;
    }
    if (writer->rank == (writer->job.culprit == 0)) {
        log_add_hccl(&writer->debug, "ERROR",
                     "topo exchange server get socket timeout! timeout[120 s]");
        for (uint32_t rank = 0; rank < writer->job.ranks; rank++) {
            if (rank != writer->job.culprit) {
                log_add_hccl(&writer->debug, "ERROR", "connected rankinfo[LINE %u]: [%016u];", rank,
                             rank);
            }
        }
    }
    log_add_hccl(&writer->debug, "ERROR", "[Recv][RaSocket]Wait timeout for sockets recv, size[4]");
}

static void add_bystander(RankWriter *writer) {
    PlantedJob job = writer->job;
    uint32_t host = job.culprit / RANKS_PER_HOST;
    uint32_t device = job.culprit % RANKS_PER_HOST;
    bool is_next = writer->rank == neighbour(writer, job.culprit, 1);
    if (job.cause == PLANTED_NO_LINK || job.cause == PLANTED_NO_CONNECTION) {
        add_setup_timeout(writer);
        return;
    }
    set_time(writer, FAILURE_S + 30);
    if (job.cause == PLANTED_BAD_PORT &&
        (is_next || writer->rank == neighbour(writer, job.culprit, -1))) {
        log_add_hccl(&writer->debug, "ERROR", "[Heartbeat]cqe err status[12], ip:[10.1.%u.%u]",
                     host, device);
    } else if (job.cause == PLANTED_LOST_HEARTBEAT) {
        log_add_hccl(&writer->run, "INFO",
                     "local rank [x]: crimer rank [10.0.0.%u/%u] status[LOST] by informer rank [x]",
                     host, device);
    }
    set_time(writer, FAILURE_S + EXEC_S);
    if (job.cause != PLANTED_LOST_HEARTBEAT || !is_next) {
        add_wait(writer, usual_wait(writer));
    }
}

static void add_culprit(RankWriter *writer) {
    LoggedWait wait = usual_wait(writer);
    bool heads = random_below(&writer->random, 2);
    set_time(writer, FAILURE_S);
    switch (writer->job.cause) {
    case PLANTED_FAULT:
        log_add(&writer->debug, "ERROR", "PrintErrorInfoForDavinciTask",
                "Aicore kernel execute failed, device_id=0, stream_id=1, task_id=9, fault "
                "kernel_name=Planted_1");
        if (heads) {
            return;
        }
        break;
    case PLANTED_BEHIND:
        wait.index--;
        break;
    case PLANTED_OTHER_OPERATION:
        wait.operation = heads ? "AllGather" : wait.operation;
        wait.count += !heads;
        break;
    case PLANTED_OTHER_GROUP:
        wait = (LoggedWait){kept_printf("pair_%u", writer->rank / 2),
                            "AllReduce",
                            2,
                            writer->rank % 2,
                            1 - writer->rank % 2,
                            5,
                            8};
        break;
    case PLANTED_LATENESS:
    case PLANTED_BAD_PORT:
        break;
    default:
        return;
    }
    set_time(writer,
             FAILURE_S + EXEC_S + (writer->job.cause == PLANTED_LATENESS ? EXEC_S + 300 : 0));
    add_wait(writer, wait);
}

static void save(LogWriter *log, const char *path) {
    if (log->text.length) {
        scratch_write(path, text_string(&log->text));
    }
    text_free(&log->text);
}

const char *job_write_logs(const char *name, PlantedJob job) {
    uint64_t random = job.seed;
    LineFormat format = random_below(&random, FORMAT_COUNT);
    for (uint32_t rank = 0; rank < job.ranks; rank++) {
        if (rank == job.culprit && job.cause == PLANTED_MISSING_LOG) {
            continue;
        }
        /* Every host gives out the same pids, and a device has pids of its own. */
        uint32_t pid = 100 + rank % RANKS_PER_HOST;
        RankWriter writer = {job,          random_next(&random), format,    rank,
                             {.pid = pid}, {.pid = pid},         {.pid = 7}};
        add_identity(&writer);
        if (job.cause < PLANTED_NO_LINK &&
            random_below(&random, rank == job.culprit ? 2 : 4) == 0) {
            /* Every other harmless error comes in the job's last half hour. */
            uint32_t span_s = random_below(&random, 2) ? 1800 : FAILURE_S - START_S;
            set_time(&writer, FAILURE_S - random_below(&random, span_s));
            log_add(&writer.debug, "ERROR", "DevMemAlloc", "halMemAlloc failed, ErrCode=207001");
        }
        (rank == job.culprit ? add_culprit : add_bystander)(&writer);
        const char *host = kept_printf("%s/host-%u", name, rank / RANKS_PER_HOST);
        save(&writer.run, kept_printf("%s/run/plog/plog-%u_1.log", host, pid));
        save(&writer.debug, kept_printf("%s/debug/plog/plog-%u_1.log", host, pid));
        save(&writer.device, kept_printf("%s/debug/device-0/device-%u_1.log", host, pid));
    }
    return scratch_path(name);
}

/* Real threads that meet in every way: those that must finish, then those that must hang. */
#include "tests/live/programs/modes.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

static aclrtStream first, second;
static aclrtEvent event;
static int *number;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int stage;
static atomic_bool flag;

static void prepare(void) {
    first = new_stream("first");
    second = new_stream("second");
    event = new_event("go");
    number = new_buffer("number", sizeof(int));
}

static pthread_t spawn(void *(*function)(void *), void *argument) {
    pthread_t thread = 0;
    CHECK(pthread_create(&thread, NULL, function, argument));
    return thread;
}

static void show(void) {
    long long now_ns = (long long)aclsimNowNs();
    printf("%d at %lld\n", read_number(number), now_ns);
}

static void add_and_sync(aclrtStream stream) {
    CHECK(LAUNCH_ADD(stream, number, 1, MS));
    CHECK(aclrtSynchronizeStream(stream));
}

static void *count_under_mutex(void *stream) {
    CHECK(aclrtSetDevice(0));
    pthread_mutex_lock(&mutex);
    add_and_sync(stream);
    pthread_mutex_unlock(&mutex);
    return NULL;
}

static void mutexes(void) {
    prepare();
    pthread_t threads[] = {spawn(count_under_mutex, first), spawn(count_under_mutex, second)};
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);
    show();
}

static void await_stage(int wanted) {
    pthread_mutex_lock(&mutex);
    while (stage != wanted) {
        pthread_cond_wait(&changed, &mutex);
    }
    pthread_mutex_unlock(&mutex);
}

static void next_stage(void *unused) {
    (void)unused;
    pthread_mutex_lock(&mutex);
    stage++;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
}

static void *take_turns(void *stream) {
    CHECK(aclrtSetDevice(0));
    for (int turn = stream == second; turn < 40; turn += 2) {
        await_stage(turn);
        add_and_sync(stream);
        next_stage(NULL);
    }
    return NULL;
}

static void conditions(void) {
    prepare();
    pthread_t other = spawn(take_turns, second);
    take_turns(first);
    pthread_join(other, NULL);
    show();
}

static void callback_wakes_main(void) {
    prepare();
    CHECK(LAUNCH_ADD(first, number, 1, MS));
    CHECK(aclrtLaunchHostFunc(first, next_stage, NULL));
    await_stage(1);
    add_and_sync(second);
    show();
}

static void *raise_flag(void *stream) {
    CHECK(aclrtSetDevice(0));
    add_and_sync(stream);
    flag = true;
    return NULL;
}

static void spinning(void) {
    prepare();
    pthread_t other = spawn(raise_flag, second);
    while (!flag) {
    }
    add_and_sync(first);
    pthread_join(other, NULL);
    show();
}

static void *record_late(void *in_poll) {
    if (in_poll) {
        CHECK(aclrtSetDevice(0));
        poll(NULL, 0, 300);
    } else {
        usleep(300000);
        CHECK(aclrtSetDevice(0));
    }
    CHECK(aclrtRecordEvent(event, second));
    return NULL;
}

static void wait_for_latecomer(void *in_poll) {
    prepare();
    pthread_t other = spawn(record_late, in_poll);
    CHECK(aclrtStreamWaitEvent(first, event));
    CHECK(aclrtSynchronizeStreamWithTimeout(first, 60000));
    pthread_join(other, NULL);
    show();
}

static void sleeping(void) { wait_for_latecomer(NULL); }

static void blocked_in_input(void) { wait_for_latecomer(&flag); }

static void *do_nothing(void *unused) { return unused; }

static void bystanders(void) {
    prepare();
    for (int i = 0; i < 20; i++) {
        pthread_join(spawn(do_nothing, NULL), NULL);
        add_and_sync(first);
    }
    show();
}

static void polling(void) {
    prepare();
    CHECK(LAUNCH_ADD(first, number, 1, 100000ULL * MS));
    for (aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY; status;) {
        CHECK(aclrtStreamQuery(first, &status));
    }
    add_and_sync(second);
    show();
}

static void *race_on(void *stream) {
    CHECK(aclrtSetDevice(0));
    add_and_sync(stream);
    return NULL;
}

static void racing(void) {
    prepare();
    pthread_t threads[] = {spawn(race_on, first), spawn(race_on, second)};
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);
}

static void take_mutex(void *unused) {
    (void)unused;
    pthread_mutex_lock(&mutex);
    pthread_mutex_unlock(&mutex);
}

static void callback_needs_mutex(void) {
    prepare();
    pthread_mutex_lock(&mutex);
    CHECK(aclrtLaunchHostFunc(first, take_mutex, NULL));
    aclrtSynchronizeStream(first);
}

static void sync_first(void *unused) {
    (void)unused;
    aclrtSynchronizeStream(first);
}

static void callback_syncs_own_stream(void) {
    prepare();
    CHECK(aclrtLaunchHostFunc(first, sync_first, NULL));
    aclrtSynchronizeStream(first);
}

static void *wait_for_ever(void *unused) {
    CHECK(aclrtSetDevice(0));
    CHECK(aclrtStreamWaitEvent(first, event));
    aclrtSynchronizeStream(first);
    return unused;
}

static void joins_stuck_thread(void) {
    prepare();
    pthread_join(spawn(wait_for_ever, NULL), NULL);
}

static void awaits_stuck_thread(void) {
    prepare();
    spawn(wait_for_ever, NULL);
    await_stage(1);
}

static void *serve(void *unused) {
    while (!flag) {
        aclrtProcessReport(10);
    }
    return unused;
}

static void stuck_beside_callback_thread(void) {
    prepare();
    CHECK(aclrtSubscribeReport(spawn(serve, NULL), second));
    wait_for_ever(NULL);
}

/* The vendor's samples end their callback threads like this. */
static void cancels_callback_thread(void) {
    prepare();
    pthread_t server = spawn(serve, NULL);
    CHECK(aclrtSubscribeReport(server, second));
    add_and_sync(first);
    pthread_cancel(server);
    poll(NULL, 0, 30);
    flag = true;
    pthread_join(server, NULL);
}

static void outlives_main_thread(void) {
    prepare();
    spawn(wait_for_ever, NULL);
    pthread_exit(NULL);
}

static void nobody_serves(void) {
    prepare();
    CHECK(aclrtSubscribeReport(pthread_self(), first));
    CHECK(aclrtLaunchCallback(take_mutex, NULL, ACL_CALLBACK_BLOCK, first));
    aclrtSynchronizeStream(first);
}

static void polls_for_ever(void) {
    prepare();
    for (aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_NOT_READY; !status;) {
        CHECK(aclrtQueryEventStatus(event, &status));
    }
}

static void fills_the_queue(void) {
    prepare();
    CHECK(aclrtStreamWaitEvent(first, event));
    for (int i = 0; i < 5000; i++) {
        CHECK(aclsimLaunch("step", NULL, 0, first));
    }
    CHECK(aclrtRecordEvent(event, second));
}

int main(int count, char **words) {
    (void)count;
    return run_mode((const Mode[]){MODE(mutexes),
                                   MODE(conditions),
                                   MODE(callback_wakes_main),
                                   MODE(spinning),
                                   MODE(sleeping),
                                   MODE(blocked_in_input),
                                   MODE(bystanders),
                                   MODE(polling),
                                   MODE(racing),
                                   MODE(callback_needs_mutex),
                                   MODE(callback_syncs_own_stream),
                                   MODE(joins_stuck_thread),
                                   MODE(awaits_stuck_thread),
                                   MODE(stuck_beside_callback_thread),
                                   MODE(cancels_callback_thread),
                                   MODE(outlives_main_thread),
                                   MODE(nobody_serves),
                                   MODE(polls_for_ever),
                                   MODE(fills_the_queue),
                                   {0}},
                    words[1]);
}

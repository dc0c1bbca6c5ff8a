// The engine benchmark's work as SystemC method processes. Prints the makespan in ns.
#include "tests/bench/ring_workload.h"

#include <systemc>

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

struct Stream : sc_core::sc_module {
    SC_HAS_PROCESS(Stream);

    Stream(const sc_core::sc_module_name &name, int number, long passes)
        : sc_module(name), total(passes * RING_KERNELS) {
        for (int kernel = 0; kernel < RING_KERNELS; kernel++) {
            durations.emplace_back(ring_duration_ns(number, kernel), sc_core::SC_NS);
        }
        SC_METHOD(step);
    }

    void follow(Stream *other) { upstream = other; }

  private:
    void step() {
        long kernel = started % RING_KERNELS;
        long pass = started / RING_KERNELS;
        if (kernel == RING_RECORD_AFTER && records == pass) {
            records++;
            recorded.notify();
        }
        if (kernel == RING_WAIT_BEFORE && upstream->records <= pass) {
            next_trigger(upstream->recorded);
        } else if (started < total) {
            started++;
            next_trigger(durations[kernel]);
        }
    }

    std::vector<sc_core::sc_time> durations;
    sc_core::sc_event recorded;
    Stream *upstream = nullptr;
    long total;
    long started = 0;
    long records = 0;
};

} // namespace

int sc_main(int argc, char *argv[]) {
    long passes = argc > 1 ? std::atol(argv[1]) : 1;
    sc_core::sc_set_time_resolution(1, sc_core::SC_NS);
    std::vector<Stream *> streams(RING_STREAMS);
    for (int i = 0; i < RING_STREAMS; i++) {
        streams[i] = new Stream(sc_core::sc_gen_unique_name("stream"), i, passes);
    }
    for (int i = 0; i < RING_STREAMS; i++) {
        streams[i]->follow(streams[(i + 1) % RING_STREAMS]);
    }
    sc_core::sc_start();
    std::printf("%llu\n", static_cast<unsigned long long>(sc_core::sc_time_stamp().value()));
    return 0;
}

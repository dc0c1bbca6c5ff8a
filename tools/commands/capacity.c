/* aclsim capacity: what load a model can serve, at which batch, wait and number of streams. */
#include "tools/render/capacity.h"
#include "model/base/output_file.h"
#include "model/base/parallel.h"
#include "model/base/suggest.h"
#include "model/network/network_file.h"
#include "tools/cli/option_values.h"
#include "tools/cli/outputs.h"
#include "tools/render/terminal.h"
#include "tools/report/report.h"
#include "traces/table/arrivals.h"

#include <string.h>

enum { DEFAULT_REQUESTS = 100000, MOST_STREAMS = 1024, RATE_DIGITS = 3 };

static const char *parse_count(const char *text, int64_t *value) {
    return quantity_parse(QUANTITY_COUNT, text, value);
}

static const char *parse_time(const char *text, int64_t *value) {
    return quantity_parse(QUANTITY_DURATION, text, value);
}

static const char *parse_rate(const char *text, int64_t *value) {
    size_t length = strlen(text) - (string_ends_with(text, "/s") ? 2 : 0);
    return length && decimal_parse(text, length, RATE_DIGITS, value) == length
               ? NULL
               : "is not a number of requests a second";
}

static const char *parse_gear_time(const char *text, int64_t *value) {
    *value = NO_TIME;
    return string_equal(text, "-") ? NULL : parse_time(text, value);
}

static bool read_durations(const Arguments *arguments, Network *network, Error *error) {
    Numbers times = {0};
    uint32_t gears = network_gear_count(network);
    bool ok = option_values(arguments, "--durations",
                            (ValueKind){parse_gear_time, NO_TIME, TIME_LIMIT_NS}, &times, error);
    if (ok && times.count && times.count != max64(gears, 1)) {
        Text words = {0};
        gears_write(network, &words);
        ok = fail(error, "--durations: the model takes %d, not %u", (int)max64(gears, 1),
                  times.count);
        error_add_help(error, "its gears are: %.400s", gears ? text_string(&words) : "none");
        text_free(&words);
    } else if (ok && times.count) {
        network->has_duration = !gears && times.items[0] != NO_TIME;
        network->duration_ns = network->has_duration ? times.items[0] : 0;
        for (uint32_t i = 0; i < gears; i++) {
            network->variants.items[i].duration_ns = times.items[i];
        }
    }
    vec_free(&times);
    return ok;
}

/* A model may stand in a scenario, which then names the device too. */
static bool read_model(const Arguments *arguments, Network *network, Device *device, Error *error) {
    const char *name = option_value(arguments, "--device");
    return network_load_with_device(network, name ? NULL : device, arguments->operands.items[0],
                                    error) &&
           (device->name || device_load(device, name ? name : DEFAULT_DEVICE_NAME, error));
}

/* "224x224=3". Overwrites the item. */
static bool add_size(RequestSource *source, char *item, Error *error) {
    char *rest = strsep(&item, "=");
    RequestSize size = {.weight = 1};
    bool ok =
        !item || (!parse_count(item, &size.weight) && size.weight > 0 && size.weight <= INT32_MAX);
    while (ok && rest) {
        int64_t value = 0;
        ok = !parse_count(strsep(&rest, "x"), &value) && value > 0;
        vec_push(&size.values, value);
    }
    vec_push(&source->sizes, size);
    if (source->sizes.count > SIZE_MIX_LIMIT) {
        return fail(error, "--mix: more than %d sizes", SIZE_MIX_LIMIT);
    }
    return ok ||
           fail(error, "--mix: size %u is not of the form SIZE=SHARE, such as 224x224=3 or 128=70",
                source->sizes.count);
}

static bool read_requests(const Arguments *arguments, RequestSource *source, Error *error) {
    const char *arrivals = option_value(arguments, "--arrivals");
    const char *mix = option_value(arguments, "--mix");
    source->kind = !arrivals || string_equal(arrivals, "poisson") ? ARRIVALS_POISSON
                   : string_equal(arrivals, "steady")             ? ARRIVALS_STEADY
                                                                  : ARRIVALS_RECORDED;
    bool ok =
        source->kind != ARRIVALS_RECORDED || arrivals_load(&source->recorded_ns, arrivals, error);
    int64_t count = source->recorded_ns.count ? source->recorded_ns.count : DEFAULT_REQUESTS;
    int64_t seed = 1;
    ok = ok &&
         option_integer(arguments, "--requests", 1,
                        source->recorded_ns.count ? count : REQUEST_LIMIT, &count, error) &&
         option_integer(arguments, "--seed", 0, INT32_MAX, &seed, error);
    source->count = (uint32_t)count;
    /* The recorded rate must be that of the arrivals which are served. */
    if (ok && source->kind == ARRIVALS_RECORDED) {
        source->recorded_ns.count = source->count;
        ok = *vec_last(&source->recorded_ns) ||
             fail(error,
                  "--requests: a rate needs arrivals at two times, and %s has no later one "
                  "among its first %u",
                  arrivals, source->count);
    }
    source->seed = (uint64_t)seed;
    char *copy = mix ? string_copy(mix) : NULL;
    for (char *rest = copy; ok && rest;) {
        ok = add_size(source, strsep(&rest, ","), error);
    }
    free(copy);
    return ok;
}

static bool read_upload(const Arguments *arguments, Service *service, Error *error) {
    const char *given = option_value(arguments, "--upload");
    const char *fault = given ? quantity_parse(QUANTITY_SIZE, given, &service->upload_bytes) : NULL;
    return !fault || fail(error, "--upload: '%.100s' %s", given, fault);
}

static bool read_slo(const Arguments *arguments, CapacityStudy *study, Error *error) {
    const char *given = option_value(arguments, "--slo");
    char *copy = given ? string_copy(given) : NULL;
    char *limit = copy;
    int measure = given ? choice_index(LATENCY_WORDS, strsep(&limit, "=")) : LATENCY_P99;
    bool ok =
        !given || (measure >= 0 && limit && !parse_time(limit, &study->slo_ns) && study->slo_ns);
    study->slo_measure = (LatencyMeasure)measure;
    free(copy);
    return ok ||
           fail(error, "--slo: '%.100s' is not of the form p99=20ms, p50=5ms or mean=8ms", given);
}

/* With a limit on latency, whatever was not given is searched. */
static void add_defaults(const CapacityStudy *study, Numbers *batches, Numbers *waits,
                         Numbers *streams) {
    const Service *service = study->service;
    bool searches_batches = !batches->count && study->slo_ns;
    for (int64_t batch = 1; searches_batches && batch < service->largest_batch;) {
        int64_t next = service->largest_batch;
        vec_each (i, &service->gears) {
            int64_t own = service->gears.items[i].batch;
            next = own >= batch ? min64(next, own) : next;
        }
        if (next < service->largest_batch) {
            vec_push(batches, next);
        }
        batch = next + 1;
    }
    if (!batches->count || searches_batches) {
        vec_push(batches, service->largest_batch);
    }
    if (!waits->count) {
        vec_push(waits, 0);
    }
    if (!streams->count) {
        vec_push(streams, 1);
        if (study->slo_ns) {
            vec_push(streams, 2);
        }
    }
}

static bool read_settings(const Arguments *arguments, CapacityStudy *study, Error *error) {
    const Service *service = study->service;
    Numbers batches = {0}, waits = {0}, streams = {0};
    int64_t jobs = parallel_core_count();
    bool ok = read_slo(arguments, study, error) &&
              option_values(arguments, "--rate", (ValueKind){parse_rate, 1, RATE_UNIT * NS_PER_S},
                            &study->rates, error) &&
              option_values(arguments, "--batch", (ValueKind){parse_count, 1, INT32_MAX, 1},
                            &batches, error) &&
              option_values(arguments, "--max-wait", (ValueKind){parse_time, 0, TIME_LIMIT_NS},
                            &waits, error) &&
              option_values(arguments, "--streams", (ValueKind){parse_count, 1, MOST_STREAMS, 1},
                            &streams, error) &&
              option_integer(arguments, "--jobs", 1, MOST_STREAMS, &jobs, error);
    study->jobs = (uint32_t)jobs;
    add_defaults(study, &batches, &waits, &streams);
    if (service->source->kind == ARRIVALS_RECORDED && !study->rates.count && !study->slo_ns) {
        vec_push(&study->rates, requests_recorded_rate(service->source));
    }
    int64_t settings = (int64_t)batches.count * waits.count * streams.count;
    ok = ok && (settings * max64(study->rates.count, 1) <= CAPACITY_POINT_LIMIT ||
                fail(error, "those values make more than %s points",
                     count_text(CAPACITY_POINT_LIMIT).text));
    for (int64_t i = 0; ok && i < settings; i++) {
        ServerSetting setting = {batches.items[i / streams.count / waits.count],
                                 waits.items[i / streams.count % waits.count],
                                 streams.items[i % streams.count]};
        ok = setting.batch <= service->largest_batch ||
             fail(error, "--batch: %d is more than the model's largest batch, %d",
                  (int)setting.batch, (int)service->largest_batch);
        vec_push(&study->curves, (LoadCurve){setting});
    }
    vec_free(&batches);
    vec_free(&waits);
    vec_free(&streams);
    return ok;
}

static bool write_results(const Arguments *arguments, const CapacityStudy *study, Error *error) {
    const char *page = option_value(arguments, "--report");
    Text text = {0};
    if (page) {
        text_add(&text, OUTPUT_REPORT.mark);
        capacity_write_page(study, &text);
    }
    bool ok = !page || output_file_save(page, &text, error);
    text_free(&text);
    if (ok) {
        (option_value(arguments, "--json") ? capacity_write_json : capacity_write_text)(study,
                                                                                        &text);
        terminal_print(stdout, &text);
    }
    return ok;
}

static int capacity(const Arguments *arguments, Error *error) {
    Network network = {0};
    Device device = {0};
    RequestSource source = {0};
    Service service = {&network, &device, &source};
    CapacityStudy study = {&service, .progress = arguments->progress};
    (void)(guard_output(arguments, "--report", &OUTPUT_REPORT, error) &&
           read_model(arguments, &network, &device, error) &&
           read_durations(arguments, &network, error) && read_requests(arguments, &source, error) &&
           read_upload(arguments, &service, error) && service_prepare(&service, error) &&
           read_settings(arguments, &study, error) && capacity_run(&study, error) &&
           write_results(arguments, &study, error));
    capacity_free(&study);
    service_free(&service);
    request_source_free(&source);
    device_free(&device);
    network_free(&network);
    return EXIT_CLEAN;
}

const Command COMMAND_CAPACITY = {
    .name = "capacity",
    .position = 45,
    .usage = "MODEL [--rate R] [--batch N] [--max-wait T] [--streams N] [--slo p99=20ms]",
    .summary = "Find the throughput and latency of a model's server under load",
    .description =
        "MODEL is a description in YAML, or an .om file with --durations. Rates, batches, waits "
        "and\nstreams may be lists (1,2,4) or ranges (100..900:100), and every combination is run.",
    .example = "aclsim capacity model.yaml --rate 500..2000:500 --batch 4,8 --max-wait 2ms\naclsim "
               "capacity resnet50.om --durations 1.1ms,2.4ms,4.3ms --slo p99=20ms",
    .options =
        (const Option[]){
            {"--rate", 0, "R", "requests a second (default: from a light load up to the most)"},
            {"--batch", 0, "N", "the most requests in a batch (default: the largest gear)"},
            {"--max-wait", 0, "T", "how long a request waits for its batch to fill (default 0)"},
            {"--streams", 0, "N", "streams, each with its own copy of the model (default 1)"},
            {"--slo", 0, "p99=T", "find what serves the most within that p99, p50 or mean latency"},
            {"--arrivals", 0, "KIND",
             "poisson (the default), steady, or a file with a time a line"},
            {"--mix", 0, "SIZE=N,...", "the requests' image sizes or dims, with their shares"},
            {"--durations", 0, "T,...",
             "the time of each gear, with - for one that was not measured"},
            {"--upload", 0, "SIZE", "the bytes uploaded for a request, if not those of the inputs"},
            {"--requests", 0, "N", "how many to simulate for each point (default 100000)"},
            {"--seed", 0, "N", "for the arrivals and their sizes (default 1)"},
            {"--jobs", 'j', "N",
             "run on N threads (default: one a core); the results are the same"},
            {"--report", 0, "FILE.html", "write a page that plots latency against load"},
            OPTION_DEVICE,
            OPTION_JSON,
            {NULL}},
    .least_operands = 1,
    .most_operands = 1,
    .run = capacity,
};

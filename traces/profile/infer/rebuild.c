#include "traces/profile/infer/rebuild.h"

void rebuild_rank(Rebuild *rebuild) {
    rebuild->before_merge = merge_rows(&rebuild->capture);
    link_tasks(rebuild);
    find_graph_runs(rebuild);
    if (!rebuild->linked_tasks) {
        infer_edges_from_idle_time(rebuild);
    }
    time_submissions(rebuild);
    fit_timing(rebuild);
    pair_waits(rebuild);
    vec_free(&rebuild->graph_runs);
    find_stalls(rebuild);
    list_host_steps(rebuild);
    connect_host_steps(rebuild);
    vec_each (i, &rebuild->capture.threads) {
        vec_free(&rebuild->capture.threads.items[i].marks_ns);
    }
    scope_index_list_queued(&rebuild->scopes, &rebuild->capture, &rebuild->partners,
                            rebuild->logged_calls);
    vec_free(&rebuild->capture.calls);
    map_free(&rebuild->partners);
}

void rebuild_free(Rebuild *rebuild) {
    capture_free(&rebuild->capture);
    map_free(&rebuild->partners);
    map_free(&rebuild->sources);
    vec_free(&rebuild->edges);
    vec_free(&rebuild->stalls);
    vec_free(&rebuild->steps);
    vec_free(&rebuild->channels);
    vec_free(&rebuild->plans);
    scope_index_free(&rebuild->scopes);
}

/* The changes that a variant makes to a program. docs/whatif.md says what each means. */
#pragma once

#include "sim/dependencies/flow.h"
#include "sim/edit/factor.h"
#include "sim/edit/selector.h"
#include "sim/edit/uncertainty.h"

typedef enum {
    EDIT_FOLLOWS_FLOW = 1 << 0, /* it begins by writing loops out and following the flow */
    EDIT_REORDERS = 1 << 1,    /* it could bring in a hang or a race, as a change of times cannot */
    EDIT_SPREADS = 1 << 2,     /* it is meant to gain by running more at once */
    EDIT_USES_CLAIMS = 1 << 3, /* it can gain from a claim of independence */
} EditTrait;

/* X(name, word in studies, traits). */
#define EDIT_KINDS(X)                                                                              \
    X(SCALE, scale, 0)                                                                             \
    X(SET, set, 0)                                                                                 \
    X(SCALE_HOST, scale_host, 0)                                                                   \
    X(SCALE_LINK, scale_link, 0)                                                                   \
    X(RANKS, ranks, 0)                                                                             \
    X(EVERY_RANK, every_rank, 0)                                                                   \
    X(BUCKET, bucket, EDIT_FOLLOWS_FLOW | EDIT_REORDERS)                                           \
    X(REMOVE_OVERHEAD, remove_overhead, 0)                                                         \
    X(REMOVE_STALLS, remove_stalls, 0)                                                             \
    X(LIMIT_CORES, limit_cores, EDIT_FOLLOWS_FLOW | EDIT_REORDERS)                                 \
    X(RESIZE, resize, 0)                                                                           \
    X(DTYPE, dtype, 0)                                                                             \
    X(REACH_PEAK, reach_peak, 0)                                                                   \
    X(GEAR, gear, EDIT_FOLLOWS_FLOW)                                                               \
    X(GRAPH, graph, EDIT_FOLLOWS_FLOW)                                                             \
    X(DEVICE, device, EDIT_REORDERS)                                                               \
    X(INDEPENDENT, independent, 0)                                                                 \
    X(MOVE, move, EDIT_FOLLOWS_FLOW | EDIT_REORDERS | EDIT_SPREADS | EDIT_USES_CLAIMS)             \
    X(OVERLAP, overlap, EDIT_FOLLOWS_FLOW | EDIT_REORDERS | EDIT_SPREADS | EDIT_USES_CLAIMS)       \
    X(MICROBATCHES, microbatches,                                                                  \
      EDIT_FOLLOWS_FLOW | EDIT_REORDERS | EDIT_SPREADS | EDIT_USES_CLAIMS)                         \
    X(INSTANCES, instances, EDIT_REORDERS | EDIT_SPREADS)                                          \
    X(OPTIMIZE, optimize, EDIT_REORDERS | EDIT_SPREADS)                                            \
    X(STREAMS, streams, EDIT_FOLLOWS_FLOW | EDIT_REORDERS)                                         \
    X(REMOVE, remove, EDIT_FOLLOWS_FLOW | EDIT_REORDERS)                                           \
    X(FUSE, fuse, EDIT_FOLLOWS_FLOW | EDIT_REORDERS)                                               \
    X(DROP_SYNC, drop_sync, EDIT_FOLLOWS_FLOW | EDIT_REORDERS)                                     \
    X(SYNC_TO_EVENT, sync_to_event, EDIT_FOLLOWS_FLOW | EDIT_REORDERS | EDIT_USES_CLAIMS)          \
    X(ASYNC_COPIES, async_copies, EDIT_FOLLOWS_FLOW | EDIT_REORDERS | EDIT_USES_CLAIMS)

typedef enum {
#define X(name, word, traits) EDIT_##name,
    EDIT_KINDS(X)
#undef X
} EditKind;

/* NULL-terminated. */
extern const char *const EDIT_WORDS[];

typedef enum { GEAR_BY_BATCH, GEAR_BY_IMAGE_SIZE, GEAR_BY_DIMS } GearChoice;

/* Everything it points at is borrowed. */
typedef struct {
    EditKind kind;
    GearChoice gear_choice;
    Place place;
    const char *text; /* as a study would spell it */
    Selector select;
    const Selector *others; /* independent: of these, or NULL for the rest; overlap: with these */
    bool independent;       /* move: its tasks are independent of all the rest */
    bool off;               /* given as `false`: it does nothing */
    bool everywhere;        /* resize */
    int64_t factor;
    int64_t duration_ns, add_ns; /* set; NO_TIME and 0 where not given */
    int64_t count;               /* streams; the most tasks in one fused kernel or graph, or 0 */
    int64_t
        captured_ranks; /* ranks, which has N in `count` as bucket has its bytes; 0 if not given */
    const char *target; /* the stream to move to, or the gear's model; may be NULL */
    const Device *device; /* NULL to keep the device and change only `figures` */
    const FigureSetting *figures;
    Cores core_limit; /* limit_cores, for the streams that `select` names; overlap's side stream */
    int64_t batch;    /* microbatches, which has N in `count`; 0 if not given */
    /* resize, whose new size is `count`; dtype has its type in `target`. */
    int64_t from_size;
    const int64_t *gear;
    uint32_t gear_count, figure_count;
} Edit;

enum { JOB_SIZE_LIMIT = 65536, EDITED_CALL_LIMIT = 50000000, MICROBATCH_LIMIT = 64 };

/* An edit that selects everything and changes nothing yet. */
Edit edit_make(EditKind kind);

/* What all variants start from. Threads may share it. */
typedef struct {
    const Program *program;
    /* The rest is from one run with the loops written out, made only if some edit needs it. */
    bool has_run;
    Program *unrolled; /* NULL if there are no loops */
    Flow flow;
    Spans spans;
} Baseline;

/* Works out what these edits need of the baseline, unless that is known already. */
bool baseline_prepare(Baseline *baseline, const Edit *edits, uint32_t count, Error *error);
void baseline_free(Baseline *baseline);

/* The texts hold a sentence a line. */
typedef struct {
    Uncertainty uncertainty;
    bool on_one_replica; /* set before the edits are made: `ranks` then takes the fewest it can */
    /* The variant's `optimize`, or NULL. The optimiser stands on the edits, so it is for whoever
     * made them to run it. */
    const Edit *optimization;
    bool reaches_every_rank;
    /* With that: how much longer the edits would make the run if no outside rank were late. */
    bool has_punctual_change;
    int64_t punctual_change_ns;
    uint32_t scaled_ranks; /* that `ranks` made, or 0 */
    Text effects;          /* what each edit did */
    Text assumptions;      /* what must be true for the result to hold */
    /* How many samples the models run, and ran in the baseline. Both are 0 unless a gear or
     * `instances` changed that. */
    int64_t samples, baseline_samples;
    /* If the last edit had to run check_quickly on its result, this is what that gave. */
    bool is_checked;
    Schedule checked;
    bool keeps_calls; /* in that schedule; set before the edits are made */
} EditLog;

/* For whoever changes the program after that check. */
void edit_log_forget_check(EditLog *log);
void edit_log_free(EditLog *log);

/* Makes `variant` a copy of the prepared baseline with the edits made in order. Free the variant
 * either way. */
bool edits_apply(const Baseline *baseline, const Edit *edits, uint32_t count, Program *variant,
                 EditLog *log, Error *error);

/* Whether any of the edits that are not `off` has it. */
bool edits_have_trait(const Edit *edits, uint32_t count, EditTrait trait);

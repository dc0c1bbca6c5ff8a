/* What a call's work costs on a device: how long it takes when the call does not say. */
#pragma once

#include "model/cost/operator.h"
#include "model/cost/prediction.h"
#include "model/cost/transfer.h"
#include "sim/costing/communication_cost.h"
#include "sim/program/program.h"

/* What is stretched grows by one part in this many. */
enum { STRETCH_PART = 16 };

/* What is known about one of the program's operators. */
typedef struct {
    bool is_parsed, is_predicted, has_shapes, uses_cube;
    double bytes, largest_bytes;
    double loaded_bytes; /* by all its cores together, which may each load the same data */
    double tiles;        /* that a matrix product is dealt out in; 0 for other work */
    Prediction prediction;
} OperatorCost;

/* Remembers each operator's cost, and parses the device's laws only when one is needed.
 * Zero-initialise it, and use it with one program and one device. */
typedef struct {
    struct Predictor *predictor;
    /* For sim/analysis/assumptions.h: those far from any measurement take longer. */
    bool stretches_estimates;
    VEC(OperatorCost) operators;
    Topologies topologies;
} Costing;

void costing_free(Costing *costing);

/* For launches, copies, memsets and collectives. `figures` are the rank's. */
bool task_cost(Costing *costing, const Program *program, uint32_t rank, const int64_t *figures,
               const Call *call, int64_t *duration_ns, Error *error);
/* NULL, with an error that names the call's place, if the operator cannot be costed. */
const Prediction *launch_prediction(Costing *costing, const Program *program, const Call *call,
                                    Error *error);

/* Of an operator in the program. Shapes that make no sense count as none. */
const OperatorCost *operator_sizes(Costing *costing, const Program *program, uint32_t id);

/* Of a copy or a memset. */
Route call_route(const Program *program, const Call *call);
OpText operator_text(const Program *program, const Operator *spec);
/* False if the operator has no shapes, or none that make sense. */
bool operator_shape(const Program *program, uint32_t id, OpShape *shape);
/* Whether the call runs a kernel or a model. */
bool call_computes(const Call *call);
/* The index in Program.ranks of the call's stream; 0 for a default stream. */
uint32_t call_rank(const Program *program, const Call *call);

#include "sim/costing/costing.h"

#include "model/cost/media.h"
#include "model/cost/predictor.h"
#include "model/cost/work.h"
#include "sim/costing/demand.h"

#include <math.h>

/* The piece of a matrix product that one cube core holds at a time, in the vendor's kernels. */
#define TILE_ROWS 128.0
#define TILE_COLUMNS 256.0

void costing_free(Costing *costing) {
    if (costing->predictor) {
        predictor_free(costing->predictor);
        free(costing->predictor);
    }
    vec_free(&costing->operators);
    vec_free(&costing->topologies);
    *costing = (Costing){0};
}

OpText operator_text(const Program *program, const Operator *spec) {
    return (OpText){
        program_text(program, spec->type),           program_text(program, spec->input_shapes),
        program_text(program, spec->input_dtypes),   program_text(program, spec->input_formats),
        program_text(program, spec->output_shapes),  program_text(program, spec->output_dtypes),
        program_text(program, spec->output_formats), program_text(program, spec->attributes)};
}

bool call_computes(const Call *call) {
    return op_runs_model(call->op) ||
           (call->op == OP_LAUNCH && call_task_kind(call) == TASK_KERNEL);
}

uint32_t call_rank(const Program *program, const Call *call) {
    uint32_t rank = call->stream ? program->objects.items[call->stream].rank : 0;
    return rank < program->ranks.count ? rank : 0;
}

static bool is_on_host(const Program *program, Ref buffer) {
    return buffer && program->objects.items[buffer].variety != MEMORY_DEVICE;
}

Route call_route(const Program *program, const Call *call) {
    bool from_host = is_on_host(program, call->object);
    if (is_on_host(program, call_detail(program, call)->other)) {
        return from_host || !call->object ? ROUTE_ON_HOST : ROUTE_DEVICE_TO_HOST;
    }
    return from_host ? ROUTE_HOST_TO_DEVICE : ROUTE_ON_DEVICE;
}

static OperatorCost *cost_slot(Costing *costing, uint32_t operator_id) {
    if (operator_id >= costing->operators.count) {
        vec_lengthen(&costing->operators, operator_id + 1, 0);
    }
    return &costing->operators.items[operator_id];
}

static bool parse_operator(const Program *program, uint32_t id, OpShape *shape, Error *error) {
    OpText text = operator_text(program, &program->operators.items[id]);
    return op_shape_parse(shape, &text, error);
}

bool operator_shape(const Program *program, uint32_t id, OpShape *shape) {
    return parse_operator(program, id, shape, &(Error){0}) && shape->inputs.count;
}

/* Returns false if the device has no such engine. */
static bool predict_media(const Program *program, const Operator *spec, const OpShape *shape,
                          Prediction *prediction) {
    const int64_t *figures = program->device.figures;
    MediaEngine engine = spec->core - CORE_MEDIA;
    if (!media_engine_exists(figures, engine)) {
        return false;
    }
    *prediction = (Prediction){media_ns(figures, engine, shape, spec->blocks), COST_ASSUMED};
    return true;
}

const Prediction *launch_prediction(Costing *costing, const Program *program, const Call *call,
                                    Error *error) {
    uint32_t id = call_detail(program, call)->operator_id;
    OperatorCost *cost = cost_slot(costing, id);
    if (cost->is_predicted) {
        return &cost->prediction;
    }
    Place place = call_place(program, call);
    OpShape shape;
    Error cause;
    if (!parse_operator(program, id, &shape, &cause)) {
        (void)fail_at(error, place.file, place.line, "%s", cause.message);
        return NULL;
    }
    if (!costing->predictor) {
        costing->predictor = NEW(Predictor);
        *costing->predictor = predictor_make(&program->device);
    }
    const Operator *spec = &program->operators.items[id];
    if (spec->core < CORE_MEDIA || !shape.inputs.count) {
        cost->prediction = predictor_predict(costing->predictor, &shape);
    } else if (!predict_media(program, spec, &shape, &cost->prediction)) {
        (void)fail_at(error, place.file, place.line, "'%s' needs the %s engine, which %s lacks",
                      call_task_name(program, call),
                      MEDIA_ENGINE_INFO[spec->core - CORE_MEDIA].word, program->device.name);
        return NULL;
    }
    if (cost->prediction.source == COST_NO_SHAPES) {
        (void)fail_at(error, place.file, place.line, "'%s' needs a duration",
                      call_task_name(program, call));
        error_add_help(error, "or an 'op' with the shapes of its 'inputs', to predict one from");
        return NULL;
    }
    if (costing->stretches_estimates && !cost_rests_on_measurement(cost->prediction.source)) {
        cost->prediction.ns = scale64(cost->prediction.ns, STRETCH_PART + 1, STRETCH_PART);
    }
    cost->is_predicted = true;
    return &cost->prediction;
}

bool task_cost(Costing *costing, const Program *program, uint32_t rank, const int64_t *figures,
               const Call *call, int64_t *duration_ns, Error *error) {
    const CallDetail *detail = call_detail(program, call);
    if (call->op == OP_LAUNCH) {
        const Prediction *prediction = launch_prediction(costing, program, call, error);
        *duration_ns = prediction ? prediction->ns : 0;
        if (prediction && figures[FIGURE_HAS_CONTENTION]) {
            CostedTask task = {costing, program, figures, call};
            *duration_ns = kernel_ns_on_its_blocks(&task, *duration_ns);
        }
        return prediction;
    }
    *duration_ns =
        op_communicates(call->op)
            ? communication_cost(&costing->topologies, program, figures, rank, call).total_ns
            : copy_ns(figures, call_route(program, call), detail->amount);
    return true;
}

static void measure_operator(OperatorCost *cost, const OpShape *shape) {
    const Tensor *largest = op_largest_tensor(shape);
    KernelWork work = kernel_work(shape);
    cost->bytes = work_bytes(&work);
    cost->largest_bytes = tensor_elements(largest) * largest->element_bytes;
    /* For each step along the inner dimension, a tile loads one column and one row. */
    double products = work.cube_ops / 2;
    cost->loaded_bytes =
        fmax(cost->bytes, products * (1 / TILE_ROWS + 1 / TILE_COLUMNS) * work.cube_bits / 8);
    if (shape->cube_work == CUBE_WORK_MATMUL) {
        cost->tiles = ceil(tensor_elements(&shape->outputs.kept[0]) / (TILE_ROWS * TILE_COLUMNS));
    }
}

const OperatorCost *operator_sizes(Costing *costing, const Program *program, uint32_t id) {
    OperatorCost *cost = cost_slot(costing, id);
    if (!cost->is_parsed) {
        OpShape shape;
        cost->is_parsed = true;
        cost->has_shapes = operator_shape(program, id, &shape);
        cost->uses_cube = shape.cube_work != CUBE_WORK_NONE;
        if (cost->has_shapes) {
            measure_operator(cost, &shape);
        }
    }
    return cost;
}

#include "model/network/timing.h"

#include "model/base/numbers.h"

/* The timing with the least work above `floor`, or NULL. */
static const ModelTiming *next_above(const ModelTiming *timings, size_t count, int64_t floor) {
    const ModelTiming *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (timings[i].work > floor && (!found || timings[i].work < found->work)) {
            found = &timings[i];
        }
    }
    return found;
}

/* How much the time changes over `distance`, along the line from `low` to `high`. */
static int64_t change_ns(const ModelTiming *low, const ModelTiming *high, int64_t distance) {
    int64_t rise_ns = high->duration_ns - low->duration_ns;
    int64_t size_ns = scale64(max64(rise_ns, -rise_ns), distance, high->work - low->work);
    return rise_ns < 0 ? -size_ns : size_ns;
}

static int64_t at_same_throughput_ns(const ModelTiming *timing, int64_t work) {
    return timing->work ? scale64(timing->duration_ns, work, timing->work) : timing->duration_ns;
}

int64_t timings_interpolate(const ModelTiming *timings, size_t count, int64_t work) {
    const ModelTiming *below = NULL;
    for (size_t i = 0; i < count; i++) {
        if (timings[i].work <= work && (!below || timings[i].work > below->work)) {
            below = &timings[i];
        }
    }
    const ModelTiming *above = next_above(timings, count, work);
    if (below) {
        return above ? below->duration_ns + change_ns(below, above, work - below->work)
                     : at_same_throughput_ns(below, work);
    }
    if (!above) {
        return NO_TIME;
    }
    const ModelTiming *second = next_above(timings, count, above->work);
    int64_t least_ns = at_same_throughput_ns(above, work);
    if (!second) {
        return least_ns;
    }
    int64_t on_line_ns = above->duration_ns - change_ns(above, second, above->work - work);
    return min64(max64(on_line_ns, least_ns), above->duration_ns);
}

bool network_is_timed(const Network *network) {
    bool timed = network->has_duration;
    vec_each (i, &network->variants) {
        timed |= network->variants.items[i].duration_ns != NO_TIME;
    }
    return timed;
}

static bool has_unlimited_input(const Network *network) {
    vec_each (i, &network->inputs) {
        const ModelTensor *input = &network->inputs.items[i];
        if (input_has_range(network, input) && shape_elements(&input->shape) == 0) {
            return true;
        }
    }
    return false;
}

/* At that many input elements. */
static int64_t network_duration_ns(const Network *network, int64_t elements) {
    VEC(ModelTiming) timings = {0};
    vec_each (i, &network->variants) {
        int64_t duration_ns = network->variants.items[i].duration_ns;
        if (duration_ns != NO_TIME) {
            vec_push(&timings, (ModelTiming){network_elements(network, i), duration_ns});
        }
    }
    if (network->has_duration && !has_unlimited_input(network)) {
        vec_push(&timings, (ModelTiming){network_elements(network, NONE), network->duration_ns});
    }
    int64_t duration_ns = timings_interpolate(timings.items, timings.count, elements);
    vec_free(&timings);
    return duration_ns == NO_TIME && network->has_duration ? network->duration_ns : duration_ns;
}

/* NO_TIME if the gear or shape was not measured. */
static int64_t given_duration_ns(const Network *network, uint32_t variant) {
    int64_t own_ns = network->variants.items[variant].duration_ns;
    bool takes_models = own_ns == NO_TIME && network->has_duration && variant == network->largest;
    return takes_models ? network->duration_ns : own_ns;
}

int64_t network_gear_duration_ns(const Network *network, uint32_t gear) {
    int64_t measured_ns = given_duration_ns(network, gear);
    return measured_ns != NO_TIME ? measured_ns
                                  : network_duration_ns(network, network_elements(network, gear));
}

bool network_gear_is_measured(const Network *network, uint32_t gear) {
    return given_duration_ns(network, gear) != NO_TIME;
}

/* What an execution must read and write at least once. */
static int64_t network_traffic_bytes(const Network *network) {
    /* Work memory is written by one operator and read by another. */
    int64_t bytes = network->weight_bytes + 2 * network->work_bytes;
    vec_each (i, &network->inputs) {
        bytes = min64(bytes + network_input_bytes(network, i), SIZE_LIMIT);
    }
    vec_each (i, &network->outputs) {
        bytes = min64(bytes + network_output_bytes(network, i), SIZE_LIMIT);
    }
    return bytes;
}

/* Shapes of one size can differ in time, as 1 x 512 and 4 x 128 do, so a shape that was timed takes
 * its own. */
static int64_t ranged_duration_ns(const Dataset *dataset, const Network *network) {
    int64_t elements = 0;
    Numbers dims = {0};
    vec_each (i, &network->shape_order) {
        Shape shape = dataset_input_shape(dataset, network, network->shape_order.items[i]);
        elements = min64(elements + shape_elements(&shape), SIZE_LIMIT);
        for (uint32_t j = 0; j < shape.rank; j++) {
            vec_push(&dims, shape.dimensions[j].most);
        }
    }
    Numbers open = {0};
    uint32_t timed = network_pick_open_dims(network, &dims, &open) == DIMS_FIT
                         ? network_find_variant(network, &open)
                         : NONE;
    vec_free(&dims);
    vec_free(&open);
    int64_t measured_ns = timed == NONE ? NO_TIME : given_duration_ns(network, timed);
    return measured_ns != NO_TIME ? measured_ns : network_duration_ns(network, elements);
}

static int64_t dataset_duration_ns(const Dataset *dataset, const Network *network) {
    if (network->gear_kind != GEARS_NONE) {
        return network_gear_duration_ns(network, dataset_gear(dataset, network));
    }
    if (network_has_ranges(network)) {
        return ranged_duration_ns(dataset, network);
    }
    return network->has_duration ? network->duration_ns : NO_TIME;
}

static int64_t input_aipp_pixels(const Dataset *dataset, const Network *network, uint32_t index) {
    const ModelTensor *input = &network->inputs.items[index];
    const Aipp *dynamic = &dataset_choice(dataset, index)->aipp;
    Shape shape = dataset_input_shape(dataset, network, index);
    int64_t batch = 0;
    ImageSize size = {0};
    if (!shape_as_image(&shape, input->layout, &batch, &size)) {
        batch = dynamic->count;
        size = (ImageSize){0};
    }
    AippImage image = dynamic->count ? dynamic->items[0] : input->static_aipp;
    image = aipp_with_model_size(&image, size);
    size = aipp_read_size(&image);
    return size_product(batch, size_product(max64(size.width, 0), max64(size.height, 0)));
}

static int64_t dataset_aipp_pixels(const Dataset *dataset, const Network *network) {
    int64_t pixels = 0;
    vec_each (i, &network->inputs) {
        if (input_has_aipp(&network->inputs.items[i])) {
            pixels = min64(pixels + input_aipp_pixels(dataset, network, i), SIZE_LIMIT);
        }
    }
    return pixels;
}

static int64_t time_at_rate_ns(int64_t amount, int64_t per_second) {
    return per_second ? scale64(amount, NS_PER_S, per_second) : 0;
}

int64_t dataset_execution_ns(const Dataset *dataset, const Network *network, ModelRates rates) {
    int64_t duration_ns = dataset_duration_ns(dataset, network);
    if (duration_ns == NO_TIME) {
        duration_ns = time_at_rate_ns(network_traffic_bytes(network), rates.memory_bytes_per_s);
        uint32_t gear = dataset_gear(dataset, network);
        if (gear != NONE && network_elements(network, NONE)) {
            duration_ns = scale64(duration_ns, network_elements(network, gear),
                                  network_elements(network, NONE));
        }
    }
    int64_t aipp_ns =
        time_at_rate_ns(dataset_aipp_pixels(dataset, network), rates.aipp_pixels_per_s);
    return min64(duration_ns + aipp_ns, TIME_LIMIT_NS);
}

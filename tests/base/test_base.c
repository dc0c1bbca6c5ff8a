#include "model/base/input_file.h"
#include "model/base/names.h"
#include "model/base/output_file.h"
#include "model/base/suggest.h"
#include "model/text/yaml_read.h"
#include "tests/support/support.h"

#include <string.h>

static int64_t parsed(Quantity quantity, const char *text) {
    int64_t value = 0;
    return quantity_parse(quantity, text, &value) ? -1 : value;
}

Test(units, durations_as_people_type_them) {
    const char *const spellings[] = {"300us", "300 us", "300µs", "0.3ms",
                                     "3e2us", "300US",  ".0003s"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        expect_equal(parsed(QUANTITY_DURATION, spellings[i]), 300000);
    }
    const char *const refused[] = {"300", "us", "-1us", "3 MiB", "1e30s", "", "1,5ms"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        expect_equal(parsed(QUANTITY_DURATION, refused[i]), -1);
    }
}

Test(units, sizes_and_counts) {
    expect_equal(parsed(QUANTITY_SIZE, "1.5KiB"), 1536);
    expect_equal(parsed(QUANTITY_SIZE, "1000"), 1000);
    expect_equal(parsed(QUANTITY_COUNT, "1e6"), 1000000);
    expect_equal(parsed(QUANTITY_COUNT, "1.5"), -1);
}

Test(units, bits_are_not_taken_for_bytes) {
    expect_equal(parsed(QUANTITY_RATE, "200Gb/s"), -1);
    expect_equal(parsed(QUANTITY_RATE, "25GB/s"), 25000000000);
    expect_equal(parsed(QUANTITY_RATE, "25gb/s"), 25000000000);
}

Test(units, nineteen_digits_stay_exact) {
    int64_t ns = 0;
    expect_equal(decimal_parse("1784177143725123.4565", 21, 3, &ns), 21);
    expect_equal(ns, 1784177143725123457);
}

Test(units, written_quantities_read_back) {
    uint64_t seed = 1;
    for (int i = 0; i < 4000; i++) {
        int64_t value =
            (int64_t)(random_next(&seed) >> (5 + i % 59)) & ~(int64_t)(i % 3 ? 0 : 1023);
        Quantity quantity = random_below(&seed, QUANTITY_RATE + 1);
        expect_equal(parsed(quantity, quantity_text(quantity, value).text), value);
    }
    expect_text(duration_text(12345678).text, "12.35 ms");
    expect_text(count_text(-1234567).text, "-1,234,567");
}

/* The keys form runs with gaps, so probes collide, wrap around and step over holes. */
Test(map, agrees_with_an_array_through_puts_and_removals) {
    enum { KEYS = 3000 };
    static const uint32_t run_lengths[] = {1, 7, 256, 300, KEYS};
    uint64_t seed = 1;
    for (size_t run = 0; run < COUNT_OF(run_lengths); run++) {
        uint64_t keys[KEYS];
        uint32_t values[KEYS];
        for (uint32_t i = 0; i < KEYS; i++) {
            keys[i] = i % run_lengths[run] ? keys[i - 1] + 1 : random_next(&seed);
            values[i] = NONE;
        }
        Map map = {0};
        for (uint32_t step = 0; step < 10 * KEYS; step++) {
            uint32_t i = random_below(&seed, KEYS);
            cr_assert(map_get(&map, keys[i]) == values[i], "runs of %u, step %u", run_lengths[run],
                      step);
            values[i] = random_below(&seed, 2) ? step : NONE;
            if (values[i] == NONE) {
                map_remove(&map, keys[i]);
            } else {
                map_put(&map, keys[i], step);
            }
        }
        Map copy = map_clone(&map);
        map_free(&map);
        uint32_t count = 0;
        for (uint32_t i = 0; i < KEYS; i++) {
            cr_assert(map_get(&copy, keys[i]) == values[i]);
            count += values[i] != NONE;
        }
        expect_equal(copy.count, count);
        map_free(&copy);
    }
}

Test(map, interning_numbers_keys_as_they_are_first_seen) {
    Map map = {0};
    for (uint32_t i = 0; i < 1000; i++) {
        expect_equal(map_intern(&map, mix64(i)), i);
        expect_equal(map_intern(&map, mix64(i / 2)), i / 2);
    }
    map_free(&map);
}

Test(names, another_table_joins_without_repeats) {
    Names names = {0};
    Names other = {0};
    free(names_add_all(&names, &other));
    Name both = names_add(&names, "both");
    Name own = names_add(&names, "own");
    Name new_there = names_add(&other, "new");
    Name both_there = names_add(&other, "both");
    Name *numbers = names_add_all(&names, &other);
    names_free(&other);
    expect_equal(numbers[0], 0);
    expect_equal(numbers[both_there], both);
    expect_text(names_text(&names, numbers[new_there]), "new");
    expect_equal(names_find(&names, "new"), numbers[new_there]);
    expect_text(names_text(&names, own), "own");
    free(numbers);
    names_free(&names);
}

Test(text, users_text_stays_text) {
    Text text = {0};
    text_add_json(&text, "</script>\"\xff");
    text_add_csv(&text, "=1+2");
    text_add_visible(&text, "\033[2J卷积");
    text_add_column(&text, "卷积卷积", 6);
    expect_text(text_string(&text), "\"\\u003c/script>\\\"\\ufffd\"\"'=1+2\"\\x1b[2J卷积卷... ");
    text_free(&text);
}

Test(suggest, offers_only_what_is_near) {
    const char *const words[] = {"launch", "record", NULL};
    Error error = {0};
    suggest_among(&error, "lanuch", words);
    suggest_among(&error, "xyz", words);
    expect_text(error.message,
                "\n  help: did you mean 'launch'?\n  help: use one of: launch, record");
}

static const char *loaded(const char *bytes, size_t length) {
    Text text = {0};
    Error error;
    cr_assert(input_file_load_text(scratch_write_bytes("in", bytes, length), 100, &text, &error));
    return kept_text(&text);
}

Test(input_file, every_encoding_becomes_utf8) {
    expect_text(loaded("\xef\xbb\xbfx中", 7), "x中");
    expect_text(loaded("\xff\xfex\0\x2d\x4e", 6), "x中");
    expect_text(loaded("\xfe\xff\0x\x4e\x2d", 6), "x中");
    expect_text(loaded("x\xd6\xd0", 3), "x中");
}

Test(output_file, a_discarded_output_leaves_the_old_one) {
    const char *path = scratch_write("out/file", "old");
    OutputFile file;
    Error error;
    cr_assert(output_file_open(&file, path, &error));
    fputs("new", file.stream);
    output_file_discard(&file);
    expect_text(file_contents(path), "old");
    expect_text(RUN("ls", "-A", scratch_path("out")).out, "file\n");
}

static const char *yaml_problem(const char *text) {
    YamlTree tree;
    Error error = {0};
    yaml_tree_parse(&tree, "f", text, strlen(text), &error);
    yaml_tree_free(&tree);
    return kept_printf("%s", error.message);
}

Test(yaml, refusals_name_the_line) {
    expect_text(yaml_problem("a: 1\na: 2\n"), "f:2: 'a' is given twice");
    expect_contains(yaml_problem("a:\n\t- b\n"), "this line has a tab");
    expect_contains(yaml_problem("```yaml\na: 1\n```\n"), "Markdown fences");
    expect_contains(yaml_problem("a: [b,\n\u00a0c}\n"), "no-break space");
    expect_contains(yaml_problem("a: &x [*x]\n"), "f:1: '*x' refers to no anchor");
    expect_contains(yaml_problem("a: 1\n---\nb: 2\n"), "f:3: a second YAML document");
    Text bomb = {0};
    text_add(&bomb, "a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) {
        text_printf(&bomb, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    }
    expect_contains(yaml_problem(text_string(&bomb)), "aliases expand to more than");
    text_free(&bomb);
}

Test(yaml, merged_keys_yield_to_the_mappings_own) {
    const char *text = "a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}\n";
    YamlTree tree;
    Error error;
    cr_assert(yaml_tree_parse(&tree, "f", text, strlen(text), &error));
    expect_text(yaml_find(yaml_find(&tree.root, "b"), "x")->text, "1");
    expect_text(yaml_find(yaml_find(&tree.root, "b"), "y")->text, "3");
    yaml_tree_free(&tree);
}

Test(units, read_back_a_time_that_was_capped_at_the_limit) {
    int64_t ns = 0;
    cr_expect(!quantity_parse(QUANTITY_DURATION,
                              quantity_text(QUANTITY_DURATION, TIME_LIMIT_NS).text, &ns));
    expect_equal(ns, TIME_LIMIT_NS);
    expect_text(quantity_parse(QUANTITY_DURATION, "1152921504.606846977s", &ns), "is too large");
}

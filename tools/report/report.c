/* The page is page/page.html, then the data in JSON script elements, then the scripts. Everything
 * from the database goes in as a JSON string or number, and the scripts treat it only as text. */
#include "tools/report/report.h"

#include "model/base/embedded.h"
#include "model/text/json_write.h"
#include "sim/store/stored.h"
#include "tools/report/aggregate.h"
#include "tools/report/timeline_data.h"

extern const EmbeddedFile REPORT_PAGE[];

#define REPORT_MARK "<!DOCTYPE html>\n<!-- Written by aclsim -->\n"

const OutputKind OUTPUT_REPORT = {"a report", REPORT_MARK, 0};

/* In tasks and calls. Variants get what the baseline leaves, best first; the first few always get
 * a timeline, aggregated if need be. */
enum { PAGE_SLICES = 2500000, AGGREGATED_SLICES = 200000, LEAST_TIMELINES = 4 };

typedef struct {
    StoredReader *reader;
    OutputFile file;
    Text text;
} Page;

static void write_embedded(Text *text, const char *suffix) {
    for (const EmbeddedFile *file = REPORT_PAGE; file->name; file++) {
        if (string_ends_with(file->name, suffix)) {
            text_add_bytes(text, file->bytes, file->length);
        }
    }
}

static void write_value(Text *text, const Query *query, int column) {
    const char *key = sqlite3_column_name(query->statement, column);
    int type = sqlite3_column_type(query->statement, column);
    if (type == SQLITE_FLOAT) {
        json_add_number(text, key, sqlite3_column_double(query->statement, column));
    } else if (type == SQLITE_INTEGER || type == SQLITE_NULL) {
        json_add_integer(text, key, query_integer(query, column));
    } else {
        json_add_string(text, key, query_text(query, column));
    }
}

/* A table that an older file lacks is empty. */
static void write_table(Page *page, const char *table, const char *condition) {
    json_open(&page->text, table, '[');
    if (!stored_has_table(page->reader->database, table)) {
        text_add_char(&page->text, ']');
        return;
    }
    Query query = query_start(page->reader, "SELECT * FROM %s %s", table, condition);
    while (query_next(&query)) {
        json_open(&page->text, NULL, '{');
        for (int column = 0; column < sqlite3_column_count(query.statement); column++) {
            write_value(&page->text, &query, column);
        }
        text_add_char(&page->text, '}');
    }
    text_add_char(&page->text, ']');
}

static void write_tables(Page *page, uint32_t variant) {
    static const char *const tables[] = {"runs",         "swept_values",     "wait_for",
                                         "source_lines", "finding_subjects", "properties"};
    text_add(&page->text, "<script type=\"application/json\" id=\"tables\">{");
    json_add_integer(&page->text, "variant", variant);
    json_add_integer(&page->text, "pageSlices", PAGE_SLICES);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        write_table(page, tables[i], "");
    }
    json_open(&page->text, "resources", '[');
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        json_open(&page->text, NULL, '{');
        json_add_string(&page->text, "word", RESOURCE_WORDS[resource]);
        json_add_string(&page->text, "phrase", RESOURCE_PHRASES[resource]);
        text_add_char(&page->text, '}');
    }
    text_add_char(&page->text, ']');
    text_add(&page->text, "}</script>\n");
}

/* The tables that are long enough to be worth leaving out with a run's timeline. */
static void write_run_tables(Page *page, uint32_t run) {
    static const char *const tables[] = {"time_by", "syncs", "printouts"};
    char *condition = string_printf("WHERE run = %u", run);
    text_printf(&page->text, "<script type=\"application/json\" id=\"tables-%u\">{", run);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        write_table(page, tables[i], condition);
    }
    text_add(&page->text, "}</script>\n");
    free(condition);
}

/* Takes what the timeline uses from `room`. */
static bool write_timeline(Page *page, uint32_t run, int64_t *room, Error *error) {
    Timeline timeline;
    bool read = stored_read_timeline(&timeline, page->reader, run, error);
    if (read) {
        int64_t slices = (int64_t)timeline.tasks.count + timeline.calls.count;
        bool fits = slices <= max64(*room, AGGREGATED_SLICES);
        int64_t grain_ns = fits ? 0 : timeline_aggregate(&timeline, AGGREGATED_SLICES);
        *room -= slices;
        text_printf(&page->text, "<script type=\"application/json\" id=\"timeline-%u\">", run);
        output_file_write(&page->file, &page->text);
        timeline_data_write(&timeline, grain_ns, page->reader, &page->file);
        text_add(&page->text, "</script>\n");
        write_run_tables(page, run);
    }
    timeline_free(&timeline);
    return read;
}

static bool write_timelines(Page *page, uint32_t variant, Progress *progress, Error *error) {
    Query runs = query_start(page->reader,
                             "SELECT run FROM runs WHERE has_rows = 1 AND run > 0 ORDER BY "
                             "run > (SELECT min(run) FROM runs), run != %u, "
                             "status != 'completed', makespan_ns, run",
                             variant);
    int64_t room = PAGE_SLICES;
    bool written = true;
    for (int count = 0; written && (count < LEAST_TIMELINES || room > 0) && query_next(&runs);
         count++) {
        progress_report(progress, "drawing", count, 0);
        written = write_timeline(page, query_id(&runs, 0), &room, error);
    }
    query_end(&runs);
    return written;
}

bool report_write(StoredReader *reader, uint32_t variant, const char *path, Progress *progress,
                  Error *error) {
    Page page = {.reader = reader};
    uint32_t checked = variant;
    if (!stored_choose_run(reader, &checked, error) || !output_file_open(&page.file, path, error)) {
        return false;
    }
    text_add(&page.text, REPORT_MARK);
    write_embedded(&page.text, ".html");
    text_add(&page.text, "<style>\n");
    write_embedded(&page.text, ".css");
    text_add(&page.text, "</style>\n");
    write_tables(&page, variant);
    bool read =
        write_timelines(&page, variant, progress, error) && stored_reader_check(reader, error);
    text_add(&page.text, "<script>\n\"use strict\";\n");
    write_embedded(&page.text, ".js");
    text_add(&page.text, "const report = openReport();\n</script>\n");
    output_file_write(&page.file, &page.text);
    text_free(&page.text);
    if (!read) {
        output_file_discard(&page.file);
    }
    return read && output_file_commit(&page.file, error);
}

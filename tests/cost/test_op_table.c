/* The operator table reader, through `aclsim predict` and `aclsim calibrate`. */
#include "tests/support/support.h"
#include "traces/table/op_table.h"

#define HEADER "OP Type,Task Duration(us),Input Shapes,Input Data Types\n"
#define ROWS "Add,1.5,\"\"\"8,16;8,16\"\"\",FLOAT16;FLOAT16\nRelu,1234.25,\"\"\"64\"\"\",FLOAT\n"

static const char DIGEST[] = "Add 1500 \"8,16;8,16\" FLOAT16;FLOAT16|Relu 1234250 \"64\" FLOAT|";

static bool add_to_digest(void *text, const OpRow *row, Error *error) {
    (void)error;
    text_printf(text, "%s %lld %s %s|", row->op.type, (long long)row->duration_ns,
                row->op.input_shapes, row->op.input_dtypes);
    return true;
}

/* The rows in brief, or the message that refuses the file. */
static const char *digest_of(const char *path) {
    Text text = {0};
    Error error;
    OpTableRequest request = {
        .path = path, .needs_shapes = true, .take_row = add_to_digest, .context = &text};
    const char *digest =
        kept_printf("%s", op_table_read(&request, &error) ? text_string(&text) : error.message);
    text_free(&text);
    return digest;
}

static const char *digest(const char *table) { return digest_of(scratch_write("t.csv", table)); }

Test(op_table, reads_tables_as_spreadsheets_save_them) {
    expect_text(digest(HEADER ROWS), DIGEST);
    expect_text(digest("\xef\xbb\xbf" HEADER ROWS), DIGEST);
    expect_text(digest("Kernels of step 3,,,\n\n" HEADER ",,,\n" ROWS "\nTotal,1235.75,,\n"),
                DIGEST);
    expect_text(digest("sep=;\r\nop type;TASK DURATION (µs);input_shapes;Input data types\r\n"
                       "Add;1,5;\"\"\"8,16;8,16\"\"\";\"FLOAT16;FLOAT16\"\r\n"
                       "Relu ; 1.234,25;\"\"\"64\"\"\";FLOAT\r\n"),
                DIGEST);
    expect_text(digest("Input Shapes\tType\tDuration(ms)\tInput Data Types\r"
                       "\"\"\"8,16;8,16\"\"\"\tAdd\t1.5e-3\tFLOAT16;FLOAT16\r"
                       "\"\"\"64\"\"\"\tRelu\t1.23425\tFLOAT"),
                DIGEST);
}

Test(op_table, reads_utf16_and_gbk) {
    static const char table[] = HEADER ROWS;
    char wide[2 * sizeof table] = {'\xff', '\xfe'};
    for (size_t i = 0; table[i]; i++) {
        wide[2 * i + 2] = table[i];
    }
    expect_text(digest_of(scratch_write_bytes("wide.csv", wide, sizeof wide)), DIGEST);
    expect_contains(digest(HEADER "\xbc\xd3\xb7\xa8,1,8,FLOAT\n"), "加法 1000");
}

Test(op_table, skips_the_header_of_a_second_table) {
    expect_text(digest(HEADER ROWS HEADER ROWS), kept_printf("%s%s", DIGEST, DIGEST));
}

Test(op_table, prefers_task_duration_to_core_time) {
    expect_contains(digest("OP Type,aicore_time(us),Task Duration(us),Input Shapes\nAdd,1,2,8\n"),
                    "Add 2000");
}

Test(op_table, takes_the_type_from_the_file_name) {
    const char *path =
        scratch_write("Max_Pool_Ascend310.csv", ",Input Shapes,aicore_time(us)\n1,8,2\n");
    expect_contains(digest_of(path), "Max_Pool 2000");
}

Test(op_table, names_the_line_and_cause_of_damage) {
    expect_contains(digest(""), "t.csv: is empty");
    expect_contains(digest("a,b\n1,2\n"), "t.csv:1: this is not a table of operators");
    expect_contains(digest("Name,Duration(us)\nx,1\n"), "t.csv:1: the table has no 'Input Shapes'");
    expect_contains(digest(HEADER ROWS "Add,2,\"\"\"8,"), "t.csv:4: a quoted cell never closes");
    expect_contains(digest(HEADER ROWS "Add,2\n"),
                    "t.csv:4: this row has 2 cells, but the header has 4");
    expect_contains(digest(HEADER "Add,2,8,16,FLOAT\n"), "needs quotes");
    expect_contains(digest(HEADER "Add,fast,8,FLOAT\n"),
                    "t.csv:2: Task Duration(us): 'fast' is not a number");
    expect_contains(digest(HEADER "Add,-2,8,FLOAT\n"), "is not a possible duration");
    expect_contains(digest(HEADER "Add,\"1,234\",8,FLOAT\n"), "could be a decimal or thousands");
    expect_contains(digest("PK\3\4"), "save the sheet as CSV");
}

Test(predict, prints_a_line_for_each_row_without_needing_durations) {
    const char *device = scratch_write("d.yaml", "base: ideal\nkernel_latency: 1us\n"
                                                 "kernel_bandwidth: 1GB/s\n"
                                                 "operators: {Add: {ns: 100 + 2*elements}}\n");
    const char *table = scratch_write("t.csv", "Type,Input Shapes,Input Data Types\n"
                                               "Add,\"8,16;8,16\",FLOAT16\n"
                                               "=Novel,100,FLOAT\n"
                                               "hcom_allReduce,N/A,N/A\n");
    Process process = ACLSIM("predict", "--device", device, table);
    expect_status(process, 0);
    expect_contains(process.out, "row,op_type,predicted_ns,source\n1,Add,356,assumed\n2,");
    expect_contains(process.out, ",1800,roofline\n3,hcom_allReduce,1000,no_shapes\n");
    expect_lacks(process.out, ",=Novel");
    expect_contains(process.err, "far from any measurement: 3 of 3 rows");
}

Test(predict, prints_nothing_for_a_table_with_a_bad_shape) {
    Process process = ACLSIM("predict", scratch_write("t.csv", HEADER ROWS "Add,1,eight,FLOAT\n"));
    expect_status(process, 2);
    expect_text(process.out, "");
    expect_contains(process.err, "t.csv:4: 'eight' is not a shape");
}

Test(predict, takes_null_for_no_shapes) {
    const char *table = scratch_write("t.csv", HEADER "my_kernel,6.5,NULL,NULL\n");
    const char *device = scratch_path("d.yaml");
    expect_contains(ACLSIM("predict", table).out, ",no_shapes\n");
    expect_status(ACLSIM("calibrate", table, "-o", device), 0);
    expect_contains(ACLSIM("predict", "--device", device, table).out, "1,my_kernel,6500,fitted\n");
}

Test(predict, knows_a_revision_in_lower_case) {
    const char *device = scratch_write("d.yaml", "operators: {MatMul: {ns: 77}}\n");
    const char *table = scratch_write("t.csv", HEADER "matmulv2,1,\"8,8;8,8\",FLOAT16\n");
    expect_contains(ACLSIM("predict", "--device", device, table).out, "1,matmulv2,77,");
}

Test(predict, says_when_a_table_gives_nothing_to_compare_or_fit) {
    const char *table =
        scratch_write("t.csv", "Type,Duration(us),Task Type\nhcom_allReduce,2,HCCL\n");
    Process process = ACLSIM("predict", "--compare", table);
    expect_status(process, 2);
    expect_contains(process.err, "nothing to compare");
    expect_contains(ACLSIM("calibrate", table, "-o", scratch_path("d.yaml")).err, "nothing new");
}

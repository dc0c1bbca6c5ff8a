#include "tools/report/columns.h"

enum { TOKEN_NULL, TOKEN_REPEAT, TOKEN_FIRST_DIFFERENCE };

static void write_token(Text *text, uint64_t token) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    char digits[13];
    size_t length = 0;
    for (; token >= 32; token >>= 5) {
        digits[length++] = alphabet[32 | (token & 31)];
    }
    digits[length++] = alphabet[token];
    text_add_bytes(text, digits, length);
}

void column_finish(ColumnWriter *column) {
    if (column->times) {
        write_token(column->text, column->token);
    }
    if (column->times == 2) {
        write_token(column->text, column->token);
    } else if (column->times > 2) {
        write_token(column->text, TOKEN_REPEAT);
        write_token(column->text, column->times - 1);
    }
    column->times = 0;
}

void column_add(ColumnWriter *column, int64_t value) {
    uint64_t token = TOKEN_NULL;
    if (value != NO_TIME) {
        int64_t difference = value - column->last_value;
        uint64_t zigzag = difference < 0 ? 2 * (uint64_t)-difference - 1 : 2 * (uint64_t)difference;
        token = TOKEN_FIRST_DIFFERENCE + zigzag;
        column->last_value = value;
    }
    if (token != column->token) {
        column_finish(column);
    }
    column->token = token;
    column->times++;
}

#include "model/base/units.h"

#include "model/base/memory.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* One unit is 2^shift * 10^exponent base units. Each table starts with those used in writing. */
typedef struct {
    const char *name;
    int exponent, shift;
} UnitSuffix;

static const UnitSuffix COUNT_UNITS[] = {{"", 0, 0}, {0}};
static const UnitSuffix DURATION_UNITS[] = {{"s", 9, 0},  {"ms", 6, 0}, {"us", 3, 0}, {"ns", 0, 0},
                                            {"µs", 3, 0}, {"μs", 3, 0}, {0}};
static const UnitSuffix SIZE_UNITS[] = {
    {"TiB", 0, 40}, {"GiB", 0, 30}, {"MiB", 0, 20}, {"KiB", 0, 10}, {"", 0, 0}, {"B", 0, 0},
    {"kB", 3, 0},   {"MB", 6, 0},   {"GB", 9, 0},   {"TB", 12, 0},  {0}};
static const UnitSuffix RATE_UNITS[] = {
    {"GB/s", 9, 0},   {"MB/s", 6, 0},   {"B/s", 0, 0},    {"kB/s", 3, 0},   {"TB/s", 12, 0},
    {"KiB/s", 0, 10}, {"MiB/s", 0, 20}, {"GiB/s", 0, 30}, {"TiB/s", 0, 40}, {0}};

static const struct {
    const UnitSuffix *units;
    const char *expected;
} QUANTITIES[] = {
    [QUANTITY_COUNT] = {COUNT_UNITS, "is not a whole number"},
    [QUANTITY_DURATION] = {DURATION_UNITS, "is not a duration: write a number and ns, us, ms or s"},
    [QUANTITY_SIZE] = {SIZE_UNITS, "is not a size: write bytes, or a number and KiB, MiB or GiB"},
    [QUANTITY_RATE] = {RATE_UNITS, "is not a rate: write a number and MB/s, GB/s or GiB/s"},
};

static bool is_digit(char character) { return character >= '0' && character <= '9'; }

static size_t skip_digits(const char *text, size_t at, size_t length) {
    while (at < length && is_digit(text[at])) {
        at++;
    }
    return at;
}

/* Adds an "e-3" at `at` to the exponent, and returns where the number ends. */
static size_t read_exponent(const char *text, size_t at, size_t length, int64_t *exponent) {
    enum { BEYOND_ANY_VALUE = 100000 };
    if (at + 1 >= length || (text[at] != 'e' && text[at] != 'E')) {
        return at;
    }
    size_t first = at + 1 + (text[at + 1] == '-' || text[at + 1] == '+');
    size_t end = skip_digits(text, first, length);
    int64_t written = 0;
    for (size_t i = first; i < end; i++) {
        written = min64(written * 10 + (text[i] - '0'), BEYOND_ANY_VALUE);
    }
    *exponent += text[at + 1] == '-' ? -written : written;
    return end > first ? end : at;
}

size_t decimal_parse(const char *text, size_t length, int exponent, int64_t *value) {
    size_t first = length && (text[0] == '-' || text[0] == '+');
    size_t point = skip_digits(text, first, length);
    bool has_point = point < length && text[point] == '.';
    size_t last = has_point ? skip_digits(text, point + 1, length) : point;
    if (last - first == (size_t)has_point) {
        return 0;
    }
    int64_t whole_digits = (int64_t)(point - first) + exponent;
    size_t end = read_exponent(text, last, length, &whole_digits);
    int64_t result = 0;
    size_t at = first;
    for (; whole_digits >= 0 && (at < last || result); whole_digits--, at++) {
        at += at == point;
        int digit = at < last ? text[at] - '0' : 0;
        if (whole_digits ? __builtin_mul_overflow(result, 10, &result) ||
                               __builtin_add_overflow(result, digit, &result)
                         : __builtin_add_overflow(result, digit >= 5, &result)) {
            return 0;
        }
    }
    *value = text[0] == '-' ? -result : result;
    return end;
}

static const UnitSuffix *find_unit(const UnitSuffix *units, const char *name) {
    for (; units->name; units++) {
        if (strcasecmp(units->name, name) == 0) {
            return units;
        }
    }
    return NULL;
}

const char *quantity_parse(Quantity quantity, const char *text, int64_t *value) {
    enum { FRACTION_DIGITS = 6, FRACTION_SCALE = 1000000 };
    size_t length = strlen(text);
    int64_t tiny = 0;
    size_t used = decimal_parse(text, length, -(int)min64((int64_t)length + 400, 1 << 20), &tiny);
    const char *unit_name = text + used + strspn(text + used, " \t");
    const UnitSuffix *unit = used ? find_unit(QUANTITIES[quantity].units, unit_name) : NULL;
    if (strcmp(text, "0") == 0) {
        *value = 0;
        return NULL;
    }
    if (!unit) {
        return QUANTITIES[quantity].expected;
    }
    /* Letter case is otherwise free, but links are quoted in Gb/s, an eighth of GB/s. */
    if (*unit_name >= 'A' && *unit_name <= 'Z' && strstr(unit_name, "b/s")) {
        return "counts bits: divide by 8, and write MB/s or GB/s";
    }
    int64_t whole = 0;
    int64_t fine = 0;
    if (!decimal_parse(text, used, unit->exponent, &whole)) {
        return "is too large";
    }
    bool has_fine = decimal_parse(text, used, unit->exponent + FRACTION_DIGITS, &fine);
    if (whole < 0 || fine < 0) {
        return "is negative";
    }
    if (!*unit->name && has_fine && fine % FRACTION_SCALE) {
        return QUANTITIES[quantity].expected;
    }
    int64_t factor = INT64_C(1) << unit->shift;
    *value =
        unit->shift && has_fine ? scale64(fine, factor, FRACTION_SCALE) : scale64(whole, factor, 1);
    /* The limit itself is read, since times are capped at it and then written. */
    return *value == TIME_LIMIT_NS && whole != TIME_LIMIT_NS ? "is too large" : NULL;
}

static int64_t power_of_ten(int exponent) {
    int64_t power = 1;
    while (exponent-- > 0) {
        power *= 10;
    }
    return power;
}

/* Writes value / 10^decimals without trailing zeros. */
static ShortText fixed_text(int64_t value, int decimals, const char *space, const char *unit) {
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    for (; decimals && size % 10 == 0; decimals--) {
        size /= 10;
    }
    char digits[24];
    char *end = digits + sizeof digits - 1;
    *end = '\0';
    for (int written = 0; size || written <= decimals; written++, size /= 10) {
        if (written && written == decimals) {
            *--end = '.';
        }
        *--end = (char)('0' + size % 10);
    }
    ShortText out;
    stpcpy(stpcpy(stpcpy(stpcpy(out.text, value < 0 ? "-" : ""), end), space), unit);
    return out;
}

static int64_t unit_size(const UnitSuffix *unit) {
    return power_of_ten(unit->exponent) << unit->shift;
}

/* The largest unit that the value fills, or divides into where binary fractions would not read. */
static const UnitSuffix *unit_for(const UnitSuffix *unit, int64_t value, bool exact) {
    while (unit_size(unit) > 1 &&
           (value / unit_size(unit) == 0 || (exact && unit->shift && value % unit_size(unit)))) {
        unit++;
    }
    return unit;
}

ShortText quantity_text(Quantity quantity, int64_t value) {
    const UnitSuffix *unit = unit_for(QUANTITIES[quantity].units, value, true);
    return fixed_text(value / (INT64_C(1) << unit->shift), unit->exponent, "", unit->name);
}

static ShortText rounded_text(const UnitSuffix *units, int64_t value, const char *base_unit) {
    value = max64(value, -TIME_LIMIT_NS);
    const UnitSuffix *unit = unit_for(units, value, false);
    int64_t size = imaxabs(value);
    int64_t whole = size / unit_size(unit);
    int decimals = 3 - (whole >= 10) - (whole >= 100) - (whole >= 1000);
    int64_t scaled = scale64(size, power_of_ten(decimals), unit_size(unit));
    return fixed_text(value < 0 ? -scaled : scaled, decimals, " ",
                      *unit->name ? unit->name : base_unit);
}

ShortText duration_text(int64_t ns) { return rounded_text(DURATION_UNITS, ns, ""); }

ShortText size_text(int64_t bytes) { return rounded_text(SIZE_UNITS, bytes, "B"); }

ShortText count_text(int64_t count) {
    ShortText plain = fixed_text(count, 0, "", "");
    ShortText out;
    char *to = out.text;
    for (const char *from = plain.text; *from; from++) {
        *to++ = *from;
        if (is_digit(*from) && from[1] && strlen(from + 1) % 3 == 0) {
            *to++ = ',';
        }
    }
    *to = '\0';
    return out;
}

ShortText percent_text(int64_t part, int64_t whole) {
    int64_t tenths = whole > 0 && part > 0 ? scale64(part, 1000, whole) : 0;
    if (!tenths && whole > 0 && part > 0) {
        return (ShortText){"<0.1%"};
    }
    bool needs_tenths = tenths < 100 || (tenths > 990 && tenths < 1000);
    return needs_tenths ? fixed_text(tenths, 1, "", "%")
                        : fixed_text(scale64(part, 100, whole), 0, "", "%");
}

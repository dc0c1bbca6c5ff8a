#include "model/cost/decimal.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define LN_2 0.6931471805599453

enum { EXPONENT_LIMIT = 60, WRITTEN_DIGITS = 9 };

/* digits x 10^exponent */
typedef struct {
    int64_t digits;
    int exponent;
} Decimal;

static double times_power_of_ten(double value, int exponent) {
    double power = 1;
    for (int i = abs(exponent); i > 0; i--) {
        power *= 10;
    }
    return exponent < 0 ? value / power : value * power;
}

static Decimal without_trailing_zeros(Decimal decimal) {
    for (; decimal.digits && decimal.digits % 10 == 0; decimal.exponent++) {
        decimal.digits /= 10;
    }
    return decimal;
}

static double value_of(Decimal decimal) {
    decimal = without_trailing_zeros(decimal);
    return times_power_of_ten((double)decimal.digits, decimal.exponent);
}

static Decimal decimal_of(double value, int significant_digits) {
    double size = fmin(fabs(value), 1e60);
    if (size < 1e-40) {
        return (Decimal){0};
    }
    int exponent = (int)floor(portable_log(size) / 2.302585092994046) + 1 - significant_digits;
    int64_t digits = (int64_t)(times_power_of_ten(size, -exponent) + 0.5);
    return without_trailing_zeros((Decimal){value < 0 ? -digits : digits, exponent});
}

static bool is_digit(char character) { return character >= '0' && character <= '9'; }

static int read_exponent(const char **at) {
    const char *next = *at;
    if (*next != 'e' && *next != 'E') {
        return 0;
    }
    bool negative = *++next == '-';
    next += negative || *next == '+';
    int exponent = 0;
    for (; is_digit(*next); *at = ++next) {
        exponent = exponent < 10000 ? exponent * 10 + *next - '0' : exponent;
    }
    return negative ? -exponent : exponent;
}

bool decimal_read(const char **at, double *value) {
    bool negative = **at == '-';
    const char *next = *at + negative;
    Decimal decimal = {0};
    bool in_fraction = false;
    bool has_digits = false;
    for (; is_digit(*next) || (*next == '.' && !in_fraction); next++) {
        if (*next == '.') {
            in_fraction = true;
            continue;
        }
        bool fits = decimal.digits < INT64_C(100000000000000);
        decimal.digits = fits ? decimal.digits * 10 + (*next - '0') : decimal.digits;
        decimal.exponent += !fits - in_fraction;
        has_digits = true;
    }
    decimal.exponent += read_exponent(&next);
    if (!has_digits || abs(decimal.exponent) > EXPONENT_LIMIT) {
        return false;
    }
    *value = negative ? -value_of(decimal) : value_of(decimal);
    *at = next;
    return true;
}

ShortText decimal_text(double value) {
    Decimal decimal = decimal_of(value, WRITTEN_DIGITS);
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, imaxabs(decimal.digits));
    int point = length + decimal.exponent; /* digits before the decimal point */
    const char *sign = decimal.digits < 0 ? "-" : "";
    ShortText out;
    if (point < -3 || decimal.exponent > 4) {
        snprintf(out.text, sizeof out.text, "%s%c%s%se%d", sign, digits[0], length > 1 ? "." : "",
                 digits + 1, point - 1);
    } else if (point <= 0) {
        snprintf(out.text, sizeof out.text, "%s0.%.*s%s", sign, -point, "000", digits);
    } else if (decimal.exponent < 0) {
        snprintf(out.text, sizeof out.text, "%s%.*s.%s", sign, point, digits, digits + point);
    } else {
        snprintf(out.text, sizeof out.text, "%s%s%.*s", sign, digits, decimal.exponent, "0000");
    }
    return out;
}

double decimal_round(double value, int significant_digits) {
    return value_of(decimal_of(value, significant_digits));
}

/* log m = 2 artanh((m - 1) / (m + 1)), whose series is short for m near 1. */
double portable_log(double value) {
    int exponent = 0;
    double mantissa = frexp(value, &exponent);
    if (mantissa < 0.75) {
        mantissa *= 2;
        exponent--;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int odd = 23; odd > 0; odd -= 2) {
        series = series * ratio * ratio + 1.0 / odd;
    }
    return 2 * ratio * series + exponent * LN_2;
}

double portable_exp(double value) {
    double doublings = floor(value / LN_2 + 0.5);
    double rest = value - doublings * LN_2;
    double series = 1;
    for (int order = 14; order > 0; order--) {
        series = 1 + series * rest / order;
    }
    return ldexp(series, (int)doublings);
}

#include "model/network/refusal.h"

#include <stdarg.h>
#include <stdio.h>

void refusal_set(Refusal *refusal, Code code, const char *help, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(refusal->message, sizeof refusal->message, format, arguments);
    va_end(arguments);
    snprintf(refusal->help, sizeof refusal->help, "%s", help ? help : "");
    refusal->code = code;
}

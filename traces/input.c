#include "traces/input.h"

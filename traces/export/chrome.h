/* A schedule in the Chrome trace event format, for Perfetto and MindStudio Insight. */
#pragma once

#include "model/base/output_file.h"
#include "sim/store/timeline.h"

#define CHROME_TRACE_MARK "{\"otherData\": {\"generator\": \"aclsim\"}"

void chrome_trace_write(const Timeline *timeline, OutputFile *file);

/* What a program may tell aclsim's virtual runtime beyond AscendCL: names, and what a kernel costs,
 * touches and computes. A real CANN has none of these calls.
 *
 *     aclsimNextDuration(300000);
 *     aclsimNextWrites(x, sizeof *x);
 *     aclsimNextStandIn(increment);
 *     aclsimLaunch("increment", &x, sizeof x, stream);
 */
#ifndef ACLSIM_H
#define ACLSIM_H

#include "acl/acl.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Computes on the host what a kernel or a model would. It runs when the task ends, and must not
 * call the runtime. A kernel's gets a copy of the launch's arguments. A model's gets an array of
 * pointers: its inputs, then its outputs. Device memory can be read and written directly. */
typedef void (*aclsimStandIn)(void *args, size_t argsSize);

/* Names a stream, event, notify, context, graph or allocation in reports. */
aclError aclsimSetName(const void *handle, const char *name);
aclError aclsimSetThreadName(const char *name);

/* Attaches a stand-in to every kernel and model of that name; NULL removes it. */
aclError aclsimSetStandIn(const char *name, aclsimStandIn standIn);

/* Each of these describes the calling thread's next kernel launch, model execution or
 * aclsimHostWork. */
aclError aclsimNextDuration(uint64_t ns);
/* For the cost model, in the profiler's notation: "MatMul", "64,512;512,512", "64,512", "fp16". */
aclError aclsimNextOperator(const char *type, const char *inputShapes, const char *outputShapes,
                            const char *dataTypes);
aclError aclsimNextCores(uint32_t cube, uint32_t vector);
/* For finding races. Call them once for each range. */
aclError aclsimNextReads(const void *address, size_t size);
aclError aclsimNextWrites(const void *address, size_t size);
/* The task fails with this code, such as ACL_ERROR_RT_AICORE_EXCEPTION. */
aclError aclsimNextFault(aclError code);
aclError aclsimNextStandIn(aclsimStandIn standIn);

/* Launches a kernel that has no binary: the replacement for kernel<<<...>>>(...). */
aclError aclsimLaunch(const char *name, const void *args, size_t argsSize, aclrtStream stream);
/* The calling thread computes for this long in virtual time. */
aclError aclsimHostWork(uint64_t ns);

/* Virtual time since the run began. */
uint64_t aclsimNowNs(void);

#ifdef __cplusplus
}
#endif
#endif

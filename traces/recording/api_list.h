/* The calls that a recording holds, and which argument goes into which field of an entry. The
 * recorder and the virtual library both generate their functions from these lists.
 *
 * X(number in files, name, parameters, arguments, output pointer, payload, fields...).
 * tools/recorder/log.h has the macros that the last three columns use. */
#pragma once

#include "traces/recording/hccl_calls.h"
#include "traces/recording/media_calls.h"

#define UNIFORM_CALLS(X)                                                                           \
    X(20, aclInit, (const char *configPath), (configPath), NO_OUTPUT, NULL, .mode = 0)             \
    X(21, aclFinalize, (void), (), NO_OUTPUT, NULL, .mode = 0)                                     \
    X(22, aclrtSetDevice, (int32_t dev), (dev), NO_OUTPUT, NULL, .amount = dev)                    \
    X(23, aclrtResetDevice, (int32_t dev), (dev), NO_OUTPUT, NULL, .amount = dev)                  \
    X(24, aclrtResetDeviceForce, (int32_t dev), (dev), NO_OUTPUT, NULL, .amount = dev)             \
    X(25, aclrtDeviceEnablePeerAccess, (int32_t peerDeviceId, uint32_t flags),                     \
      (peerDeviceId, flags), NO_OUTPUT, NULL, .amount = peerDeviceId)                              \
    X(26, aclrtDeviceDisablePeerAccess, (int32_t peerDeviceId), (peerDeviceId), NO_OUTPUT, NULL,   \
      .amount = peerDeviceId)                                                                      \
    X(27, aclrtSynchronizeDevice, (void), (), NO_OUTPUT, NULL, .mode = 0)                          \
    X(28, aclrtSynchronizeDeviceWithTimeout, (int32_t timeout), (timeout), NO_OUTPUT, NULL,        \
      .timeout = timeout)                                                                          \
    X(29, aclrtCreateContext, (aclrtContext * context, int32_t dev), (context, dev), context,      \
      NULL, .amount = dev)                                                                         \
    X(30, aclrtDestroyContext, (aclrtContext context), (context), NO_OUTPUT, NULL,                 \
      .object = BITS(context))                                                                     \
    X(31, aclrtSetCurrentContext, (aclrtContext context), (context), NO_OUTPUT, NULL,              \
      .object = BITS(context))                                                                     \
    X(32, aclrtGetCurrentContext, (aclrtContext * context), (context), context, NULL, .mode = 0)   \
    X(33, aclrtCtxGetCurrentDefaultStream, (aclrtStream * stream), (stream), stream, NULL,         \
      .mode = 0)                                                                                   \
    X(34, aclrtSetDeviceResLimit, (int32_t dev, aclrtDevResLimitType type, uint32_t value),        \
      (dev, type, value), NO_OUTPUT, NULL, .amount = dev, .mode = type, .option = value)           \
    X(35, aclrtResetDeviceResLimit, (int32_t dev), (dev), NO_OUTPUT, NULL, .amount = dev)          \
    X(36, aclrtSetStreamResLimit, (aclrtStream stream, aclrtDevResLimitType type, uint32_t value), \
      (stream, type, value), NO_OUTPUT, NULL, .stream = BITS(stream), .mode = type,                \
      .option = value)                                                                             \
    X(37, aclrtResetStreamResLimit, (aclrtStream stream), (stream), NO_OUTPUT, NULL,               \
      .stream = BITS(stream))                                                                      \
    X(40, aclrtCreateStream, (aclrtStream * stream), (stream), stream, NULL, .mode = 0)            \
    X(41, aclrtCreateStreamWithConfig, (aclrtStream * stream, uint32_t priority, uint32_t flag),   \
      (stream, priority, flag), stream, NULL, .amount = priority, .option = flag)                  \
    X(42, aclrtDestroyStream, (aclrtStream stream), (stream), NO_OUTPUT, NULL,                     \
      .stream = BITS(stream))                                                                      \
    X(43, aclrtDestroyStreamForce, (aclrtStream stream), (stream), NO_OUTPUT, NULL,                \
      .stream = BITS(stream))                                                                      \
    X(44, aclrtSynchronizeStream, (aclrtStream stream), (stream), NO_OUTPUT, NULL,                 \
      .stream = BITS(stream))                                                                      \
    X(45, aclrtSynchronizeStreamWithTimeout, (aclrtStream stream, int32_t timeout),                \
      (stream, timeout), NO_OUTPUT, NULL, .stream = BITS(stream), .timeout = timeout)              \
    X(46, aclrtStreamQuery, (aclrtStream stream, aclrtStreamStatus * status), (stream, status),    \
      status, NULL, .stream = BITS(stream))                                                        \
    X(47, aclrtSetStreamFailureMode, (aclrtStream stream, uint64_t mode), (stream, mode),          \
      NO_OUTPUT, NULL, .stream = BITS(stream), .mode = (uint32_t)mode)                             \
    X(48, aclrtStreamAbort, (aclrtStream stream), (stream), NO_OUTPUT, NULL,                       \
      .stream = BITS(stream))                                                                      \
    X(49, aclrtStreamStop, (aclrtStream stream), (stream), NO_OUTPUT, NULL,                        \
      .stream = BITS(stream))                                                                      \
    X(50, aclrtActiveStream, (aclrtStream activeStream, aclrtStream stream),                       \
      (activeStream, stream), NO_OUTPUT, NULL, .stream = BITS(stream),                             \
      .object = BITS(activeStream))                                                                \
    X(55, aclrtCreateEvent, (aclrtEvent * event), (event), event, NULL, .mode = 0)                 \
    X(56, aclrtCreateEventWithFlag, (aclrtEvent * event, uint32_t flag), (event, flag), event,     \
      NULL, .option = flag)                                                                        \
    X(57, aclrtCreateEventExWithFlag, (aclrtEvent * event, uint32_t flag), (event, flag), event,   \
      NULL, .option = flag)                                                                        \
    X(58, aclrtDestroyEvent, (aclrtEvent event), (event), NO_OUTPUT, NULL, .object = BITS(event))  \
    X(59, aclrtRecordEvent, (aclrtEvent event, aclrtStream stream), (event, stream), NO_OUTPUT,    \
      NULL, .object = BITS(event), .stream = BITS(stream))                                         \
    X(60, aclrtRecordEventWithFlag, (aclrtEvent event, aclrtStream stream, uint32_t flag),         \
      (event, stream, flag), NO_OUTPUT, NULL, .object = BITS(event), .stream = BITS(stream),       \
      .option = flag)                                                                              \
    X(61, aclrtResetEvent, (aclrtEvent event, aclrtStream stream), (event, stream), NO_OUTPUT,     \
      NULL, .object = BITS(event), .stream = BITS(stream))                                         \
    X(62, aclrtStreamWaitEvent, (aclrtStream stream, aclrtEvent event), (stream, event),           \
      NO_OUTPUT, NULL, .object = BITS(event), .stream = BITS(stream))                              \
    X(63, aclrtStreamWaitEventWithTimeout,                                                         \
      (aclrtStream stream, aclrtEvent event, int32_t timeout), (stream, event, timeout),           \
      NO_OUTPUT, NULL, .object = BITS(event), .stream = BITS(stream), .timeout = timeout)          \
    X(64, aclrtStreamWaitEventWithFlag,                                                            \
      (aclrtStream stream, aclrtEvent event, uint32_t timeout, uint32_t flag),                     \
      (stream, event, timeout, flag), NO_OUTPUT, NULL, .object = BITS(event),                      \
      .stream = BITS(stream), .timeout = SECONDS(timeout), .option = flag)                         \
    X(65, aclrtSynchronizeEvent, (aclrtEvent event), (event), NO_OUTPUT, NULL,                     \
      .object = BITS(event))                                                                       \
    X(66, aclrtSynchronizeEventWithTimeout, (aclrtEvent event, int32_t timeout), (event, timeout), \
      NO_OUTPUT, NULL, .object = BITS(event), .timeout = timeout)                                  \
    X(67, aclrtQueryEvent, (aclrtEvent event, aclrtEventStatus * status), (event, status), status, \
      NULL, .object = BITS(event))                                                                 \
    X(68, aclrtQueryEventStatus, (aclrtEvent event, aclrtEventRecordedStatus * status),            \
      (event, status), status, NULL, .object = BITS(event))                                        \
    X(69, aclrtQueryEventWaitStatus, (aclrtEvent event, aclrtEventWaitStatus * status),            \
      (event, status), status, NULL, .object = BITS(event))                                        \
    X(70, aclrtEventElapsedTime, (float *ms, aclrtEvent startEvent, aclrtEvent endEvent),          \
      (ms, startEvent, endEvent), ms, NULL, .object = BITS(startEvent), .other = BITS(endEvent))   \
    X(71, aclrtEventGetTimestamp, (aclrtEvent event, uint64_t * timestamp), (event, timestamp),    \
      timestamp, NULL, .object = BITS(event))                                                      \
    X(72, aclrtSetOpWaitTimeout, (uint32_t timeout), (timeout), NO_OUTPUT, NULL,                   \
      .timeout = SECONDS(timeout))                                                                 \
    X(73, aclrtSetOpExecuteTimeOut, (uint32_t timeout), (timeout), NO_OUTPUT, NULL,                \
      .timeout = SECONDS(timeout))                                                                 \
    X(74, aclrtSetOpExecuteTimeOutV2, (uint64_t timeout, uint64_t * actualTimeout),                \
      (timeout, actualTimeout), actualTimeout, NULL, .amount = timeout)                            \
    X(80, aclrtCreateNotify, (aclrtNotify * notify, uint64_t flag), (notify, flag), notify, NULL,  \
      .mode = 0)                                                                                   \
    X(81, aclrtDestroyNotify, (aclrtNotify notify), (notify), NO_OUTPUT, NULL,                     \
      .object = BITS(notify))                                                                      \
    X(82, aclrtRecordNotify, (aclrtNotify notify, aclrtStream stream), (notify, stream),           \
      NO_OUTPUT, NULL, .object = BITS(notify), .stream = BITS(stream))                             \
    X(83, aclrtWaitAndResetNotify, (aclrtNotify notify, aclrtStream stream, uint32_t timeout),     \
      (notify, stream, timeout), NO_OUTPUT, NULL, .object = BITS(notify), .stream = BITS(stream),  \
      .timeout = SECONDS(timeout))                                                                 \
    X(84, aclrtCntNotifyCreate, (aclrtCntNotify * notify, uint64_t flag), (notify, flag), notify,  \
      NULL, .mode = 0)                                                                             \
    X(85, aclrtCntNotifyDestroy, (aclrtCntNotify notify), (notify), NO_OUTPUT, NULL,               \
      .object = BITS(notify))                                                                      \
    X(86, aclrtCntNotifyRecord,                                                                    \
      (aclrtCntNotify notify, aclrtStream stream, aclrtCntNotifyRecordInfo * info),                \
      (notify, stream, info), NO_OUTPUT, NULL, .object = BITS(notify), .stream = BITS(stream),     \
      .mode = info ? info->mode : UINT32_MAX, .amount = info ? info->value : 0)                    \
    X(87, aclrtCntNotifyWaitWithTimeout,                                                           \
      (aclrtCntNotify notify, aclrtStream stream, aclrtCntNotifyWaitInfo * info),                  \
      (notify, stream, info), NO_OUTPUT, NULL, .object = BITS(notify), .stream = BITS(stream),     \
      .mode = info ? info->mode : UINT32_MAX, .amount = info ? info->value : 0,                    \
      .timeout = info ? SECONDS(info->timeout) : 0, .option = info && info->isClear)               \
    X(88, aclrtCntNotifyReset, (aclrtCntNotify notify, aclrtStream stream), (notify, stream),      \
      NO_OUTPUT, NULL, .object = BITS(notify), .stream = BITS(stream))                             \
    X(89, aclrtValueWrite, (void *devAddr, uint64_t value, uint32_t flag, aclrtStream stream),     \
      (devAddr, value, flag, stream), NO_OUTPUT, NULL, .stream = BITS(stream),                     \
      .object = BITS(devAddr), .amount = value)                                                    \
    X(90, aclrtValueWait, (void *devAddr, uint64_t value, uint32_t flag, aclrtStream stream),      \
      (devAddr, value, flag, stream), NO_OUTPUT, NULL, .stream = BITS(stream),                     \
      .object = BITS(devAddr), .amount = value, .mode = flag)                                      \
    X(91, aclrtSubscribeReport, (uint64_t threadId, aclrtStream stream), (threadId, stream),       \
      NO_OUTPUT, NULL, .stream = BITS(stream), .object = threadId)                                 \
    X(92, aclrtUnSubscribeReport, (uint64_t threadId, aclrtStream stream), (threadId, stream),     \
      NO_OUTPUT, NULL, .stream = BITS(stream), .object = threadId)                                 \
    X(93, aclrtProcessReport, (int32_t timeout), (timeout), NO_OUTPUT, NULL, .timeout = timeout)   \
    X(94, aclrtSubscribeHostFunc, (uint64_t hostFuncThreadId, aclrtStream stream),                 \
      (hostFuncThreadId, stream), NO_OUTPUT, NULL, .stream = BITS(stream),                         \
      .object = hostFuncThreadId)                                                                  \
    X(95, aclrtUnSubscribeHostFunc, (uint64_t hostFuncThreadId, aclrtStream stream),               \
      (hostFuncThreadId, stream), NO_OUTPUT, NULL, .stream = BITS(stream),                         \
      .object = hostFuncThreadId)                                                                  \
    X(100, aclrtMalloc, (void **devPtr, size_t size, aclrtMemMallocPolicy policy),                 \
      (devPtr, size, policy), devPtr, NULL, .amount = size)                                        \
    X(101, aclrtMallocAlign32, (void **devPtr, size_t size, aclrtMemMallocPolicy policy),          \
      (devPtr, size, policy), devPtr, NULL, .amount = size)                                        \
    X(102, aclrtMallocCached, (void **devPtr, size_t size, aclrtMemMallocPolicy policy),           \
      (devPtr, size, policy), devPtr, NULL, .amount = size)                                        \
    X(103, aclrtMallocHost, (void **hostPtr, size_t size), (hostPtr, size), hostPtr, NULL,         \
      .amount = size)                                                                              \
    X(104, aclrtFree, (void *devPtr), (devPtr), NO_OUTPUT, NULL, .object = BITS(devPtr))           \
    X(105, aclrtFreeHost, (void *hostPtr), (hostPtr), NO_OUTPUT, NULL, .object = BITS(hostPtr))    \
    X(106, aclrtFreeWithDevSync, (void *devPtr), (devPtr), NO_OUTPUT, NULL,                        \
      .object = BITS(devPtr))                                                                      \
    X(107, aclrtFreeHostWithDevSync, (void *hostPtr), (hostPtr), NO_OUTPUT, NULL,                  \
      .object = BITS(hostPtr))                                                                     \
    X(108, aclrtMemcpy,                                                                            \
      (void *dst, size_t destMax, const void *src, size_t count, aclrtMemcpyKind kind),            \
      (dst, destMax, src, count, kind), NO_OUTPUT, NULL, .object = BITS(src), .other = BITS(dst),  \
      .amount = count, .mode = kind, .option = count > destMax)                                    \
    X(109, aclrtMemcpyAsync,                                                                       \
      (void *dst, size_t destMax, const void *src, size_t count, aclrtMemcpyKind kind,             \
       aclrtStream stream),                                                                        \
      (dst, destMax, src, count, kind, stream), NO_OUTPUT, NULL, .stream = BITS(stream),           \
      .object = BITS(src), .other = BITS(dst), .amount = count, .mode = kind,                      \
      .option = count > destMax)                                                                   \
    X(114, aclrtMemcpyAsyncWithCondition,                                                          \
      (void *dst, size_t destMax, const void *src, size_t count, aclrtMemcpyKind kind,             \
       aclrtStream stream),                                                                        \
      (dst, destMax, src, count, kind, stream), NO_OUTPUT, NULL, .stream = BITS(stream),           \
      .object = BITS(src), .other = BITS(dst), .amount = count, .mode = kind,                      \
      .option = count > destMax)                                                                   \
    X(110, aclrtMemset, (void *devPtr, size_t maxCount, int32_t value, size_t count),              \
      (devPtr, maxCount, value, count), NO_OUTPUT, NULL, .other = BITS(devPtr), .amount = count,   \
      .mode = (uint8_t)value, .option = count > maxCount)                                          \
    X(111, aclrtMemsetAsync,                                                                       \
      (void *devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream),            \
      (devPtr, maxCount, value, count, stream), NO_OUTPUT, NULL, .stream = BITS(stream),           \
      .other = BITS(devPtr), .amount = count, .mode = (uint8_t)value, .option = count > maxCount)  \
    X(112, aclrtMallocWithCfg,                                                                     \
      (void **devPtr, size_t size, aclrtMemMallocPolicy policy, aclrtMallocConfig *cfg),           \
      (devPtr, size, policy, cfg), devPtr, NULL, .amount = size)                                   \
    X(113, aclrtMallocHostWithCfg, (void **hostPtr, uint64_t size, aclrtMallocConfig *cfg),        \
      (hostPtr, size, cfg), hostPtr, NULL, .amount = size)                                         \
    X(170, aclrtMemsetD32, (void *ptr, size_t memSize, uint32_t value, size_t count),              \
      (ptr, memSize, value, count), NO_OUTPUT, NULL, .other = BITS(ptr),                           \
      .amount = count * sizeof value, .mode = value, .option = count > memSize / sizeof value)     \
    X(171, aclrtMemsetD32Async,                                                                    \
      (void *ptr, size_t memSize, uint32_t value, size_t count, aclrtStream stream),               \
      (ptr, memSize, value, count, stream), NO_OUTPUT, NULL, .stream = BITS(stream),               \
      .other = BITS(ptr), .amount = count * sizeof value, .mode = value,                           \
      .option = count > memSize / sizeof value)                                                    \
    X(185, aclrtHostRegister,                                                                      \
      (void *ptr, uint64_t size, aclrtHostRegisterType type, void **devPtr),                       \
      (ptr, size, type, devPtr), devPtr, NULL, .object = BITS(ptr), .amount = size,                \
      .value = BITS(ptr))                                                                          \
    X(186, aclrtHostRegisterV2, (void *ptr, uint64_t size, uint32_t flag), (ptr, size, flag),      \
      NO_OUTPUT, NULL, .object = BITS(ptr), .amount = size)                                        \
    X(187, aclrtHostGetDevicePointer, (void *hostPtr, void **devPtr, uint32_t flag),               \
      (hostPtr, devPtr, flag), devPtr, NULL, .object = BITS(hostPtr), .value = BITS(hostPtr))      \
    X(188, aclrtHostUnregister, (void *ptr), (ptr), NO_OUTPUT, NULL, .object = BITS(ptr))          \
    X(115, aclrtBinaryGetFunction,                                                                 \
      (aclrtBinHandle binary, const char *kernelName, aclrtFuncHandle *function),                  \
      (binary, kernelName, function), function, TEXT(kernelName), .object = BITS(binary))          \
    X(116, aclrtBinaryGetFunctionByEntry,                                                          \
      (aclrtBinHandle binary, uint64_t funcEntry, aclrtFuncHandle * function),                     \
      (binary, funcEntry, function), function, NULL, .object = BITS(binary), .amount = funcEntry)  \
    X(117, aclrtLaunchKernel,                                                                      \
      (aclrtFuncHandle function, uint32_t numBlocks, const void *argsData, size_t argsSize,        \
       aclrtStream stream),                                                                        \
      (function, numBlocks, argsData, argsSize, stream), NO_OUTPUT, NULL, .stream = BITS(stream),  \
      .object = BITS(function), .option = numBlocks, .other = BITS(argsData), .amount = argsSize)  \
    X(118, aclrtLaunchKernelV2,                                                                    \
      (aclrtFuncHandle function, uint32_t numBlocks, const void *argsData, size_t argsSize,        \
       aclrtLaunchKernelCfg *cfg, aclrtStream stream),                                             \
      (function, numBlocks, argsData, argsSize, cfg, stream), NO_OUTPUT, NULL,                     \
      .stream = BITS(stream), .object = BITS(function), .option = numBlocks,                       \
      .other = BITS(argsData), .amount = argsSize)                                                 \
    X(125, aclmdlRICaptureBegin, (aclrtStream stream, aclmdlRICaptureMode mode), (stream, mode),   \
      NO_OUTPUT, NULL, .stream = BITS(stream), .mode = mode)                                       \
    X(126, aclmdlRICaptureEnd, (aclrtStream stream, aclmdlRI * graph), (stream, graph), graph,     \
      NULL, .stream = BITS(stream))                                                                \
    X(127, aclmdlRICaptureThreadExchangeMode, (aclmdlRICaptureMode * mode), (mode), mode, NULL,    \
      .mode = mode ? *mode : 0)                                                                    \
    X(128, aclmdlRIExecute, (aclmdlRI graph, int32_t timeout), (graph, timeout), NO_OUTPUT, NULL,  \
      .object = BITS(graph), .timeout = timeout)                                                   \
    X(129, aclmdlRIExecuteAsync, (aclmdlRI graph, aclrtStream stream), (graph, stream), NO_OUTPUT, \
      NULL, .stream = BITS(stream), .object = BITS(graph))                                         \
    X(130, aclmdlRIDestroy, (aclmdlRI graph), (graph), NO_OUTPUT, NULL, .object = BITS(graph))     \
    X(131, aclmdlRIBuildBegin, (aclmdlRI * graph, uint32_t flag), (graph, flag), graph, NULL,      \
      .mode = 0)                                                                                   \
    X(132, aclmdlRIBindStream, (aclmdlRI graph, aclrtStream stream, uint32_t flag),                \
      (graph, stream, flag), NO_OUTPUT, NULL, .stream = BITS(stream), .object = BITS(graph),       \
      .option = flag)                                                                              \
    X(133, aclmdlRIUnbindStream, (aclmdlRI graph, aclrtStream stream), (graph, stream), NO_OUTPUT, \
      NULL, .stream = BITS(stream), .object = BITS(graph))                                         \
    X(134, aclmdlRIEndTask, (aclmdlRI graph, aclrtStream stream), (graph, stream), NO_OUTPUT,      \
      NULL, .stream = BITS(stream), .object = BITS(graph))                                         \
    X(135, aclmdlRIBuildEnd, (aclmdlRI graph, void *reserve), (graph, reserve), NO_OUTPUT, NULL,   \
      .object = BITS(graph))                                                                       \
    X(145, aclmdlUnload, (uint32_t id), (id), NO_OUTPUT, NULL, .amount = id)                       \
    X(152, aclmdlDestroyAIPP, (const aclmdlAIPP *aipp), (aipp), NO_OUTPUT, NULL,                   \
      .object = BITS(aipp))                                                                        \
    X(153, aclmdlSetAIPPInputFormat, (aclmdlAIPP * aipp, aclAippInputFormat format),               \
      (aipp, format), NO_OUTPUT, FLOATS((float)format), .object = BITS(aipp))                      \
    X(154, aclmdlSetAIPPSrcImageSize, (aclmdlAIPP * aipp, int32_t width, int32_t height),          \
      (aipp, width, height), NO_OUTPUT, FLOATS((float)width, (float)height), .object = BITS(aipp)) \
    X(155, aclmdlSetAIPPCscParams,                                                                 \
      (aclmdlAIPP * aipp, int8_t on, int16_t m00, int16_t m01, int16_t m02, int16_t m10,           \
       int16_t m11, int16_t m12, int16_t m20, int16_t m21, int16_t m22, uint8_t out0,              \
       uint8_t out1, uint8_t out2, uint8_t in0, uint8_t in1, uint8_t in2),                         \
      (aipp, on, m00, m01, m02, m10, m11, m12, m20, m21, m22, out0, out1, out2, in0, in1, in2),    \
      NO_OUTPUT,                                                                                   \
      FLOATS(on, m00, m01, m02, m10, m11, m12, m20, m21, m22, out0, out1, out2, in0, in1, in2),    \
      .object = BITS(aipp))                                                                        \
    X(156, aclmdlSetAIPPRbuvSwapSwitch, (aclmdlAIPP * aipp, int8_t on), (aipp, on), NO_OUTPUT,     \
      FLOATS(on), .object = BITS(aipp))                                                            \
    X(157, aclmdlSetAIPPAxSwapSwitch, (aclmdlAIPP * aipp, int8_t on), (aipp, on), NO_OUTPUT,       \
      FLOATS(on), .object = BITS(aipp))                                                            \
    X(158, aclmdlSetAIPPCropParams,                                                                \
      (aclmdlAIPP * aipp, int8_t on, int32_t startW, int32_t startH, int32_t sizeW, int32_t sizeH, \
       uint64_t img),                                                                              \
      (aipp, on, startW, startH, sizeW, sizeH, img), NO_OUTPUT,                                    \
      FLOATS(on, (float)startW, (float)startH, (float)sizeW, (float)sizeH), .object = BITS(aipp),  \
      .amount = img)                                                                               \
    X(159, aclmdlSetAIPPScfParams,                                                                 \
      (aclmdlAIPP * aipp, int8_t on, int32_t inW, int32_t inH, int32_t outW, int32_t outH,         \
       uint64_t img),                                                                              \
      (aipp, on, inW, inH, outW, outH, img), NO_OUTPUT,                                            \
      FLOATS(on, (float)inW, (float)inH, (float)outW, (float)outH), .object = BITS(aipp),          \
      .amount = img)                                                                               \
    X(160, aclmdlSetAIPPPaddingParams,                                                             \
      (aclmdlAIPP * aipp, int8_t on, int32_t top, int32_t bottom, int32_t left, int32_t right,     \
       uint64_t img),                                                                              \
      (aipp, on, top, bottom, left, right, img), NO_OUTPUT,                                        \
      FLOATS(on, (float)top, (float)bottom, (float)left, (float)right), .object = BITS(aipp),      \
      .amount = img)                                                                               \
    X(161, aclmdlSetAIPPDtcPixelMean,                                                              \
      (aclmdlAIPP * aipp, int16_t c0, int16_t c1, int16_t c2, int16_t c3, uint64_t img),           \
      (aipp, c0, c1, c2, c3, img), NO_OUTPUT, FLOATS(c0, c1, c2, c3), .object = BITS(aipp),        \
      .amount = img)                                                                               \
    X(162, aclmdlSetAIPPDtcPixelMin,                                                               \
      (aclmdlAIPP * aipp, float c0, float c1, float c2, float c3, uint64_t img),                   \
      (aipp, c0, c1, c2, c3, img), NO_OUTPUT, FLOATS(c0, c1, c2, c3), .object = BITS(aipp),        \
      .amount = img)                                                                               \
    X(163, aclmdlSetAIPPPixelVarReci,                                                              \
      (aclmdlAIPP * aipp, float c0, float c1, float c2, float c3, uint64_t img),                   \
      (aipp, c0, c1, c2, c3, img), NO_OUTPUT, FLOATS(c0, c1, c2, c3), .object = BITS(aipp),        \
      .amount = img)                                                                               \
    X(175, aclsimSetName, (const void *handle, const char *name), (handle, name), NO_OUTPUT,       \
      TEXT(name), .object = BITS(handle))                                                          \
    X(176, aclsimSetThreadName, (const char *name), (name), NO_OUTPUT, TEXT(name), .mode = 0)      \
    X(177, aclsimNextDuration, (uint64_t ns), (ns), NO_OUTPUT, NULL, .amount = ns)                 \
    X(178, aclsimNextOperator,                                                                     \
      (const char *type, const char *inputShapes, const char *outputShapes,                        \
       const char *dataTypes),                                                                     \
      (type, inputShapes, outputShapes, dataTypes), NO_OUTPUT,                                     \
      TEXT(type, inputShapes, outputShapes, dataTypes), .mode = 0)                                 \
    X(179, aclsimNextCores, (uint32_t cube, uint32_t vector), (cube, vector), NO_OUTPUT, NULL,     \
      .mode = cube, .option = vector)                                                              \
    X(180, aclsimNextReads, (const void *address, size_t size), (address, size), NO_OUTPUT, NULL,  \
      .object = BITS(address), .amount = size)                                                     \
    X(181, aclsimNextWrites, (const void *address, size_t size), (address, size), NO_OUTPUT, NULL, \
      .object = BITS(address), .amount = size)                                                     \
    X(182, aclsimNextFault, (aclError code), (code), NO_OUTPUT, NULL, .amount = code)              \
    X(183, aclsimLaunch,                                                                           \
      (const char *name, const void *args, size_t argsSize, aclrtStream stream),                   \
      (name, args, argsSize, stream), NO_OUTPUT, TEXT(name), .stream = BITS(stream),               \
      .other = BITS(args), .amount = argsSize)                                                     \
    X(184, aclsimHostWork, (uint64_t ns), (ns), NO_OUTPUT, NULL, .amount = ns)

/* The virtual library writes these out, to copy the kernel's arguments. */
#define LAUNCHES_WITH_ARGUMENTS(X)                                                                 \
    X(119, aclrtLaunchKernelWithConfig,                                                            \
      (aclrtFuncHandle function, uint32_t numBlocks, aclrtStream stream,                           \
       aclrtLaunchKernelCfg * cfg, aclrtArgsHandle args, void *reserve),                           \
      (function, numBlocks, stream, cfg, args, reserve), NO_OUTPUT, NULL, .stream = BITS(stream),  \
      .object = BITS(function), .option = numBlocks)                                               \
    X(120, aclrtLaunchKernelWithHostArgs,                                                          \
      (aclrtFuncHandle function, uint32_t numBlocks, aclrtStream stream,                           \
       aclrtLaunchKernelCfg * cfg, void *hostArgs, size_t argsSize,                                \
       aclrtPlaceHolderInfo *placeHolders, size_t placeHolderNum),                                 \
      (function, numBlocks, stream, cfg, hostArgs, argsSize, placeHolders, placeHolderNum),        \
      NO_OUTPUT, NULL, .stream = BITS(stream), .object = BITS(function), .option = numBlocks,      \
      .amount = argsSize)

/* Both write these out, so they have only a number and a name. */
#define IRREGULAR_CALLS(X)                                                                         \
    X(96, aclrtLaunchCallback, _)                                                                  \
    X(97, aclrtLaunchHostFunc, _)                                                                  \
    X(136, aclmdlRICaptureGetInfo, _)                                                              \
    X(140, aclmdlLoadFromFile, _)                                                                  \
    X(141, aclmdlLoadFromFileWithMem, _)                                                           \
    X(142, aclmdlLoadFromMem, _)                                                                   \
    X(143, aclmdlLoadFromMemWithMem, _)                                                            \
    X(146, aclmdlExecute, _)                                                                       \
    X(147, aclmdlExecuteAsync, _)                                                                  \
    X(148, aclmdlSetDynamicBatchSize, _)                                                           \
    X(149, aclmdlSetDynamicHWSize, _)                                                              \
    X(150, aclmdlSetInputDynamicDims, _)                                                           \
    X(151, aclmdlCreateAIPP, _)                                                                    \
    X(164, aclmdlSetInputAIPP, _)                                                                  \
    X(165, aclmdlSetAIPPByInputIndex, _)                                                           \
    X(166, aclmdlSetDatasetTensorDesc, _)                                                          \
    X(167, aclmdlDestroyDataset, _)

/* Only the virtual library logs these. Their fields are those of aclrtMalloc and aclrtFree. A
 * mapping has its address in `object`, its size in `amount` and its physical memory in `other`. */
#define VIRTUAL_ONLY_CALLS(X)                                                                      \
    X(224, aclrtMallocPhysical, _)                                                                 \
    X(225, aclrtFreePhysical, _)                                                                   \
    X(226, aclrtMapMem, _)                                                                         \
    X(227, aclrtUnmapMem, _)                                                                       \
    X(228, acldvppMalloc, _)                                                                       \
    X(229, acldvppFree, _)                                                                         \
    MEDIA_CALLS(X)

/* Only the recorder logs these. The single copies of a batch follow its entry. */
#define RECORDER_ONLY_CALLS(X)                                                                     \
    X(189, aclrtBinaryUnLoad, _)                                                                   \
    X(213, aclrtMemcpyBatch, _)                                                                    \
    X(214, aclrtMemcpyBatchV2, _)                                                                  \
    X(215, aclrtMemcpyBatchAsync, _)                                                               \
    X(216, aclrtMemcpyBatchAsyncV2, _)                                                             \
    HCCL_CALLS(X)

#define RECORDED_CALLS(X)                                                                          \
    UNIFORM_CALLS(X)                                                                               \
    LAUNCHES_WITH_ARGUMENTS(X) IRREGULAR_CALLS(X) VIRTUAL_ONLY_CALLS(X) RECORDER_ONLY_CALLS(X)

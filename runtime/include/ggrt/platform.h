/* What the runtime asks of the C compiler. */
#ifndef GGRT_PLATFORM_H
#define GGRT_PLATFORM_H

#include <float.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error "-ffast-math would change which graph a seed gives: compile this file without it"
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0)
#error "x87 arithmetic would change which graph a seed gives: compile with -msse2 -mfpmath=sse"
#endif

#ifdef __cplusplus
#define GGRT_BEGIN_C extern "C" {
#define GGRT_END_C }
#else
#define GGRT_BEGIN_C
#define GGRT_END_C
#endif

#if defined(__GNUC__) && !defined(__TINYC__)
#define GGRT_GNU 1
#define GGRT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define GGRT_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define GGRT_COLD __attribute__((cold))
#define GGRT_PREFETCH(address) __builtin_prefetch(address)
#else
#define GGRT_GNU 0
#define GGRT_LIKELY(condition) (condition)
#define GGRT_UNLIKELY(condition) (condition)
#define GGRT_COLD
#define GGRT_PREFETCH(address) ((void)0)
#endif

/* Under -Os, forced inlining would double the size of a generator. */
#if GGRT_GNU && !defined(__OPTIMIZE_SIZE__)
#define GGRT_HOT static inline __attribute__((always_inline))
#else
#define GGRT_HOT static inline
#endif

/* A helper of some size. It is inlined too, except in the file of a large grammar, which defines
 * GGRT_COMPACT: there the copies would take the C compiler minutes, and overflow the cache. */
#if GGRT_GNU && (defined(GGRT_COMPACT) || defined(__OPTIMIZE_SIZE__))
#define GGRT_WARM static __attribute__((noinline, unused))
#else
#define GGRT_WARM GGRT_HOT
#endif

#endif

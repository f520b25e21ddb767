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
#else
#define GGRT_GNU 0
#define GGRT_LIKELY(condition) (condition)
#define GGRT_UNLIKELY(condition) (condition)
#define GGRT_COLD
#endif

/* Each of these spends bytes on speed, which -Os asks not to. */
#if GGRT_GNU && !defined(__OPTIMIZE_SIZE__)
#define GGRT_HOT static inline __attribute__((always_inline))
#define GGRT_FLAT __attribute__((flatten))
#define GGRT_PREFETCH(address) __builtin_prefetch(address)
#else
#define GGRT_HOT static inline
#define GGRT_FLAT
#define GGRT_PREFETCH(address) ((void)(address))
#endif

/* A helper of some size, which is inlined only where a function asks for that with GGRT_FLAT.
 * Copies everywhere would double the size of a generator, and the time that it takes to compile. */
#if GGRT_GNU && defined(GGRT_LARGE)
/* Set by the file of a large grammar, where even weighing each call is slow. */
#define GGRT_WARM static __attribute__((unused, noinline))
#elif GGRT_GNU
#define GGRT_WARM static __attribute__((unused))
#else
#define GGRT_WARM static inline
#endif

#endif

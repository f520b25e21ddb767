/* Threads, and a monitor: a lock with one condition to wait on. They are used only where they need
 * no link flag, which rules out glibc before 2.34. Elsewhere no thread starts. */
#ifndef GGRT_THREADING_H
#define GGRT_THREADING_H

#include <stdbool.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

#ifndef GGRT_THREADS
#if defined(_WIN32) || (defined(_POSIX_THREADS) && _POSIX_THREADS > 0 && !defined(__wasi__) &&     \
                        !(defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 34))
#define GGRT_THREADS 1
#else
#define GGRT_THREADS 0
#endif
#endif

#if !GGRT_THREADS

typedef char ggrt_thread, ggrt_monitor;
#define GGRT_THREAD_RESULT int
#define ggrt_core_count() 1L
#define ggrt_thread_start(thread, function, argument) false
#define ggrt_thread_join(thread) (void)(thread)
#define ggrt_monitor_open(monitor) (void)(monitor)
#define ggrt_monitor_close(monitor) (void)(monitor)
#define ggrt_monitor_enter(monitor) (void)(monitor)
#define ggrt_monitor_leave(monitor) (void)(monitor)
#define ggrt_monitor_wait(monitor) (void)(monitor)
#define ggrt_monitor_wake(monitor) (void)(monitor)

#elif defined(_WIN32)

typedef HANDLE ggrt_thread;
typedef struct ggrt_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
} ggrt_monitor;
#define GGRT_THREAD_RESULT DWORD WINAPI
#define ggrt_core_count() ((long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS))
#define ggrt_thread_start(thread, function, argument)                                              \
    ((*(thread) = CreateThread(NULL, 0, function, argument, 0, NULL)) != NULL)
#define ggrt_thread_join(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#define ggrt_monitor_open(monitor)                                                                 \
    (InitializeSRWLock(&(monitor)->lock), InitializeConditionVariable(&(monitor)->condition))
#define ggrt_monitor_close(monitor) (void)(monitor)
#define ggrt_monitor_enter(monitor) AcquireSRWLockExclusive(&(monitor)->lock)
#define ggrt_monitor_leave(monitor) ReleaseSRWLockExclusive(&(monitor)->lock)
#define ggrt_monitor_wait(monitor)                                                                 \
    SleepConditionVariableSRW(&(monitor)->condition, &(monitor)->lock, INFINITE, 0)
#define ggrt_monitor_wake(monitor) WakeAllConditionVariable(&(monitor)->condition)

#else

#include <pthread.h>

typedef pthread_t ggrt_thread;
typedef struct ggrt_monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
} ggrt_monitor;
#define GGRT_THREAD_RESULT void *
#define ggrt_core_count() sysconf(_SC_NPROCESSORS_ONLN)
#define ggrt_thread_start(thread, function, argument)                                              \
    (pthread_create(thread, NULL, function, argument) == 0)
#define ggrt_thread_join(thread) pthread_join(thread, NULL)
#define ggrt_monitor_open(monitor)                                                                 \
    (pthread_mutex_init(&(monitor)->lock, NULL), pthread_cond_init(&(monitor)->condition, NULL))
#define ggrt_monitor_close(monitor)                                                                \
    (pthread_cond_destroy(&(monitor)->condition), pthread_mutex_destroy(&(monitor)->lock))
#define ggrt_monitor_enter(monitor) pthread_mutex_lock(&(monitor)->lock)
#define ggrt_monitor_leave(monitor) pthread_mutex_unlock(&(monitor)->lock)
#define ggrt_monitor_wait(monitor) pthread_cond_wait(&(monitor)->condition, &(monitor)->lock)
#define ggrt_monitor_wake(monitor) pthread_cond_broadcast(&(monitor)->condition)

#endif

#endif

/* The C compiler and the runtime that turn generated C into a program. */
#ifndef GGC_TOOLCHAIN_H
#define GGC_TOOLCHAIN_H

#include "cli/complain.h"
#include "tools/process.h"

/* A plug-in is loaded into ggc, and calls ggc's own copy of the runtime. */
typedef enum Binary { PROGRAM, PLUG_IN } Binary;

typedef struct Toolchain {
    Binary binary;
    Words command;       /* $CC, our flags and $CFLAGS */
    const char *include; /* the folder of ggrt.h */
    const char *library; /* libggrt.a */
} Toolchain;

/* Each of these complains if it fails. */
ggrt_exit toolchain_find(Arena *arena, Binary binary, Toolchain *toolchain);

/* 32 hexadecimal digits that change with anything that would change the program; or NULL. */
const char *toolchain_digest(Arena *arena, const Toolchain *toolchain, const char *code);

/* The same, of some bytes alone. */
const char *digest_of(Arena *arena, const char *bytes, size_t length);

/* `program` appears whole or not at all. */
ggrt_exit toolchain_build(Arena *arena, const Toolchain *toolchain, const char *source,
                          const char *program);

#endif

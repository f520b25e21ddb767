#include "cli/extensions.h"

#include "cli/filesystem.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* Turns the error of the last call to Windows into errno. */
static bool fail_as_windows_says(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: errno = ENOENT; break;
    case ERROR_FILE_EXISTS: errno = EEXIST; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: errno = EACCES; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    case ERROR_NOT_ENOUGH_MEMORY: errno = ENOMEM; break;
    case ERROR_INVALID_NAME: errno = EINVAL; break;
    default: errno = EIO;
    }
    return false;
}

/* For the caller to free. If memory is short it is NULL, which Windows refuses as a path. */
static wchar_t *wide_path(const char *path) {
    int size = MultiByteToWideChar(CP_UTF8, 0, path, -1, NULL, 0);
    wchar_t *wide = (wchar_t *)calloc((size_t)size + 1, sizeof *wide);
    if (wide) MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, size);
    return wide;
}

/* Descriptors. */

static int open_with(const char *path, DWORD rights, DWORD disposition) {
    wchar_t *wide = wide_path(path);
    HANDLE file = CreateFileW(wide, rights, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, disposition,
                              FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) fail_as_windows_says();
    free(wide);
    return file == INVALID_HANDLE_VALUE ? -1 : _open_osfhandle((intptr_t)file, _O_BINARY);
}

static HANDLE handle_of(int descriptor) {
    intptr_t handle = _get_osfhandle(descriptor);
    return (HANDLE)handle;
}

static bool is_regular_file(int descriptor) {
    return GetFileType(handle_of(descriptor)) == FILE_TYPE_DISK;
}

int ggrt_open_to_read(const char *path) {
    return open_with(path, GENERIC_READ, OPEN_EXISTING);
}

uint64_t ggrt_size_of_file(int descriptor) {
    int64_t size = is_regular_file(descriptor) ? _filelengthi64(descriptor) : 0;
    return size > 0 ? (uint64_t)size : 0;
}

long ggrt_read_some(int descriptor, char *bytes, unsigned count) {
    return _read(descriptor, bytes, count);
}

long ggrt_write_some(int descriptor, const char *bytes, unsigned count) {
    return _write(descriptor, bytes, count);
}

bool ggrt_close_file(int descriptor) {
    return _close(descriptor) == 0;
}

/* Outputs. */

/* A doomed file goes when it is closed, however the program ends. */
static void doom_file(int descriptor, bool doomed) {
    FILE_DISPOSITION_INFO fate = {doomed};
    SetFileInformationByHandle(handle_of(descriptor), FileDispositionInfo, &fate, sizeof fate);
}

static bool create_temporary_for(ggrt_output *output, const char *path) {
    size_t folder_length = strlen(path), size = folder_length + 64;
    while (folder_length && !strchr("/\\:", path[folder_length - 1])) folder_length--;
    output->target = _strdup(path);
    char *temporary = output->target ? (char *)malloc(size) : NULL;
    if (!temporary) return false;
    unsigned tries = 0;
    do {
        snprintf(temporary, size, "%.*s" GGRT_TEMPORARY_NAME, (int)folder_length, path,
                 (long)GetCurrentProcessId(), tries++);
        output->descriptor = open_with(temporary, GENERIC_WRITE | DELETE, CREATE_NEW);
    } while (output->descriptor < 0 && errno == EEXIST);
    if (output->descriptor < 0) {
        free(temporary);
        return false;
    }
    doom_file(output->descriptor, true);
    output->temporary = temporary;
    return true;
}

bool ggrt_open_output(ggrt_output *output, const char *path) {
    if (strcmp(path, "-") == 0) return (output->descriptor = _dup(GGRT_STANDARD_OUTPUT)) >= 0;
    int old = open_with(path, GENERIC_WRITE, OPEN_EXISTING);
    if (old < 0) return errno == ENOENT && *path && create_temporary_for(output, path);
    if (!is_regular_file(old)) {
        output->descriptor = old;
        return true;
    }
    _close(old);
    return create_temporary_for(output, path);
}

bool ggrt_close_output(ggrt_output *output) {
    if (output->temporary) doom_file(output->descriptor, false);
    return ggrt_close_file(output->descriptor);
}

bool ggrt_rename_temporary(ggrt_output *output) {
    wchar_t *from = wide_path(output->temporary), *to = wide_path(output->target);
    bool renamed = MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING) || fail_as_windows_says();
    free(from);
    free(to);
    if (!renamed) return false;
    free(output->temporary);
    output->temporary = NULL;
    return true;
}

void ggrt_remove_temporary(ggrt_output *output) {
    wchar_t *wide = wide_path(output->temporary);
    DeleteFileW(wide);
    free(wide);
    free(output->temporary);
    output->temporary = NULL;
}

#endif

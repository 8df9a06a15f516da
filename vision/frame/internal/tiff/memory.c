// libtiff reads from memory only through callbacks, and Go cannot call its variadic functions.
#include "memory.h"

#include <stdio.h>
#include <string.h>

static tmsize_t read_bytes(thandle_t handle, void *into, tmsize_t wanted) {
    memory_file *file = handle;
    if (wanted <= 0 || file->at >= file->size) return 0;
    toff_t left = file->size - file->at, count = (toff_t)wanted < left ? (toff_t)wanted : left;
    memcpy(into, file->data + file->at, count);
    file->at += count;
    return count;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    memory_file *file = handle;
    file->at = offset + (whence == SEEK_CUR ? file->at : whence == SEEK_END ? file->size : 0);
    return file->at;
}

static toff_t size(thandle_t handle) { return ((memory_file *)handle)->size; }
static tmsize_t write_nothing(thandle_t handle, void *from, tmsize_t count) { return -1; }
static int close_nothing(thandle_t handle) { return 0; }

static int keep_error(TIFF *tiff, void *handle, const char *module, const char *format, va_list args) {
    memory_file *file = handle;
    if (!file->error[0]) vsnprintf(file->error, sizeof file->error, format, args);
    return 1;
}

static int drop_warning(TIFF *tiff, void *handle, const char *module, const char *format, va_list args) { return 1; }

TIFF *open_memory(memory_file *file) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_error, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, drop_warning, file);
    TIFF *tiff = TIFFClientOpenExt("TIFF", "rm", file, read_bytes, write_nothing, seek, close_nothing, size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}

uint32_t field32(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

uint16_t field16(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

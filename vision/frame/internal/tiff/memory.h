#include <tiffio.h>

// A memory_file is a TIFF file's bytes, and the first error that libtiff reported for them.
typedef struct {
    const char *data;
    toff_t size, at;
    char error[256];
} memory_file;

TIFF *open_memory(memory_file *file);
uint32_t field32(TIFF *tiff, uint32_t tag);
uint16_t field16(TIFF *tiff, uint32_t tag);

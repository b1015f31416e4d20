#include "app/run/gif_file.h"

#ifdef HAVE_GIFLIB

#include "base/memory.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COLORS = 256, UNCHANGED_INDEX = 0, COLOR_BITS = 8 };
enum { HASH_BITS = 10, HASH_SLOTS = 1 << HASH_BITS };

/* A frame's own colours. Those that differ only in their `dropped_bits` share an entry. */
struct color_table {
    GifColorType colors[MAX_COLORS];
    int count;
    int dropped_bits;
    uint32_t keys[HASH_SLOTS];
    GifPixelType indices[HASH_SLOTS]; /* UNCHANGED_INDEX for a free slot */
};

struct gif_file {
    GifFileType *gif;
    struct sink *sink;
    int width, height;
    struct rgba *shown; /* transparent where nothing is known to be */
    GifPixelType *indices;
};

static int write_bytes(GifFileType *gif, const GifByteType *bytes, int length)
{
    sink_write(gif->UserData, bytes, (size_t)length);
    return length;
}

static void check(const struct gif_file *file, int result)
{
    if (result == GIF_ERROR)
        sink_fail(file->sink, "cannot write %s: %s", file->sink->name,
                  GifErrorString(file->gif->Error));
}

static size_t pixel_count(const struct gif_file *file)
{
    return (size_t)file->width * (size_t)file->height;
}

static void put_endless_loop(const struct gif_file *file)
{
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType for_ever[] = {1, 0, 0};
    check(file, EGifPutExtensionLeader(file->gif, APPLICATION_EXT_FUNC_CODE));
    check(file, EGifPutExtensionBlock(file->gif, sizeof application - 1, application));
    check(file, EGifPutExtensionBlock(file->gif, sizeof for_ever, for_ever));
    check(file, EGifPutExtensionTrailer(file->gif));
}

struct gif_file *gif_file_open(struct sink *sink, int width_px, int height_px)
{
    struct gif_file *file = memory_zeroed(1, sizeof *file);
    *file = (struct gif_file){
        memory_checked(EGifOpen(sink, write_bytes, NULL)), sink, width_px, height_px, NULL, NULL};
    file->shown = memory_zeroed(pixel_count(file), sizeof *file->shown);
    file->indices = memory_zeroed(pixel_count(file), sizeof *file->indices);
    EGifSetGifVersion(file->gif, true);
    check(file, EGifPutScreenDesc(file->gif, width_px, height_px, COLOR_BITS, 0, NULL));
    put_endless_loop(file);
    return file;
}

void gif_file_close(struct gif_file *file)
{
    EGifCloseFile(file->gif, NULL);
    free(file->shown);
    free(file->indices);
    free(file);
}

static bool is_same(const struct rgba *a, const struct rgba *b, size_t count)
{
    return memcmp(a, b, count * sizeof *a) == 0;
}

bool gif_file_differs(const struct gif_file *file, const struct raster *picture)
{
    return !is_same(file->shown, picture->pixels, pixel_count(file));
}

void gif_file_forget(struct gif_file *file)
{
    memset(file->shown, 0, pixel_count(file) * sizeof *file->shown);
}

static struct rect changed_rect(const struct gif_file *file, const struct rgba *pixels)
{
    struct rect rect = {file->width, file->height, 0, 0};
    const struct rgba *shown = file->shown;
    for (int y = 0; y < file->height; y++, pixels += file->width, shown += file->width) {
        if (is_same(shown, pixels, (size_t)file->width))
            continue;
        rect.top = rect.top < y ? rect.top : y;
        rect.bottom = y + 1;
        for (int x = 0; x < rect.left; x++)
            if (!is_same(&shown[x], &pixels[x], 1))
                rect.left = x;
        for (int x = file->width; x > rect.right; x--)
            if (!is_same(&shown[x - 1], &pixels[x - 1], 1))
                rect.right = x;
    }
    return rect;
}

/* UNCHANGED_INDEX if the table is full. */
static GifPixelType index_of(struct color_table *table, struct rgba color)
{
    const int bits = table->dropped_bits;
    const uint32_t key =
        (uint32_t)(color.red >> bits << 16 | color.green >> bits << 8 | color.blue >> bits);
    uint32_t slot = key * UINT32_C(0x9e3779b1) >> (32 - HASH_BITS);
    while (table->indices[slot] != UNCHANGED_INDEX && table->keys[slot] != key)
        slot = (slot + 1) % HASH_SLOTS;
    if (table->indices[slot] == UNCHANGED_INDEX && table->count < MAX_COLORS) {
        table->colors[table->count] = (GifColorType){color.red, color.green, color.blue};
        table->keys[slot] = key;
        table->indices[slot] = (GifPixelType)table->count++;
    }
    return table->indices[slot];
}

/* False if there are too many colours. */
static bool index_changes(struct gif_file *file, const struct rgba *pixels, struct rect rect,
                          struct color_table *table)
{
    /* The background comes first, so that it is exact and a ball leaves no smear on it. */
    index_of(table, pixels[0]);
    GifPixelType *index = file->indices;
    for (int y = rect.top; y < rect.bottom; y++) {
        const size_t row = (size_t)y * (size_t)file->width;
        for (size_t at = row + (size_t)rect.left; at < row + (size_t)rect.right; at++, index++) {
            *index = UNCHANGED_INDEX;
            if (!is_same(&file->shown[at], &pixels[at], 1) &&
                (*index = index_of(table, pixels[at])) == UNCHANGED_INDEX)
                return false;
        }
    }
    return true;
}

static void put_frame(const struct gif_file *file, struct rect rect, struct color_table *table,
                      int centiseconds)
{
    const GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                          .DelayTime = centiseconds,
                                          .TransparentColor = UNCHANGED_INDEX};
    GifByteType extension[4];
    const int length = (int)EGifGCBToExtension(&control, extension);
    check(file, EGifPutExtension(file->gif, GRAPHICS_EXT_FUNC_CODE, length, extension));

    const int bits = GifBitSize(table->count);
    const ColorMapObject map = {
        .ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = table->colors};
    const int width = rect.right - rect.left, height = rect.bottom - rect.top;
    check(file, EGifPutImageDesc(file->gif, rect.left, rect.top, width, height, false, &map));
    check(file, EGifPutLine(file->gif, file->indices, width * height));
}

void gif_file_add(struct gif_file *file, const struct raster *picture, int centiseconds)
{
    const struct rect rect = changed_rect(file, picture->pixels);
    if (rect_is_empty(rect)) {
        gif_file_hold(file, centiseconds);
        return;
    }
    struct color_table table = {.count = 1};
    while (!index_changes(file, picture->pixels, rect, &table))
        table = (struct color_table){.count = 1, .dropped_bits = table.dropped_bits + 1};
    put_frame(file, rect, &table, centiseconds);
    memcpy(file->shown, picture->pixels, pixel_count(file) * sizeof *file->shown);
}

void gif_file_hold(struct gif_file *file, int centiseconds)
{
    file->indices[0] = UNCHANGED_INDEX;
    put_frame(file, (struct rect){0, 0, 1, 1}, &(struct color_table){.count = 1}, centiseconds);
}

#endif

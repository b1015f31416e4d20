#include "app/options/lines.h"

#include "base/clock.h"
#include "base/memory.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16, MAX_UTF8_BYTES = 4, NO_MORE = -1 };
enum { BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd, DOS_END_OF_FILE = 0x1a };

#define NOT_TEXT "is a binary file, not text"

struct lines {
    int fd; /* -1 once it has ended */
    const unsigned char *next, *end;
    size_t bytes_read;
    int64_t waited_us;
    unsigned unit_bytes; /* 1 for UTF-8, 2 for UTF-16, 4 for UTF-32; 0 until it is known */
    bool big_endian;
    bool after_return;
    uint32_t count;
    struct message failure;
    unsigned char chunk[CHUNK_BYTES];
    char text[LINES_MAX_LINE_BYTES + MAX_UTF8_BYTES + 1];
};

struct lines *lines_from_descriptor(int fd)
{
    struct lines *lines = memory_zeroed(1, sizeof *lines);
    lines->fd = fd;
    lines->next = lines->end = lines->chunk;
    return lines;
}

struct lines *lines_from_memory(const unsigned char *bytes, size_t length)
{
    struct lines *lines = lines_from_descriptor(-1);
    if (length > 0) {
        lines->next = bytes;
        lines->end = bytes + length;
    }
    return lines;
}

void lines_close(struct lines *lines)
{
    free(lines);
}

const char *lines_failure(const struct lines *lines)
{
    return lines->failure.text;
}

static bool has_failed(const struct lines *lines)
{
    return lines->failure.length > 0;
}

/* Comes before each read, since reading a named pipe that has no writer yet finds its end. */
static bool await_bytes(struct lines *lines)
{
    const int64_t start_us = clock_now_us();
    const int64_t deadline_us =
        start_us + LINES_MAX_WAIT_SECONDS * US_PER_SECOND - lines->waited_us;
    struct pollfd readable = {.fd = lines->fd, .events = POLLIN};
    const int ready = poll(&readable, 1, clock_poll_timeout(deadline_us, start_us));
    lines->waited_us += clock_now_us() - start_us;
    if (ready == 0)
        message_add(&lines->failure, "has not ended after %d seconds", LINES_MAX_WAIT_SECONDS);
    return ready != 0;
}

/* Reads until `wanted` bytes are in hand. False at the end of the file, or on failure. */
static bool refill(struct lines *lines, size_t wanted)
{
    size_t held = (size_t)(lines->end - lines->next);
    while (held < wanted && lines->fd >= 0 && !has_failed(lines) && await_bytes(lines)) {
        memmove(lines->chunk, lines->next, held);
        const ssize_t got = read(lines->fd, lines->chunk + held, CHUNK_BYTES - held);
        if (got > 0) {
            held += (size_t)got;
            lines->bytes_read += (size_t)got;
        } else if (got == 0) {
            lines->fd = -1;
        } else if (errno != EINTR && errno != EAGAIN) {
            message_add(&lines->failure, "%s", strerror(errno));
        }
        lines->next = lines->chunk;
        lines->end = lines->chunk + held;
        if (lines->bytes_read > LINES_MAX_BYTES)
            message_add(&lines->failure, "is over the limit of %d MiB", LINES_MAX_MIB);
    }
    return held >= wanted && !has_failed(lines);
}

static int32_t unit_at(const unsigned char *bytes, unsigned size, bool big_endian)
{
    uint32_t unit = 0;
    for (unsigned i = 0; i < size; i++)
        unit = unit << 8 | bytes[big_endian ? i : size - 1 - i];
    return unit > 0x10ffff ? REPLACEMENT : (int32_t)unit;
}

/* A wide file starts with a byte-order mark or with ASCII; a binary one soon has a zero byte. */
static void detect_encoding(struct lines *lines)
{
    refill(lines, 4);
    const size_t held = (size_t)(lines->end - lines->next);
    for (unsigned size = 4; size > 1; size /= 2) {
        for (int big_endian = 0; big_endian <= 1 && held >= size; big_endian++) {
            const int32_t first = unit_at(lines->next, size, big_endian);
            if (first == BYTE_ORDER_MARK || (first >= '\t' && first <= '~')) {
                lines->unit_bytes = size;
                lines->big_endian = big_endian;
                return;
            }
        }
    }
    lines->unit_bytes = 1;
    if (!has_failed(lines) && memchr(lines->next, '\0', held) != NULL)
        message_add(&lines->failure, NOT_TEXT);
}

static int32_t next_unit(struct lines *lines)
{
    const unsigned size = lines->unit_bytes;
    if ((size_t)(lines->end - lines->next) < size && !refill(lines, size))
        return NO_MORE;
    lines->next += size;
    return size == 1 ? lines->next[-1] : unit_at(lines->next - size, size, lines->big_endian);
}

static int32_t join_surrogates(struct lines *lines, int32_t unit)
{
    if (unit < 0xd800 || unit > 0xdfff)
        return unit;
    const unsigned size = lines->unit_bytes;
    const int32_t low = refill(lines, size) ? unit_at(lines->next, size, lines->big_endian) : 0;
    if (unit >= 0xdc00 || low < 0xdc00 || low > 0xdfff)
        return REPLACEMENT;
    lines->next += size;
    return 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00);
}

static size_t encode(char *out, int32_t character)
{
    static const int32_t marks[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = character < 0x80      ? 1
                          : character < 0x800   ? 2
                          : character < 0x10000 ? 3
                                                : 4;
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 0x3f));
    out[0] = (char)(marks[length] | character);
    return length;
}

/* The fast way through UTF-8: copies what is in hand, up to a byte that could end the line. */
static size_t copy_ordinary_bytes(struct lines *lines, size_t length)
{
    const unsigned char *next = lines->next;
    const unsigned char *end = lines->end;
    while (next<end && * next> '\r' && length <= LINES_MAX_LINE_BYTES)
        lines->text[length++] = (char)*next++;
    lines->next = next;
    return length;
}

/* Returns the unit that stopped it. */
static int32_t read_line(struct lines *lines, size_t *length)
{
    int32_t unit = next_unit(lines);
    if (unit == '\n' && lines->after_return)
        unit = next_unit(lines);
    for (; unit > 0 && unit != '\n' && unit != '\r'; unit = next_unit(lines)) {
        if (lines->unit_bytes > 1) {
            *length += encode(lines->text + *length, join_surrogates(lines, unit));
        } else {
            lines->text[*length] = (char)unit;
            *length = copy_ordinary_bytes(lines, *length + 1);
        }
        if (*length > LINES_MAX_LINE_BYTES)
            break;
    }
    lines->after_return = unit == '\r';
    return unit;
}

enum lines_news lines_next(struct lines *lines, struct line *line)
{
    if (lines->unit_bytes == 0)
        detect_encoding(lines);
    size_t length = 0;
    const int32_t last = read_line(lines, &length);
    if (has_failed(lines))
        return LINES_FAILED;
    if (last == NO_MORE && length > 0 && lines->text[length - 1] == DOS_END_OF_FILE)
        length--;
    if (last == NO_MORE && length == 0)
        return LINES_END;

    lines->count++;
    if (last == 0)
        message_add(&lines->failure, NOT_TEXT);
    else if (length > LINES_MAX_LINE_BYTES)
        message_add(&lines->failure, "line %u is over the limit of %d bytes",
                    (unsigned)lines->count, LINES_MAX_LINE_BYTES);
    else if (lines->count > LINES_MAX_COUNT)
        message_add(&lines->failure, "is over the limit of %d lines", LINES_MAX_COUNT);
    lines->text[length] = '\0';
    *line = (struct line){lines->text, lines->count, last != NO_MORE};
    return has_failed(lines) ? LINES_FAILED : LINES_LINE;
}

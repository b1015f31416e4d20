/* Any bytes, in any pieces and at any pace, through the decoder and into the steering. */
#include "base/clock.h"
#include "base/memory.h"
#include "input/decoder.h"
#include "input/steering.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct reader {
    struct decoder decoder;
    struct steering steering;
    bool thrusting[DIRECTION_COUNT];
    int64_t now_us;
};

static void require(bool truth)
{
    if (!truth)
        abort();
}

static void take_event(struct reader *reader, const struct event *event)
{
    if (event->kind == EVENT_FOCUS_LOST) {
        steering_release_all(&reader->steering);
    } else if (event->kind == EVENT_MOUSE) {
        require(event->mouse.button <= MOUSE_RIGHT);
    } else {
        const uint32_t key = event->key.key;
        require(key <= EVENT_KEY_OTHER);
        if (key >= EVENT_KEY_LEFT && key <= EVENT_KEY_DOWN)
            steering_key(&reader->steering, (enum direction)(key - EVENT_KEY_LEFT),
                         event->key.phase, reader->now_us);
    }
}

static void drain(struct reader *reader)
{
    struct token token;
    while (decoder_next(&reader->decoder, reader->now_us, &token))
        if (token.kind == TOKEN_EVENT)
            take_event(reader, &token.event);
    struct command command;
    while (steering_next(&reader->steering, reader->now_us, &command)) {
        if (command.kind == COMMAND_KICK)
            continue;
        require(reader->thrusting[command.direction] != (command.kind == COMMAND_THRUST_ON));
        reader->thrusting[command.direction] = command.kind == COMMAND_THRUST_ON;
    }
    /* A deadline that has passed would make the game spin. */
    require(decoder_deadline(&reader->decoder) > reader->now_us);
    require(steering_deadline(&reader->steering) > reader->now_us);
}

/* Each piece starts with a byte that gives its length and the pause before it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const int64_t pauses_ms[] = {0, 10, 60, 115, 160, 400, 900, 20000};
    struct reader reader = {.decoder.releases = size % 2, .steering.kicks = size % 3};
    for (size_t done = 0; done < size;) {
        const uint8_t header = data[done++];
        size_t length = header / COUNT_OF(pauses_ms);
        length = length == 0 ? DECODER_MAX_FEED : length;
        length = length < size - done ? length : size - done;
        reader.now_us += pauses_ms[header % COUNT_OF(pauses_ms)] * US_PER_MS;
        decoder_feed(&reader.decoder, data + done, length, reader.now_us);
        drain(&reader);
        done += length;
    }
    steering_release_all(&reader.steering);
    drain(&reader);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        require(!reader.thrusting[direction]);
    return 0;
}

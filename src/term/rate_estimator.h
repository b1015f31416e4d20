/*
 * Estimates how fast the link is from the round trips of frames. Once a round trip it raises the
 * rate, or cuts it if a queue has formed. It does no I/O and takes the time as an argument.
 */
#ifndef TERM_RATE_ESTIMATOR_H
#define TERM_RATE_ESTIMATOR_H

#include <stdbool.h>
#include <stdint.h>

enum { ESTIMATOR_MIN_BYTES_PER_SECOND = 250 };

struct trip {
    int64_t duration_us;
    int64_t bytes;
};

/* A frame and all that was in flight when it left, and the time since which none was answered. */
struct delivery {
    int64_t bytes;
    int64_t since_us;
};

/* What the frames of one round trip met. */
struct estimator_round {
    int64_t began_us;
    int64_t min_queue_us;
    int64_t max_delivered; /* bytes a second */
};

struct rate_estimator {
    int64_t bytes_per_second;
    int growth_percent;      /* of the next rise; 0 while a queue drains */
    int64_t last_queue_us;   /* at the end of the round before, while it drains */
    struct trip baseline;    /* a trip that met no queue; its duration is -1 before any */
    int64_t queued_since_us; /* every answer since has been late; or CLOCK_NEVER */
    int64_t queued_bytes;    /* answered in that time */
    struct estimator_round round;
};

void rate_estimator_init(struct rate_estimator *estimator);

/* A frame was answered now. */
void rate_estimator_measure(struct rate_estimator *estimator, struct trip trip,
                            struct delivery delivery, int64_t now_us);

/* The round trip of a frame that meets no queue; 0 before any was measured. */
int64_t rate_estimator_expected_trip_us(const struct rate_estimator *estimator, int64_t bytes);

/* The part of any round trip that does not depend on the size of the frame. */
int64_t rate_estimator_delay_us(const struct rate_estimator *estimator);

#endif

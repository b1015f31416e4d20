#include "term/gauge.h"

#include "base/clock.h"

/* Jitter delays some frames, but only a queue delays all of them this much for this long. */
#define QUEUE_US (40 * US_PER_MS)
#define QUEUE_LASTS_US (90 * US_PER_MS)
#define RISE_US (3 * US_PER_MS)

/* Ample for one ball, and little harm to a link that turns out to be slower. */
enum { FIRST_BYTES_PER_SECOND = 8000 };
enum { CUT_PERCENT = 12, GROWTH_STEP_PERCENT = 2, MOST_GROWTH_PERCENT = 100 };
/* A rate that is not being used proves nothing, so it grows only to this many times the use. */
enum { HEADROOM = 3 };

static int64_t gauge_larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static void gauge_begin_round(struct gauge *gauge, int64_t now_us)
{
    gauge->round = (struct gauge_round){.began_us = now_us, .least_queue_us = CLOCK_NEVER};
}

void gauge_init(struct gauge *gauge)
{
    *gauge = (struct gauge){
        .bytes_per_second = FIRST_BYTES_PER_SECOND,
        .growth_percent = MOST_GROWTH_PERCENT,
        .unhindered.duration_us = -1,
        .queued_since_us = CLOCK_NEVER,
    };
    gauge_begin_round(gauge, 0);
}

int64_t gauge_expected_trip_us(const struct gauge *gauge, int64_t bytes)
{
    const struct trip known = gauge->unhindered;
    if (known.duration_us < 0)
        return 0;
    return known.duration_us +
           gauge_larger(bytes - known.bytes, 0) * US_PER_SECOND / gauge->bytes_per_second;
}

int64_t gauge_delay_us(const struct gauge *gauge)
{
    const struct trip known = gauge->unhindered;
    return gauge_larger(known.duration_us - known.bytes * US_PER_SECOND / gauge->bytes_per_second,
                        0);
}

/* A longer route is believed by steps, since one stall looks just the same. */
static void gauge_believe(struct gauge *gauge, int64_t longer_us)
{
    int64_t *known_us = &gauge->unhindered.duration_us;
    *known_us += clock_earlier(clock_later(longer_us, 0), *known_us + 2 * QUEUE_US);
}

static void gauge_cut(struct gauge *gauge, int64_t now_us)
{
    /* Behind a queue, answers come at exactly the pace of the link. */
    const int64_t paced =
        gauge->queued_bytes * US_PER_SECOND / clock_later(now_us - gauge->queued_since_us, 1);
    int64_t rate = gauge_larger(paced, gauge->round.most_delivered);
    rate = rate < gauge->bytes_per_second ? rate : gauge->bytes_per_second;
    gauge->bytes_per_second =
        gauge_larger(rate - rate * CUT_PERCENT / 100, GAUGE_LEAST_BYTES_PER_SECOND);
    gauge->growth_percent = 0;
    gauge->last_queue_us = CLOCK_NEVER;
    gauge_begin_round(gauge, now_us);
}

/* Gently near the rate that was too much, and boldly once that is far behind. */
static void gauge_raise(struct gauge *gauge)
{
    if (gauge->growth_percent + GROWTH_STEP_PERCENT <= MOST_GROWTH_PERCENT)
        gauge->growth_percent += GROWTH_STEP_PERCENT;
    if (gauge->bytes_per_second < HEADROOM * gauge->round.most_delivered)
        gauge->bytes_per_second += gauge->bytes_per_second * gauge->growth_percent / 100;
    gauge->bytes_per_second = gauge_larger(gauge->bytes_per_second, gauge->round.most_delivered);
}

/* What is left once the delay has stopped falling is no queue of ours, but a longer route. */
static void gauge_drain(struct gauge *gauge, int64_t queue_us)
{
    const struct gauge_round *round = &gauge->round;
    const int64_t least_fall_us =
        (gauge->unhindered.duration_us + round->least_queue_us) * CUT_PERCENT / 100 / 4;
    if (round->least_queue_us + least_fall_us < gauge->last_queue_us) {
        gauge->last_queue_us = queue_us;
        return;
    }
    gauge_believe(gauge, round->least_queue_us);
    gauge->queued_since_us = CLOCK_NEVER;
    gauge_raise(gauge);
}

/* Returns how long the frame was held up. */
static int64_t gauge_note(struct gauge *gauge, struct trip trip, struct delivery delivery,
                          int64_t now_us)
{
    struct gauge_round *round = &gauge->round;
    const int64_t queue_us = trip.duration_us - gauge_expected_trip_us(gauge, trip.bytes);
    round->least_queue_us = clock_earlier(round->least_queue_us, queue_us);
    const int64_t delivered = delivery.bytes * US_PER_SECOND / (now_us - delivery.since_us + 1);
    round->most_delivered = gauge_larger(round->most_delivered, delivered);

    gauge->queued_bytes =
        gauge->queued_since_us == CLOCK_NEVER ? 0 : gauge->queued_bytes + trip.bytes;
    gauge->queued_since_us =
        queue_us > QUEUE_US ? clock_earlier(gauge->queued_since_us, now_us) : CLOCK_NEVER;
    return queue_us;
}

void gauge_measure(struct gauge *gauge, struct trip trip, struct delivery delivery, int64_t now_us)
{
    if (gauge->unhindered.duration_us < 0 || trip.duration_us < gauge->unhindered.duration_us)
        gauge->unhindered = trip;
    else if (delivery.bytes == trip.bytes && trip.bytes <= 2 * gauge->unhindered.bytes)
        gauge_believe(gauge, trip.duration_us - gauge_expected_trip_us(gauge, trip.bytes));
    const int64_t queue_us = gauge_note(gauge, trip, delivery, now_us);
    const bool draining = gauge->growth_percent == 0;
    if (!draining && gauge->queued_since_us <= now_us - QUEUE_LASTS_US) {
        gauge_cut(gauge, now_us);
        return;
    }

    /* Only a frame that left after the last change can tell what came of it. */
    if (now_us - trip.duration_us < gauge->round.began_us)
        return;
    if (draining)
        gauge_drain(gauge, queue_us);
    else if (queue_us <= QUEUE_US && queue_us - gauge->round.least_queue_us < RISE_US)
        gauge_raise(gauge);
    gauge_begin_round(gauge, now_us);
}

#include "term/pacer.h"

#include "base/clock.h"

/* How long frames may queue on the way. Less would let ordinary jitter idle the link. */
#define QUEUE_TARGET_US (60 * US_PER_MS)
/* Silence for this much more than a round trip is a stalled link or a lost answer. */
#define OVERDUE_US US_PER_SECOND
/* A terminal that has not answered by now is no longer asked, nor waited for at the end. */
#define FIRST_ANSWER_US (700 * US_PER_MS)
#define LEAST_PATIENCE_US (700 * US_PER_MS)
#define MOST_PATIENCE_US (3 * US_PER_SECOND)
/* No frame should keep the link busy for longer: keys are answered only behind it. */
#define LONGEST_FRAME_US (250 * US_PER_MS)

enum {
    SLOWEST_LINK_BYTES_PER_SECOND = 500,
    FIRST_WINDOW_BYTES = 4096,
    SMALL_FRAME_BYTES = 128,
    MAX_WINDOW_BYTES = 16 << 20,
};

void pacer_init(struct pacer *pacer, uint32_t fps, uint32_t max_rate, int64_t now_us)
{
    *pacer = (struct pacer){
        .period_us = US_PER_SECOND / fps,
        .max_rate = max_rate,
        .window_bytes = FIRST_WINDOW_BYTES,
        .started_us = now_us,
        .shortest_trip_us = -1,
    };
}

static int64_t pacer_duration_us(size_t bytes, int64_t bytes_per_second)
{
    return (int64_t)bytes * US_PER_SECOND / bytes_per_second;
}

static const struct flight *pacer_flight(const struct pacer *pacer, size_t index)
{
    return &pacer->flights[(pacer->oldest + index) % PACER_MAX_FLIGHTS];
}

static void pacer_drop_oldest(struct pacer *pacer)
{
    pacer->bytes_in_flight -= pacer_flight(pacer, 0)->bytes;
    pacer->oldest = (pacer->oldest + 1) % PACER_MAX_FLIGHTS;
    pacer->flight_count--;
}

static int64_t pacer_overdue_us(const struct pacer *pacer)
{
    if (pacer->flight_count == 0)
        return CLOCK_NEVER;
    const int64_t since_us = clock_later(pacer->heard_us, pacer_flight(pacer, 0)->sent_us);
    return since_us + pacer->usual_trip_us + OVERDUE_US;
}

static bool pacer_is_congested(const struct pacer *pacer)
{
    if (!pacer->acknowledges || pacer->flight_count == 0)
        return false;
    /* The window was learnt on the link as it was; a late answer shows at once that it changed. */
    const int64_t span_us =
        pacer_flight(pacer, pacer->flight_count - 1)->sent_us - pacer_flight(pacer, 0)->sent_us;
    return pacer->bytes_in_flight >= pacer->window_bytes ||
           pacer->flight_count == PACER_MAX_FLIGHTS ||
           span_us > pacer->empty_trip_us + 2 * QUEUE_TARGET_US;
}

int64_t pacer_next_frame_us(const struct pacer *pacer)
{
    const int64_t next_us = clock_later(pacer->slot_us, pacer->affordable_us);
    if (!pacer_is_congested(pacer))
        return next_us;
    /* Never a full stop: the terminal may merely have given up answering. */
    return clock_later(next_us, clock_later(pacer_overdue_us(pacer), pacer->trickle_us));
}

static size_t pacer_link_budget(const struct pacer *pacer, int64_t now_us)
{
    if (!pacer->acknowledges)
        return now_us - pacer->started_us < FIRST_ANSWER_US ? FIRST_WINDOW_BYTES : MAX_WINDOW_BYTES;
    if (pacer_is_congested(pacer))
        return SMALL_FRAME_BYTES;
    const int64_t window_us = pacer->empty_trip_us + QUEUE_TARGET_US;
    return (size_t)((int64_t)pacer->window_bytes * LONGEST_FRAME_US / window_us);
}

size_t pacer_begin_frame(struct pacer *pacer, int64_t now_us)
{
    /* Counting from the slot, not from now, keeps poll()'s rounding out of the frame rate. */
    const bool on_time = now_us - pacer->slot_us < pacer->period_us;
    pacer->slot_us = (on_time ? clock_earlier(pacer->slot_us, now_us) : now_us) + pacer->period_us;

    const size_t by_link = pacer_link_budget(pacer, now_us);
    const size_t by_cap = (size_t)(pacer->max_rate * LONGEST_FRAME_US / US_PER_SECOND);
    return pacer->max_rate > 0 && by_cap < by_link ? by_cap : by_link;
}

enum question pacer_question(const struct pacer *pacer, int64_t now_us)
{
    if (!pacer->acknowledges)
        return now_us - pacer->started_us < FIRST_ANSWER_US ? QUESTION_STATUS : QUESTION_NONE;
    return now_us >= pacer_overdue_us(pacer) ? QUESTION_FENCE : QUESTION_STATUS;
}

void pacer_sent(struct pacer *pacer, size_t bytes, enum question question, int64_t now_us)
{
    if (pacer->max_rate > 0)
        pacer->affordable_us =
            clock_later(pacer->affordable_us, now_us) + pacer_duration_us(bytes, pacer->max_rate);
    pacer->trickle_us = now_us + pacer_duration_us(bytes, SLOWEST_LINK_BYTES_PER_SECOND / 2);
    if (question == QUESTION_NONE)
        return;

    if (pacer->flight_count == PACER_MAX_FLIGHTS)
        pacer_drop_oldest(pacer);
    pacer->flights[(pacer->oldest + pacer->flight_count++) % PACER_MAX_FLIGHTS] =
        (struct flight){question, now_us, bytes, pacer->bytes_in_flight};
    pacer->bytes_in_flight += bytes;
}

static void pacer_time_trip(struct pacer *pacer, const struct flight *flight, int64_t trip_us)
{
    if (pacer->shortest_trip_us < 0)
        pacer->shortest_trip_us = pacer->usual_trip_us = pacer->empty_trip_us = trip_us;
    pacer->shortest_trip_us = clock_earlier(pacer->shortest_trip_us, trip_us);
    pacer->usual_trip_us += (trip_us - pacer->usual_trip_us) / 8;

    /* A small frame on an empty link met no queue, so this is how a longer route is noticed. */
    if (flight->bytes_ahead == 0 && flight->bytes <= SMALL_FRAME_BYTES)
        pacer->empty_trip_us += (trip_us - pacer->empty_trip_us) / 2;
    pacer->empty_trip_us = clock_earlier(pacer->empty_trip_us, pacer->usual_trip_us);
}

/* As in FAST TCP: what the link carried in this trip, scaled to the trip that we want. */
static void pacer_adapt_window(struct pacer *pacer, const struct flight *flight, int64_t trip_us)
{
    const int64_t carried = (int64_t)(flight->bytes_ahead + flight->bytes);
    const int64_t window = (int64_t)pacer->window_bytes;
    int64_t wanted = carried * (pacer->empty_trip_us + QUEUE_TARGET_US) / (trip_us + 1);
    if (trip_us - pacer->empty_trip_us < QUEUE_TARGET_US / 2)
        wanted = clock_later(wanted, clock_later(window, 2 * carried)); /* no limit in sight */
    pacer->window_bytes = (size_t)clock_earlier(wanted, MAX_WINDOW_BYTES);
}

void pacer_answered(struct pacer *pacer, enum question question, int64_t now_us)
{
    size_t index = 0;
    while (index < pacer->flight_count && pacer_flight(pacer, index)->question != question)
        index++;
    if (index == pacer->flight_count)
        return;

    const struct flight flight = *pacer_flight(pacer, index);
    for (size_t settled = 0; settled <= index; settled++)
        pacer_drop_oldest(pacer);
    pacer->heard_us = now_us;
    pacer->acknowledges |= question == QUESTION_STATUS;
    pacer_time_trip(pacer, &flight, now_us - flight.sent_us);
    pacer_adapt_window(pacer, &flight, now_us - flight.sent_us);
}

int pacer_open_fences(const struct pacer *pacer)
{
    int fences = 0;
    for (size_t index = 0; index < pacer->flight_count; index++)
        fences += pacer_flight(pacer, index)->question == QUESTION_FENCE;
    return fences;
}

int64_t pacer_patience_us(const struct pacer *pacer, int64_t now_us)
{
    if (pacer->shortest_trip_us < 0)
        return clock_later(pacer->started_us + FIRST_ANSWER_US - now_us, 0);
    const int64_t backlog_us =
        pacer_duration_us(pacer->bytes_in_flight, SLOWEST_LINK_BYTES_PER_SECOND);
    return clock_earlier(LEAST_PATIENCE_US + 2 * pacer->usual_trip_us + backlog_us,
                         MOST_PATIENCE_US);
}

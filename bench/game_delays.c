/* How long the user waits: for the first frame, and for a click. */
#include "bench/game.h"

enum { TRIALS = 21 };

static double median_start_ms(const char *sound)
{
    double times_ms[TRIALS];
    for (size_t i = 0; i < TRIALS; i++) {
        const int64_t start_us = clock_now_us();
        struct session *session = PLAY(NULL);
        struct picture_ball ball;
        WAIT_UNTIL(session, picture_find_ball(session->screen, &ball));
        times_ms[i] = to_ms(session->picture_sent_us - start_us);
        session_wait_for_text(session, sound);
        session_quit(session);
    }
    return median(times_ms, TRIALS);
}

void bench_start(void)
{
    scratch_enter();
    report("no sound device, median of 21", median_start_ms("sound: bell"), "ms", AT_MOST, 20);
    struct tape *tape = tape_start(SAMPLE_RATE);
    report("with a device, median of 21", median_start_ms("sound: device"), "ms", AT_MOST, 20);
    tape_free(tape);
}

static bool has_sound(const struct bytes *samples)
{
    for (size_t i = 0; i < samples->length; i++)
        if (samples->data[i] != 0)
            return true;
    return false;
}

static void let_click_end(struct session *session, struct process *listener)
{
    for (const int64_t end_us = clock_now_us() + US_PER_SECOND; clock_now_us() < end_us;) {
        session_run_for(session, 5 * US_PER_MS);
        process_read(listener, 0);
    }
    listener->out.length = 0;
}

/* A restart kicks the ball into the wall that it touches, so this includes the wait for a tick. */
void bench_listener(void)
{
    struct process listener = process_start(&(struct launch){.args = ARGS("--listen")});
    struct session *session = PLAY("--position", "16,300", "--friction", "0.8", "--at", "0:left");
    session_wait_for_text(session, "sound: listener");
    double times_ms[TRIALS];
    for (size_t i = 0; i < TRIALS; i++) {
        let_click_end(session, &listener);
        const int64_t start_us = clock_now_us();
        session_send(session, "r");
        while (!has_sound(&listener.out))
            if (clock_now_us() - start_us > PATIENCE_US ||
                !process_read(&listener, start_us + PATIENCE_US))
                give_up("the listener played nothing: %s", listener.err.data);
        times_ms[i] = to_ms(clock_now_us() - start_us);
    }
    report("median of 21", median(times_ms, TRIALS), "ms", AT_MOST, 20);
    report("the slowest", times_ms[TRIALS - 1], "ms", AT_MOST, 20);
    session_quit(session);
    process_free(&listener);
}

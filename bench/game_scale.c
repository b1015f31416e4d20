/* Long recordings and large crowds. */
#include "bench/game.h"

#include <stdio.h>

enum { INPUTS = 1000000, LOADS = 5 };

/* With a stride that shares no factor with INPUTS, every tick comes once. */
static void write_recording(const char *path, int64_t stride)
{
    static const char *const actions[] = {"right", "+up", "-up", "left"};
    FILE *file = fopen(path, "w");
    must(file != NULL, path);
    for (int64_t line = 0; line < INPUTS; line++) {
        const long tick = (long)(line * stride % INPUTS);
        fprintf(file, "at = %ld:%s\n", tick, actions[tick % 4]);
    }
    must(fclose(file) == 0, path);
}

static double median_load_ms(int64_t stride)
{
    const char *path = scratch_path("long.scene");
    write_recording(path, stride);
    double times_ms[LOADS];
    for (size_t i = 0; i < LOADS; i++) {
        const int64_t start_us = clock_now_us();
        struct process run = RUN("--headless", "--ticks", "1", path);
        times_ms[i] = to_ms(clock_now_us() - start_us);
        if (run.status != 0)
            give_up("the recording did not load: %s", run.err.data);
        process_free(&run);
    }
    return median(times_ms, LOADS);
}

void bench_loading(void)
{
    report("a million at lines, median of 5", median_load_ms(1), "ms", UNDER, 1000);
    report("the same out of order", median_load_ms(618033), "ms", UNDER, 1000);
}

/* Each radius makes the balls cover a fifth of the world. */
#define GAS(balls, radius) "--friction", "1", "--balls", balls, "--radius", radius

/* A world too heavy for real time slows down, so its ticks would take longer than they stand for.
 */
static void bench_real_time(void)
{
    enum { TICKS_MS = 4000 * 5 };
    struct tape *tape = tape_start(SAMPLE_RATE);
    struct session *session = PLAY(GAS("10000", "1.748"), "--ticks", "4000");
    const int64_t start_us = session->picture_sent_us;
    const struct spell spell = watch(session, TICKS_MS * US_PER_MS / 2);
    if (session_wait_for_end(session) != 0 || tape_heard(tape).count == 0)
        give_up("the gas failed, or was silent:\n%s", screen_text(session->screen));
    const double taken_ms = to_ms(session->picture_sent_us - start_us);
    report("10,000 balls: share of real time kept, over 20 s", 100 * TICKS_MS / taken_ms, "%",
           AT_LEAST, 99.5);
    remark("10,000 balls: frames", (double)spell.frames / spell.seconds, "a second");
    remark("10,000 balls: CPU time of the game", to_ms(spell.used.cpu_us) / 10 / spell.seconds,
           "%");
    session_free(session);
    tape_free(tape);
}

void bench_crowd(void)
{
    bench_real_time();
    struct session *session = PLAY(GAS("50000", "0.782"));
    const struct spell spell = watch(session, 5 * US_PER_SECOND);
    report("50,000 balls: peak resident memory, history included",
           (double)spell.used.peak_resident_kb * 1024 / 1e6, "MB", UNDER,
           64 + EIGHT_COPIES_OF_50000_MB);
    session_quit(session);
}

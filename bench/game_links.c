/* Slow and distant terminals, behind buffers that never push back. */
#include "bench/game.h"

#define MOTION_US (30 * US_PER_SECOND)
#define WATCH_US (10 * US_PER_SECOND)

static struct session *play_over(int64_t bytes_per_second, int64_t round_trip_ms, int64_t for_us)
{
    struct session *session =
        session_play(&(struct session_options){.launch.args = ARGS(ONE_BALL_MOVING),
                                               .bytes_per_second = bytes_per_second,
                                               .round_trip_us = round_trip_ms * US_PER_MS});
    session_run_for(session, for_us);
    return session;
}

static double pictures_a_second(const struct spell *spell)
{
    return (double)spell->new_pictures / spell->seconds;
}

void bench_links(void)
{
    struct session *session = play_over(2000, 100, MOTION_US);
    struct spell spell = watch(session, WATCH_US);
    report("2 kB/s, 100 ms: oldest picture, 30 to 40 s in", to_ms(spell.oldest_age_us), "ms",
           AT_MOST, 250);
    remark("2 kB/s, 100 ms: frames", pictures_a_second(&spell), "a second");
    session_quit(session);

    session = play_over(500, 100, MOTION_US);
    spell = watch(session, WATCH_US);
    report("500 B/s, 100 ms: oldest picture, 30 to 40 s in", to_ms(spell.oldest_age_us), "ms",
           AT_MOST, 600);
    remark("500 B/s, 100 ms: frames", pictures_a_second(&spell), "a second");
    const int64_t quit_us = clock_now_us();
    session_quit(session);
    report("500 B/s, 100 ms: from q to a restored screen", to_ms(clock_now_us() - quit_us), "ms",
           AT_MOST, 2000);

    session = play_over(0, 300, 3 * US_PER_SECOND);
    spell = watch(session, WATCH_US);
    report("fast, 300 ms: frames", pictures_a_second(&spell), "a second", AT_LEAST, 55);
    session_quit(session);
}

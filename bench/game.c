/* bench/game [NAME]...: runs the benchmarks named, or all. A missed target is said, not an error.
 */
#include "bench/game.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *title;
    void (*run)(void);
} benchmarks[] = {
    {"start", "From the start of the process to the first frame", bench_start},
    {"moving", "One ball moving, with a sound device", bench_moving},
    {"rest", "After a bounce, with a sound device", bench_rest},
    {"listener", "From a key that causes an impact to its samples at --listen", bench_listener},
    {"links", "One ball moving, through a simulated link", bench_links},
    {"loading", "Loading a recording, headless", bench_loading},
    {"crowd", "A gas, drawn and heard", bench_crowd},
};

static int targets, missed;

static void print_figure(const char *what, double figure, const char *unit)
{
    printf("  %-48s %8.2f %-9s", what, figure, unit);
}

void report(const char *what, double figure, const char *unit, enum bound bound, double target)
{
    static const char *const words[] = {"at most", "under", "at least"};
    const bool met = figure == target ? bound != UNDER : (figure > target) == (bound == AT_LEAST);
    print_figure(what, figure, unit);
    printf(" %-8s %-5g %s\n", words[bound], target, met ? "met" : "MISSED");
    targets++;
    missed += !met;
}

void remark(const char *what, double figure, const char *unit)
{
    print_figure(what, figure, unit);
    putchar('\n');
}

static int compare(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

static void follow_ball(struct session *session, int64_t end_us, struct spell *spell)
{
    struct picture_ball shown = {0}, ball;
    int64_t shown_sent_us = session->picture_sent_us;
    picture_find_ball(session->screen, &shown);
    while (clock_now_us() < end_us) {
        session_step(session, end_us);
        spell->oldest_age_us = clock_later(spell->oldest_age_us, clock_now_us() - shown_sent_us);
        if (picture_find_ball(session->screen, &ball) && (ball.x != shown.x || ball.y != shown.y)) {
            shown = ball;
            shown_sent_us = session->picture_sent_us;
            spell->new_pictures++;
        }
    }
}

struct spell watch(struct session *session, int64_t duration_us)
{
    session->output.length = 0;
    const struct census before = census_of(session->pid);
    struct spell spell = {.seconds = (double)duration_us / US_PER_SECOND};
    follow_ball(session, clock_now_us() + duration_us, &spell);
    spell.used = census_of(session->pid);
    spell.used.cpu_us -= before.cpu_us;
    spell.used.wake_ups -= before.wake_ups;
    spell.bytes = session->output.length;
    spell.frames =
        bytes_count(&session->output, "\x1b[5n") + bytes_count(&session->output, "\x1b[c");
    return spell;
}

static size_t index_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++)
        if (strcmp(name, benchmarks[i].name) == 0)
            return i;
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++)
        fprintf(stderr, "%s ", benchmarks[i].name);
    give_up("are the benchmarks; there is no '%s'", name);
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    const size_t count = argc > 1 ? (size_t)argc - 1 : COUNT_OF(benchmarks);
    for (size_t i = 0; i < count; i++) {
        const size_t chosen = argc > 1 ? index_of(argv[i + 1]) : i;
        printf("%s: %s\n", benchmarks[chosen].name, benchmarks[chosen].title);
        benchmarks[chosen].run();
    }
    printf("%d of %d targets met\n", targets - missed, targets);
    return EXIT_SUCCESS;
}

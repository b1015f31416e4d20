/* Exporting a GIF. */
#include "bench/game.h"

#include <stdio.h>
#include <sys/stat.h>

enum { EXPORTS = 5 };

#ifdef HAVE_GIFLIB

static double size_mb(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? (double)file.st_size / 1e6 : 0;
}

static double peak_mb_at(const struct process *export, double written_mb)
{
    AWAIT(size_mb("long.gif") >= written_mb);
    return (double)census_of(export->pid).peak_resident_kb * 1024 / 1e6;
}

void bench_gif(void)
{
    double seconds[EXPORTS];
    for (size_t i = 0; i < EXPORTS; i++) {
        const int64_t start_us = clock_now_us();
        struct process run = RUN("--headless", "--ticks", "2000", "--gif", "break.gif", "pool");
        seconds[i] = (double)(clock_now_us() - start_us) / US_PER_SECOND;
        if (run.status != 0)
            give_up("the export failed: %s", run.err.data);
        process_free(&run);
    }
    report("ten seconds of pool, median of 5", median(seconds, EXPORTS), "s", UNDER, 2);
    report("its size", size_mb("break.gif"), "MB", UNDER, 1);

    struct process export = process_start(&(struct launch){
        .args = ARGS("--headless", "--ticks", "100000000", "--gif", "long.gif", "gas")});
    const double early_mb = peak_mb_at(&export, 2);
    remark("a gas: peak resident memory after 2 MB of GIF", early_mb, "MB");
    report("after 20 MB", peak_mb_at(&export, 20), "MB", AT_MOST, 1.05 * early_mb);
    process_free(&export);
}

#else

void bench_gif(void)
{
    puts("skipped: this copy was built without giflib");
}

#endif

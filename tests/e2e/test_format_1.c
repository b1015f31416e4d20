/*
 * Recordings made by release 1.0.0 give the trace and the sound that they gave there, its wrong
 * results included. They stand for what users have saved: never make them, or their sums, again.
 */
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

enum { RECORDINGS = 15 };

struct pinned {
    char name[64];
    char trace_sum[32], sound_sum[32];
};

/* A line is a name, and then what cksum(1) prints for the trace and for the WAV file. */
static struct pinned pinned_at(int index)
{
    struct bytes sums = bytes_of_file(scratch_source_path("tests/recordings/format-1.sums"));
    ck_assert_uint_eq(bytes_count(&sums, "\n"), RECORDINGS);
    const char *line = sums.data;
    for (; index > 0; index--)
        line = strchr(line, '\n') + 1;
    struct pinned pinned;
    ck_assert_int_eq(
        sscanf(line, "%63s %31[^,], %31[^\n]", pinned.name, pinned.trace_sum, pinned.sound_sum), 3);
    bytes_free(&sums);
    return pinned;
}

static void expect_sum(const char *recording, const char *file, const char *sum)
{
    struct process run = process_run(&(struct launch){.program = "cksum", .args = ARGS(file)});
    char expected[64];
    snprintf(expected, sizeof expected, "%s %s\n", sum, file);
    ck_assert_msg(strcmp(run.out.data, expected) == 0, "%s: got %s, not %s", recording,
                  run.out.data, expected);
    process_free(&run);
}

static void expect_pinned_replay(const struct pinned *pinned, const char *path, const char *copy)
{
    struct process run =
        RUN("--headless", "--trace", "trace", "--wav", "sound", "--record", copy, path);
    ck_assert_msg(run.status == 0 && run.err.length == 0, "%s: %s", pinned->name, run.err.data);
    process_free(&run);
    expect_sum(pinned->name, "trace", pinned->trace_sum);
    expect_sum(pinned->name, "sound", pinned->sound_sum);
}

START_TEST(a_recording_and_a_recording_of_it_replay_as_in_1_0_0)
{
    const struct pinned pinned = pinned_at(_i);
    char path[128];
    snprintf(path, sizeof path, "tests/recordings/%s", pinned.name);
    expect_pinned_replay(&pinned, scratch_source_path(path), "copy");
    ck_assert_uint_eq(bytes_count_in_file("copy", "\nformat = 1\n"), 1);
    expect_pinned_replay(&pinned, "copy", "second-copy");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("format 1", &tests);
    tcase_add_loop_test(tests, a_recording_and_a_recording_of_it_replay_as_in_1_0_0, 0, RECORDINGS);
    return suite;
}

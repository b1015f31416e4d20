/* Runs without a terminal: the trace, when they end, and what becomes of their files. */
#include "base/clock.h"
#include "base/memory.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect(struct process run, int status, const char *out, const char *err)
{
    ck_assert_msg(run.status == status, "status %d: %s", run.status, run.err.data);
    ck_assert_msg(out == NULL || bytes_count(&run.out, out) == 1, "%.900s", run.out.data);
    ck_assert_msg(err == NULL ? run.err.length == 0 : bytes_count(&run.err, err) == 1, "%s",
                  run.err.data);
    process_free(&run);
}

static void expect_file(const char *name, const char *text)
{
    struct bytes file = bytes_of_file(scratch_path(name));
    ck_assert_str_eq(file.data, text);
    bytes_free(&file);
}

static const char *const reference_rows[] = {
    "tick,ball,x,y,dx,dy,hit\n0,0,100,100,0,0,\n1,0,109.900002,100,9.89999962,0,\n",
    "\n100,0,727.628113,100,3.66032624,0,\n",
    "\n117,0,783.458801,100,-3.08544779,0,right\n",
    "\n500,0,484.504486,100,-0.0657050684,0,\n",
    "\n2000,0,478.000641,100,0,0,\n",
};

START_TEST(one_kick_gives_the_reference_values)
{
    struct process run = RUN("--headless", "--at", "0:right", "--ticks", "2000", "--trace", "-");
    ck_assert_uint_eq(bytes_count(&run.out, "\n"), 2002);
    expect(run, 0, reference_rows[_i], NULL);
}
END_TEST

START_TEST(a_corner_names_both_walls)
{
    expect(RUN("--headless", "--position", "20,20", "--velocity", "-9,-9", "--ticks", "2",
               "--trace", "-"),
           0, ",left+top\n", NULL);
}
END_TEST

START_TEST(a_sparse_trace_skips_rest_at_no_cost)
{
    struct process run = RUN("--headless", "--ticks", "1000000000000", "--trace-every",
                             "500000000000", "--trace", "-");
    ck_assert_str_eq(run.out.data, "tick,ball,x,y,dx,dy,hit\n0,0,100,100,0,0,\n"
                                   "500000000000,0,100,100,0,0,\n1000000000000,0,100,100,0,0,\n");
    process_free(&run);
}
END_TEST

START_TEST(it_ends_at_rest_but_not_before_its_script)
{
    struct process run = RUN("--headless", "--at", "5000:right", "--trace", "-");
    ck_assert_uint_eq(bytes_count(&run.out, ",478.000641,100,0,0,\n"), 1);
    expect(run, 0, "\n5001,0,109.900002,", NULL);
}
END_TEST

START_TEST(endless_motion_ends_with_a_notice)
{
    struct process run = RUN("--headless", "drift", "--trace-every", "50000", "--trace", "-");
    ck_assert_uint_eq(bytes_count(&run.out, "\n"), 4);
    expect(run, 0, "\n100000,0,", "100000 ticks");
}
END_TEST

START_TEST(too_many_balls_are_refused_with_a_number_that_fits)
{
    struct process run = RUN("--headless", "--balls", "5000", "--ticks", "1");
    const char *only = strstr(run.err.data, "only ");
    char count[16];
    ck_assert(only != NULL && sscanf(only, "only %15[0-9]", count) == 1);
    expect(run, 2, NULL, "--balls 5000");
    expect(RUN("--headless", "--balls", count, "--ticks", "1"), 0, NULL, NULL);
}
END_TEST

static const char *const file_options[] = {"--trace", "--wav", "--record"};

START_TEST(a_failed_write_is_status_1)
{
    expect(RUN("--headless", "--at", "0:right", file_options[_i], "absent/file"), 1, NULL,
           "absent/file");
    const char *script = "ulimit -f 0; exec \"$HAPPYBALL\" --headless --at 0:right \"$0\" file";
    expect(process_run(&(struct launch){"sh", ARGS("-c", script, file_options[_i]), NULL}), 1, NULL,
           "too large");
}
END_TEST

START_TEST(a_run_that_fails_to_start_leaves_no_mark)
{
    const char *const other = file_options[(_i + 1) % 3];
    scratch_write("old", "precious");
    expect(RUN("--headless", file_options[_i], "old", other, "absent/file"), 1, NULL, "absent");
    expect(RUN("--headless", file_options[_i], "old", "--balls", "5000"), 2, NULL, "fit");
    expect(RUN("--headless", file_options[_i], "old", other, "./old"), 2, NULL, "too");
    expect(RUN("--headless", file_options[_i], "-", other, "-"), 2, NULL, "too");
    expect(RUN(file_options[_i], "old", other, "new"), 1, NULL, "ssh -t");
    expect_file("old", "precious");
    expect(process_run(&(struct launch){"sh", ARGS("-c", "echo old* new*"), NULL}), 0, "old new*\n",
           NULL);
}
END_TEST

START_TEST(a_replaced_file_keeps_its_link_and_its_mode)
{
    struct stat file;
    scratch_write("real", "an older and much longer trace than the one that is about to be made");
    ck_assert(chmod("real", 0640) == 0 && symlink("real", "link") == 0);
    expect(RUN("--headless", "--trace", "link"), 0, NULL, NULL);
    expect_file("real", "tick,ball,x,y,dx,dy,hit\n0,0,100,100,0,0,\n");
    ck_assert(stat("real", &file) == 0 && (file.st_mode & 0777) == 0640);
}
END_TEST

START_TEST(a_trace_or_wav_never_replaces_the_scene)
{
    scratch_write("mine", "friction = 0.5\n");
    expect(RUN("--headless", file_options[_i], "mine", "./mine"), 2, NULL, "scene");
    expect_file("mine", "friction = 0.5\n");
}
END_TEST

START_TEST(an_interrupted_run_completes_its_files)
{
    struct process run = process_start(
        &(struct launch){.args = ARGS("--headless", "drift", "--ticks", "1000000000000", "--record",
                                      "cut", "--trace-every", "1000", "--trace", "-")});
    while (bytes_count(&run.out, "\n") < 3)
        ck_assert(process_read(&run, CLOCK_NEVER));
    kill(run.pid, SIGINT);
    ck_assert_int_eq(process_finish(&run), KILLED_BY(SIGINT));
    ck_assert_uint_eq(bytes_count_in_file("cut", "\nticks = "), 1);
    process_free(&run);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_of("headless", &tests);
    tcase_add_loop_test(tests, one_kick_gives_the_reference_values, 0, COUNT_OF(reference_rows));
    tcase_add_test(tests, a_corner_names_both_walls);
    tcase_add_test(tests, a_sparse_trace_skips_rest_at_no_cost);
    tcase_add_test(tests, it_ends_at_rest_but_not_before_its_script);
    tcase_add_test(tests, endless_motion_ends_with_a_notice);
    tcase_add_test(tests, too_many_balls_are_refused_with_a_number_that_fits);
    tcase_add_loop_test(tests, a_failed_write_is_status_1, 0, 3);
    tcase_add_loop_test(tests, a_run_that_fails_to_start_leaves_no_mark, 0, 3);
    tcase_add_test(tests, a_replaced_file_keeps_its_link_and_its_mode);
    tcase_add_loop_test(tests, a_trace_or_wav_never_replaces_the_scene, 0, 2);
    tcase_add_test(tests, an_interrupted_run_completes_its_files);
    return suite;
}

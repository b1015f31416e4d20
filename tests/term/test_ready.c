/* Linux never needs the select() that macOS does, so both ways are called directly. */
#include "base/clock.h"
#include "term/ready.h"
#include "tests/support/suite.h"

#include <unistd.h>

START_TEST(it_reports_what_is_ready_and_else_sleeps_to_the_deadline)
{
    void (*const wait)(struct pollfd *, size_t, int64_t) = _i ? ready_wait_by_select : ready_wait;
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    struct pollfd fds[] = {{ends[0], POLLIN, -1}, {-1, POLLIN, -1}, {ends[1], POLLOUT, -1}};

    const int64_t deadline_us = clock_now_us() + 5 * US_PER_MS;
    wait(fds, 2, deadline_us);
    ck_assert_int_ge(clock_now_us(), deadline_us);
    ck_assert(fds[0].revents == 0 && fds[1].revents == 0);

    ck_assert_int_eq(write(ends[1], "x", 1), 1);
    wait(fds, 3, CLOCK_NEVER);
    ck_assert(fds[0].revents == POLLIN && fds[1].revents == 0 && fds[2].revents == POLLOUT);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("ready", &tests);
    tcase_add_loop_test(tests, it_reports_what_is_ready_and_else_sleeps_to_the_deadline, 0, 2);
    return suite;
}

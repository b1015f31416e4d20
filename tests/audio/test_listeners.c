/* A game and its listeners finding each other, on real sockets. */
#include "audio/click.h"
#include "base/clock.h"
#include "base/memory.h"
#include "ipc/listeners.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct click plain = {660, 0.5F, 0.25F, TIMBRE_CLICK};

static struct listeners game;
static struct discovery listener;
static struct error error;

static void set_up(void)
{
    scratch_enter();
    signal(SIGPIPE, SIG_IGN);
    ck_assert_int_eq(mkdir("other", 0700), 0);
}

/* NULL is a login without XDG_RUNTIME_DIR. */
static void log_in(const char *runtime)
{
    if (runtime == NULL)
        unsetenv("XDG_RUNTIME_DIR");
    else
        setenv("XDG_RUNTIME_DIR", scratch_path(runtime), 1);
}

static void join(struct discovery *discovery)
{
    ck_assert_msg(discovery_join(discovery, DISCOVERY_LISTENER, &error), "%s", error.text);
}

static void open_game(void)
{
    ck_assert_msg(listeners_open(&game, &error), "%s", error.text);
}

static void wait_to_read(int fd)
{
    ck_assert_int_eq(poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1), 1);
}

static void assert_hears_the_game(const struct discovery *discovery)
{
    wait_to_read(discovery->fd);
    const int fd = discovery_accept(discovery);
    listeners_send(&game, &(struct click_message){clock_now_us(), plain},
                   sizeof(struct click_message));
    wait_to_read(fd);
    struct click_message message;
    ck_assert_int_eq(read(fd, &message, sizeof message), sizeof message);
    ck_assert_float_eq(message.click.right, plain.right);
    close(fd);
}

static size_t count_sockets_and_links(void)
{
    glob_t found = {0};
    glob("run/happyball/*", 0, NULL, &found);
    glob("happyball-*/*", GLOB_APPEND, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static const struct {
    const char *game, *listener;
    size_t meetings;
} LOGINS[] = {
    {"run", "run", 1}, {NULL, NULL, 1},    {"run", NULL, 1},
    {NULL, "run", 1},  {"gone", "run", 1}, {"run", "other", 0},
};

START_TEST(logins_meet_unless_their_runtime_directories_differ)
{
    log_in(LOGINS[_i].listener);
    join(&listener);
    log_in(LOGINS[_i].game);
    open_game();
    ck_assert_uint_eq(game.count, LOGINS[_i].meetings);
    if (game.count > 0)
        assert_hears_the_game(&listener);

    struct discovery_name games[DISCOVERY_MAX_NAMES];
    ck_assert_uint_eq(discovery_list(&listener, DISCOVERY_GAME, games), LOGINS[_i].meetings);
    if (game.count > 0)
        ck_assert_int_ne(discovery_connect(&listener, &games[0]), -1);

    listeners_close(&game);
    discovery_leave(&listener);
    ck_assert_uint_eq(count_sockets_and_links(), 0);
}
END_TEST

START_TEST(a_path_too_long_for_a_socket_address_works)
{
    char name[200] = {0};
    memset(name, 'x', sizeof name - 1);
    ck_assert_int_eq(mkdir(name, 0700), 0);
    log_in(name);
    join(&listener);
    open_game();
    assert_hears_the_game(&listener);
    ck_assert_int_eq(access("other", F_OK), 0);
}
END_TEST

START_TEST(nobody_else_can_enter_whatever_the_umask)
{
    umask(0);
    ck_assert_int_eq(mkdir("run/happyball", 0755), 0);
    join(&listener);
    struct stat status;
    ck_assert_int_eq(stat("run/happyball", &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0700);
    ck_assert_int_eq(fstat(listener.fallback.fd, &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0700);
}
END_TEST

static void assert_refused(const char *directory, const char *why)
{
    char expected[sizeof error.text];
    snprintf(expected, sizeof expected, "cannot use %s for --listen: %s", scratch_path(directory),
             why);
    ck_assert(!discovery_join(&listener, DISCOVERY_LISTENER, &error));
    ck_assert_str_eq(error.text, expected);
}

START_TEST(an_unsafe_directory_is_refused)
{
    ck_assert_int_eq(symlink("../other", "run/happyball"), 0);
    assert_refused("run/happyball", "it is a symbolic link");
    ck_assert(unlink("run/happyball") == 0 && mkdir("run/happyball", 0700) == 0);
    ck_assert_int_eq(chmod("run/happyball", 0770), 0);
    assert_refused("run/happyball", "others can write to it");
    ck_assert_int_eq(chmod("run", 0777), 0);
    assert_refused("run", "others can write to it");
}
END_TEST

START_TEST(a_directory_of_someone_else_is_refused)
{
    ck_assert_int_eq(mkdir("run/happyball", 0700), 0);
    if (geteuid() != 0 || chown("run/happyball", 1, 1) != 0) {
        puts("A test was skipped: only root can give a directory away.");
        fflush(stdout);
        return;
    }
    assert_refused("run/happyball", "someone else owns it");
    ck_assert_int_eq(chown("run", 1, 1), 0);
    assert_refused("run", "someone else owns it");
}
END_TEST

START_TEST(an_unsafe_fallback_stops_only_those_who_need_it)
{
    char fallback[32];
    snprintf(fallback, sizeof fallback, "happyball-%lu", (unsigned long)geteuid());
    ck_assert(mkdir(fallback, 0700) == 0 && chmod(fallback, 0777) == 0);
    join(&listener);
    open_game();
    assert_hears_the_game(&listener);
    ck_assert_uint_eq(count_sockets_and_links(), 2);
    log_in(NULL);
    assert_refused(fallback, "others can write to it");
}
END_TEST

START_TEST(what_a_killed_listener_left_is_cleared_away)
{
    const pid_t pid = fork();
    if (pid == 0)
        _exit(!discovery_join(&listener, DISCOVERY_LISTENER, &error));
    ck_assert_int_eq(waitpid(pid, NULL, 0), pid);
    ck_assert_uint_eq(count_sockets_and_links(), 2);
    open_game();
    ck_assert_uint_eq(game.count, 0);
    listeners_close(&game);
    ck_assert_uint_eq(count_sockets_and_links(), 0);
}
END_TEST

START_TEST(a_stalled_listener_never_blocks_the_game_or_a_second_listener)
{
    join(&listener);
    open_game();
    for (int i = 0; i < 100000; i++)
        listeners_send(&game, &(struct click_message){clock_now_us(), plain},
                       sizeof(struct click_message));
    struct discovery second;
    join(&second);
    listeners_refresh(&game);
    ck_assert_uint_eq(game.count, 2);
    assert_hears_the_game(&second);
}
END_TEST

START_TEST(the_newest_listeners_are_served)
{
    static struct discovery listeners[LISTENERS_MAX + 1];
    open_game();
    for (size_t i = 0; i < COUNT_OF(listeners); i++) {
        join(&listeners[i]);
        listeners_refresh(&game);
        ck_assert_str_eq(game.connections[0].name.text, listeners[i].name.text);
    }
    ck_assert_uint_eq(game.count, LISTENERS_MAX);
    discovery_leave(&listeners[LISTENERS_MAX]);
    listeners_refresh(&game);
    ck_assert_str_eq(game.connections[LISTENERS_MAX - 1].name.text, listeners[0].name.text);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("listeners", &tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, logins_meet_unless_their_runtime_directories_differ, 0,
                        COUNT_OF(LOGINS));
    tcase_add_test(tests, a_path_too_long_for_a_socket_address_works);
    tcase_add_test(tests, nobody_else_can_enter_whatever_the_umask);
    tcase_add_test(tests, an_unsafe_directory_is_refused);
    tcase_add_test(tests, a_directory_of_someone_else_is_refused);
    tcase_add_test(tests, an_unsafe_fallback_stops_only_those_who_need_it);
    tcase_add_test(tests, what_a_killed_listener_left_is_cleared_away);
    tcase_add_test(tests, a_stalled_listener_never_blocks_the_game_or_a_second_listener);
    tcase_add_test(tests, the_newest_listeners_are_served);
    return suite;
}

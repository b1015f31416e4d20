#include "tests/support/session.h"

#include "base/descriptor.h"
#include "base/memory.h"
#include "tests/support/shell.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, RETRY_MS = 10 };

static void set_window_size(const struct session *session)
{
    struct winsize size = {.ws_col = (unsigned short)screen_columns(session->screen),
                           .ws_row = (unsigned short)screen_rows(session->screen)};
    screen_device_pixels(session->screen, &size.ws_xpixel, &size.ws_ypixel);
    must(ioctl(session->master, TIOCSWINSZ, &size) != -1, "TIOCSWINSZ");
}

static void open_terminal(struct session *session)
{
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    must(master != -1 && grantpt(master) == 0 && unlockpt(master) == 0, "posix_openpt");
    session->master = master;
    session->slave = open(ptsname(master), O_RDWR | O_NOCTTY);
    must(descriptor_make_private(master) && descriptor_make_private(session->slave) &&
             tcgetattr(session->slave, &session->first_termios) == 0,
         "pseudo-terminal");
    set_window_size(session);
}

static int hear_from_shell(const struct session *session)
{
    int message;
    if (read(session->shell_channel, &message, sizeof message) != sizeof message)
        give_up("the session's shell has gone");
    return message;
}

static void start_shell(struct session *session, const struct session_options *options)
{
    int channel[2];
    must(socketpair(AF_UNIX, SOCK_STREAM, 0, channel) == 0, "socketpair");
    fcntl(channel[0], F_SETFD, FD_CLOEXEC);
    fcntl(channel[1], F_SETFD, FD_CLOEXEC);
    session->shell_pid = fork();
    must(session->shell_pid != -1, "fork");
    if (session->shell_pid == 0)
        shell_run(ptsname(session->master), channel[1], &options->launch, options->ignore_sighup);
    close(channel[1]);
    session->shell_channel = channel[0];
    session->pid = hear_from_shell(session);
}

struct session *session_start(const struct session_options *options)
{
    scratch_enter();
    struct session *session = memory_zeroed(1, sizeof *session);
    session->screen = screen_new(options->kind, options->columns ? options->columns : USUAL_COLUMNS,
                                 options->rows ? options->rows : USUAL_ROWS);
    session->to_screen = session->to_program = (struct link){
        .bytes_per_second = options->bytes_per_second, .delay_us = options->round_trip_us / 2};
    bytes_append(&session->output, "", 0);
    open_terminal(session);
    start_shell(session, options);
    return session;
}

struct session *session_play(const struct session_options *options)
{
    struct session *session = session_start(options);
    struct picture_walls walls;
    WAIT_UNTIL(session, picture_find_walls(session->screen, &walls));
    return session;
}

void session_hang_up(struct session *session)
{
    if (session->master != -1)
        close(session->master);
    session->master = -1;
}

void session_free(struct session *session)
{
    if (session->state != SESSION_ENDED)
        kill(session->pid, SIGKILL);
    close(session->shell_channel);
    session_hang_up(session);
    close(session->slave);
    waitpid(session->shell_pid, NULL, 0);
    screen_free(session->screen);
    link_free(&session->to_screen);
    link_free(&session->to_program);
    bytes_free(&session->output);
    bytes_free(&session->unwritten);
    bytes_free(&session->leaked);
    free(session);
}

void session_quit(struct session *session)
{
    session_send(session, "q");
    if (session_wait_for_end(session) != 0)
        give_up("q ended it with status %d:\n%s", session->status, screen_text(session->screen));
    const char *changed = session_left_changed(session);
    if (changed)
        give_up("q did not restore %s", changed);
    session_free(session);
}

static void deliver_to_program(struct session *session)
{
    while (link_next_arrival_us(&session->to_program) <= clock_now_us())
        link_receive(&session->to_program, &session->unwritten);
    if (session->unwritten.length == 0)
        return;
    const ssize_t written =
        write(session->master, session->unwritten.data, session->unwritten.length);
    if (written > 0)
        bytes_drop_front(&session->unwritten, (size_t)written);
}

static void deliver_to_screen(struct session *session)
{
    while (link_next_arrival_us(&session->to_screen) <= clock_now_us()) {
        const size_t start = session->output.length;
        const struct link_packet packet = link_receive(&session->to_screen, &session->output);
        session->picture_sent_us = packet.sent_us;
        struct bytes answers = {0};
        screen_feed(session->screen, session->output.data + start, packet.length, &answers);
        link_send(&session->to_program, answers.data, answers.length, clock_now_us());
        bytes_free(&answers);
    }
}

void session_send_bytes(struct session *session, const char *bytes, size_t length)
{
    link_send(&session->to_program, bytes, length, clock_now_us());
    deliver_to_program(session);
}

void session_send(struct session *session, const char *keys)
{
    session_send_bytes(session, keys, strlen(keys));
}

void session_resize(struct session *session, int columns, int rows)
{
    screen_resize(session->screen, columns, rows);
    set_window_size(session);
}

static void continue_job(struct session *session, char order)
{
    if (session->state != SESSION_STOPPED)
        give_up("the program is not stopped");
    must(descriptor_write_all(session->shell_channel, &order, 1), "the session's shell");
    session->state = SESSION_RUNNING;
}

void session_foreground(struct session *session)
{
    continue_job(session, SHELL_FOREGROUND);
}

void session_background(struct session *session)
{
    continue_job(session, SHELL_BACKGROUND);
}

/* False if there was nothing to read. */
static bool read_output(struct session *session)
{
    char chunk[16384];
    const ssize_t length = read(session->master, chunk, sizeof chunk);
    if (length > 0)
        link_send(&session->to_screen, chunk, (size_t)length, clock_now_us());
    return length > 0;
}

static void note_job_change(struct session *session)
{
    const int status = hear_from_shell(session);
    session->state = WIFSTOPPED(status) ? SESSION_STOPPED : SESSION_ENDED;
    if (session->state == SESSION_ENDED)
        session->status = process_status_of(status);
    while (read_output(session))
        continue;
}

void session_step(struct session *session, int64_t deadline_us)
{
    deadline_us = clock_earlier(deadline_us, link_next_arrival_us(&session->to_screen));
    deadline_us = clock_earlier(deadline_us, link_next_arrival_us(&session->to_program));
    struct pollfd fds[] = {
        {.fd = session->master, .events = session->unwritten.length ? POLLIN | POLLOUT : POLLIN},
        {.fd = session->shell_channel, .events = POLLIN},
    };
    poll(fds, COUNT_OF(fds), clock_poll_timeout(deadline_us, clock_now_us()));
    if (fds[0].revents)
        read_output(session);
    if (fds[1].revents)
        note_job_change(session);
    deliver_to_screen(session);
    deliver_to_program(session);
}

void session_run_for(struct session *session, int64_t duration_us)
{
    const int64_t end_us = clock_now_us() + duration_us;
    while (clock_now_us() < end_us)
        session_step(session, end_us);
}

void session_keep_waiting(struct session *session, int64_t since_us, const char *condition,
                          const char *file, int line)
{
    static const char *const states[] = {"running", "stopped", "ended"};
    const int64_t now_us = clock_now_us();
    if (now_us - since_us > PATIENCE_US)
        give_up("%s:%d: waited in vain for: %s\nThe program is %s (status %d), and shows:\n%s",
                file, line, condition, states[session->state], session->status,
                screen_text(session->screen));
    session_step(session, now_us + RETRY_MS * US_PER_MS);
}

void session_wait_for_text(struct session *session, const char *text)
{
    for (const int64_t since_us = clock_now_us(); !screen_shows(session->screen, text);)
        session_keep_waiting(session, since_us, text, __FILE__, __LINE__);
}

static bool is_idle(const struct link *link)
{
    return link_next_arrival_us(link) == CLOCK_NEVER;
}

void session_wait_for_stop(struct session *session)
{
    WAIT_UNTIL(session, session->state == SESSION_STOPPED && is_idle(&session->to_screen));
}

int session_wait_for_end(struct session *session)
{
    WAIT_UNTIL(session, session->state == SESSION_ENDED && is_idle(&session->to_screen));
    return session->status;
}

const char *session_left_changed(struct session *session)
{
    const struct termios *first = &session->first_termios;
    struct termios now;
    must(tcgetattr(session->slave, &now) == 0, "tcgetattr");
    if (now.c_iflag != first->c_iflag || now.c_oflag != first->c_oflag ||
        now.c_cflag != first->c_cflag || now.c_lflag != first->c_lflag ||
        memcmp(now.c_cc, first->c_cc, sizeof now.c_cc) != 0)
        return "termios";
    return screen_left_changed(session->screen);
}

const char *session_leaked_input(struct session *session)
{
    WAIT_UNTIL(session, is_idle(&session->to_screen) && is_idle(&session->to_program));
    /* A line that has not been ended can be read only outside canonical mode. */
    struct termios before, by_byte;
    must(tcgetattr(session->slave, &before) == 0, "tcgetattr");
    by_byte = before;
    by_byte.c_lflag &= ~(tcflag_t)ICANON;
    tcsetattr(session->slave, TCSANOW, &by_byte);
    session->leaked.length = 0;
    bytes_read(&session->leaked, session->slave);
    tcsetattr(session->slave, TCSANOW, &before);
    return session->leaked.data;
}

#include "audio/speaker_link.h"

#include "base/clock.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* After this the status says that the device hangs, but a forwarded one may still come through. */
static const int64_t SLOW_OPENING_US = 2 * US_PER_SECOND;
static const int64_t LONGEST_OPENING_US = 8 * US_PER_SECOND;
static const int64_t RETRY_SLOW_OPENING_US = 20 * US_PER_SECOND;

/* Covers the two round trips that a forwarded stream needs to start. */
static const int64_t LONGEST_ANSWER_US = 1500 * US_PER_MS;

static const int64_t FIRST_RETRY_GAP_US = US_PER_SECOND;
static const int64_t LONGEST_RETRY_GAP_US = 30 * US_PER_SECOND;
static const int64_t FIRST_REAP_GAP_US = 10 * US_PER_MS;

static const char HUNG_TEXT[] = "the sound device does not answer";
static const char DIED_TEXT[] = "the speaker process died";

static bool start_speaker(struct child *child, const struct sound_options *options,
                          struct problem *problem)
{
    const enum child_side side = child_fork(child, problem);
    if (side == CHILD_IN_CHILD) {
        speaker_run(options);
        _exit(EXIT_SUCCESS);
    }
    return side == CHILD_IN_PARENT;
}

/* False if there is none yet. The speaker's death comes as a report of failure. */
static bool next_report(const struct child *child, struct speaker_report *report)
{
    const ssize_t length = read(child->report_fd, report, sizeof *report);
    if (length < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    if (length != (ssize_t)sizeof *report) {
        *report = (struct speaker_report){.news = SPEAKER_FAILED, .fault = DEVICE_BROKEN};
        memcpy(report->text, DIED_TEXT, sizeof DIED_TEXT);
    }
    return true;
}

static void note(struct speaker_link *link, enum device_fault fault, const char *text)
{
    link->fault = fault;
    problem_set(&link->detail, "%s", text);
}

static void take_down(struct speaker_link *link, int64_t now_us)
{
    child_kill(&link->child);
    link->state = LINK_DOWN;
    link->answer_by_us = CLOCK_NEVER;
    link->reap_gap_us = FIRST_REAP_GAP_US;
    link->reap_at_us = now_us + link->reap_gap_us;
    link->retry_at_us = link->fault == DEVICE_NOT_BUILT ? CLOCK_NEVER : now_us + link->retry_gap_us;
    link->retry_gap_us = clock_earlier(2 * link->retry_gap_us, LONGEST_RETRY_GAP_US);
}

static void try_device(struct speaker_link *link, int64_t now_us)
{
    if (!start_speaker(&link->child, link->options, &link->detail)) {
        link->fault = DEVICE_BROKEN;
        take_down(link, now_us);
        return;
    }
    link->state = LINK_OPENING;
    link->sent = link->played = 0;
    link->retry_at_us = now_us + RETRY_SLOW_OPENING_US;
}

void speaker_link_open(struct speaker_link *link, const struct sound_options *options,
                       int64_t now_us)
{
    /* Where a slow device would end the run, it gets longer. */
    const int64_t patience_us =
        options->mode == AUDIO_DEVICE ? LONGEST_OPENING_US : SLOW_OPENING_US;
    *link = (struct speaker_link){
        .options = options,
        .child = CHILD_NONE,
        .answer_by_us = now_us + patience_us,
        .retry_gap_us = FIRST_RETRY_GAP_US,
    };
    try_device(link, now_us);
}

void speaker_link_close(struct speaker_link *link)
{
    child_end(&link->child);
}

bool speaker_link_is_settling(const struct speaker_link *link)
{
    return link->state == LINK_OPENING && link->fault == DEVICE_FINE;
}

static void expect_answer(struct speaker_link *link, int64_t now_us)
{
    const int64_t buffer_us = link->options->latency_ms * US_PER_MS;
    link->answer_by_us =
        link->sent == link->played ? CLOCK_NEVER : now_us + LONGEST_ANSWER_US + 2 * buffer_us;
}

void speaker_link_play(struct speaker_link *link, const struct click *click, int64_t now_us)
{
    if (link->state == LINK_READY || speaker_link_is_settling(link)) {
        /* A full or broken pipe loses the click, and the reports tell which it was. */
        if (write(link->child.input_fd, click, sizeof *click) == (ssize_t)sizeof *click)
            link->sent++;
        if (link->answer_by_us == CLOCK_NEVER)
            expect_answer(link, now_us);
    } else if (now_us >= link->retry_at_us) {
        if (link->state == LINK_OPENING)
            take_down(link, now_us);
        else if (child_reap(&link->child))
            try_device(link, now_us);
    }
}

static bool has_corpse(const struct speaker_link *link)
{
    return link->state == LINK_DOWN && link->child.pid != 0;
}

int64_t speaker_link_deadline(const struct speaker_link *link)
{
    return has_corpse(link) ? link->reap_at_us : link->answer_by_us;
}

static void take_report(struct speaker_link *link, const struct speaker_report *report,
                        int64_t now_us)
{
    if (report->news == SPEAKER_FAILED) {
        note(link, report->fault, report->text);
        take_down(link, now_us);
        return;
    }
    if (report->news == SPEAKER_READY) {
        note(link, DEVICE_FINE, report->text);
        link->state = LINK_READY;
        link->ever_ready = true;
    } else {
        link->played = report->clicks;
        link->retry_gap_us = FIRST_RETRY_GAP_US;
    }
    expect_answer(link, now_us);
}

void speaker_link_service(struct speaker_link *link, bool readable, int64_t now_us)
{
    /* Look before calling it a hang: the game itself may have been stopped since it polled. */
    if (readable || now_us >= link->answer_by_us) {
        struct speaker_report report;
        while (link->state != LINK_DOWN && next_report(&link->child, &report))
            take_report(link, &report, now_us);
    }
    if (now_us >= link->answer_by_us) {
        note(link, DEVICE_HUNG, HUNG_TEXT);
        link->answer_by_us = CLOCK_NEVER;
        if (link->state == LINK_READY)
            take_down(link, now_us);
    }
    if (has_corpse(link) && now_us >= link->reap_at_us && !child_reap(&link->child)) {
        link->reap_gap_us *= 2;
        link->reap_at_us = now_us + link->reap_gap_us;
    }
}

static bool print_devices(const struct child *child, struct problem *problem)
{
    const int64_t deadline_us = clock_now_us() + LONGEST_OPENING_US;
    size_t found = 0;
    for (;;) {
        struct speaker_report report;
        if (!next_report(child, &report)) {
            struct pollfd readable = {.fd = child->report_fd, .events = POLLIN};
            if (poll(&readable, 1, clock_poll_timeout(deadline_us, clock_now_us())) == 0)
                return problem_set(problem, "%s", HUNG_TEXT);
        } else if (report.news == SPEAKER_FOUND) {
            printf("%s%s\n", report.text, report.is_default ? "  (the default)" : "");
            found++;
        } else if (report.news == SPEAKER_LISTED) {
            if (found == 0)
                puts("No sound device was found. Over SSH, use --listen.");
            return true;
        } else {
            return problem_set(problem, "%s", report.text);
        }
    }
}

bool sound_list_devices(struct problem *problem)
{
    struct child child;
    if (!start_speaker(&child, NULL, problem))
        return false;
    const bool listed = print_devices(&child, problem);
    child_end(&child);
    return listed;
}

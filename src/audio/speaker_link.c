#include "audio/speaker_link.h"

#include <unistd.h>

/* After this the status says that the device hangs, but a forwarded one may still come through. */
static const int64_t SLOW_OPENING_US = 2 * US_PER_SECOND;
static const int64_t RETRY_SLOW_OPENING_US = 20 * US_PER_SECOND;

static const int64_t FIRST_RETRY_GAP_US = US_PER_SECOND;
static const int64_t LONGEST_RETRY_GAP_US = 30 * US_PER_SECOND;
static const int64_t FIRST_REAP_GAP_US = 10 * US_PER_MS;

static void note(struct speaker_link *link, enum device_fault fault, const char *text)
{
    link->fault = fault;
    error_set(&link->detail, "%s", text);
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
    if (!speaker_start(&link->child, link->options, &link->detail)) {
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
        options->mode == AUDIO_DEVICE ? SPEAKER_LONGEST_OPENING_US : SLOW_OPENING_US;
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
    link->answer_by_us =
        link->sent == link->played ? CLOCK_NEVER : now_us + speaker_patience_us(link->options);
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

static bool has_zombie(const struct speaker_link *link)
{
    return link->state == LINK_DOWN && link->child.pid != 0;
}

int64_t speaker_link_deadline(const struct speaker_link *link)
{
    return has_zombie(link) ? link->reap_at_us : link->answer_by_us;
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
        while (link->state != LINK_DOWN && speaker_next_report(&link->child, &report))
            take_report(link, &report, now_us);
    }
    if (now_us >= link->answer_by_us) {
        note(link, DEVICE_HUNG, SPEAKER_HUNG_TEXT);
        link->answer_by_us = CLOCK_NEVER;
        if (link->state == LINK_READY)
            take_down(link, now_us);
    }
    if (has_zombie(link) && now_us >= link->reap_at_us && !child_reap(&link->child)) {
        link->reap_gap_us *= 2;
        link->reap_at_us = now_us + link->reap_gap_us;
    }
}

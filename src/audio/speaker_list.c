/* --list-devices. It asks a speaker process, since even listing them can hang or print. */
#include "audio/speaker.h"

#include <stdio.h>

static bool print_devices(const struct child *child, struct error *error)
{
    const int64_t deadline_us = clock_now_us() + SPEAKER_LONGEST_OPENING_US;
    size_t found = 0;
    for (;;) {
        struct speaker_report report;
        if (!speaker_next_report(child, &report)) {
            struct pollfd readable = {.fd = child->report_fd, .events = POLLIN};
            if (poll(&readable, 1, clock_poll_timeout(deadline_us, clock_now_us())) == 0)
                return error_set(error, SPEAKER_HUNG_TEXT);
        } else if (report.news == SPEAKER_FOUND) {
            printf("%s%s\n", report.text, report.is_default ? "  (the default)" : "");
            found++;
        } else if (report.news == SPEAKER_LISTED || report.fault == DEVICE_ABSENT) {
            if (found == 0)
                puts("No sound device was found. Over SSH, use --listen.");
            return true;
        } else {
            return error_set(error, "%s", report.text);
        }
    }
}

bool sound_list_devices(struct error *error)
{
    struct child child;
    if (!speaker_start(&child, NULL, error))
        return false;
    const bool listed = print_devices(&child, error);
    child_end(&child);
    return listed;
}

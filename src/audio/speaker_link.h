/* The game's end of the speaker process: feeds it, notices when it fails, and tries again. */
#ifndef AUDIO_SPEAKER_LINK_H
#define AUDIO_SPEAKER_LINK_H

#include "audio/speaker.h"

enum link_state { LINK_DOWN, LINK_OPENING, LINK_READY };

/* Read the fields freely; change them only through the functions below. */
struct speaker_link {
    const struct sound_options *options;
    struct child child;
    enum link_state state;
    bool ever_ready;
    enum device_fault fault; /* the latest, kept through a retry */
    struct error detail;     /* the device's name when ready, else the fault in words */

    unsigned sent, played;
    int64_t answer_by_us; /* when silence from the speaker becomes a hang */
    int64_t retry_at_us, retry_gap_us;
    int64_t reap_at_us, reap_gap_us;
};

void speaker_link_open(struct speaker_link *link, const struct sound_options *options,
                       int64_t now_us);
void speaker_link_close(struct speaker_link *link);

/* True until the first try has succeeded, failed or taken too long. */
bool speaker_link_is_settling(const struct speaker_link *link);

/* Only a click starts a retry, so that a game at rest is never woken for one. */
void speaker_link_play(struct speaker_link *link, const struct click *click, int64_t now_us);

int64_t speaker_link_deadline(const struct speaker_link *link);

/* `readable` is what poll said of child.report_fd. */
void speaker_link_service(struct speaker_link *link, bool readable, int64_t now_us);

#endif

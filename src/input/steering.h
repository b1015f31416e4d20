/* Turns presses, repeats and releases of the steering keys into kicks and thrust. */
#ifndef INPUT_STEERING_H
#define INPUT_STEERING_H

#include "input/event.h"
#include "scene/command.h"

struct steering;

/* `kicks` is false where speed is 0: the game then turns a kick into 100 ms of thrust. */
struct steering *steering_create(bool kicks);
void steering_destroy(struct steering *steering);

/* Keys that arrive in one read share one time. */
void steering_key(struct steering *steering, enum direction direction, enum key_phase phase,
                  int64_t now_us);

/* For lost focus, a pause or a suspend: ends all thrust. */
void steering_release_all(struct steering *steering);

/* Takes the next command that is due. Call it until false, after a read's keys and by deadline. */
bool steering_next(struct steering *steering, int64_t now_us, struct command *command);

/* When steering_next() will have something without another key, or CLOCK_NEVER. */
int64_t steering_deadline(const struct steering *steering);

#endif

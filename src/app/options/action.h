/* TICK:ACTION, the written form of a command. What is written reads back as the same bits. */
#ifndef APP_OPTIONS_ACTION_H
#define APP_OPTIONS_ACTION_H

#include "app/options/words.h"
#include "game/command.h"

/* Over 30,000 years of the shortest tick, and far from overflowing any sum of ticks. */
#define ACTION_MAX_TICK UINT64_C(1000000000000000)

enum { ACTION_KINDS = COMMAND_CHECK + 1 };

bool action_parse(const char *text, struct timed_command *action, struct message *why);
void action_write(const struct timed_command *action, struct message *out);

/* As the manual lists it: "+DIRECTION", "drag=X,Y". */
void action_spell(enum command_kind kind, struct message *out);

#endif

/* TICK:ACTION, the written form of a command. What is written reads back as the same bits. */
#ifndef SCENE_ACTION_H
#define SCENE_ACTION_H

#include "scene/command.h"
#include "scene/words.h"

/* Over 30,000 years of the shortest tick, and far from overflowing any sum of ticks. */
#define ACTION_MAX_TICK UINT64_C(1000000000000000)

enum { ACTION_SPELLINGS = COMMAND_CHECK + THING_KINDS };

bool action_parse(const char *text, struct timed_command *action, struct message *why);
void action_write(const struct timed_command *action, struct message *out);

/* As the manual lists it: "+DIRECTION", "drag=X,Y". */
void action_spell(size_t spelling, struct message *out);

#endif

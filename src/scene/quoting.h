/*
 * Free text in a file, such as a title: it keeps every character as typed, and is put in quotes
 * where it must be. Within them a quote is doubled. Curly quotes count as quotes.
 */
#ifndef SCENE_QUOTING_H
#define SCENE_QUOTING_H

#include "scene/words.h"

enum { QUOTING_MAX_TEXT_BYTES = 240, QUOTING_DROPPED = -1 };

/*
 * Moves past one byte, or past one character that editors put in for plain ASCII. Returns the
 * byte, the ASCII, or QUOTING_DROPPED for a character without width.
 */
int quoting_next(const char **text);

/* Cuts off the comment. False if quotes enclose only a part of what is left. */
bool quoting_cut_comment(char *text);

/* Takes off the blanks at both ends, and then any quotes that enclose it all. */
char *quoting_strip(char *text);

void quoting_write(const char *text, struct message *out);

/* A copy that is safe to show and is never freed; or NULL if it is too long. */
const char *quoting_keep(const char *text, struct message *why);

#endif

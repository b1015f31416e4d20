/* Undoes what editors, word processors and web pages do to plain text: curly quotes and the like.
 */
#ifndef APP_OPTIONS_NORMALIZE_H
#define APP_OPTIONS_NORMALIZE_H

#include <stddef.h>

/* The copy is never longer than the text. */
void normalize_copy(char *out, const char *text);

/* Where the byte at that offset of the copy came from. */
size_t normalize_origin(const char *text, size_t offset);

#endif

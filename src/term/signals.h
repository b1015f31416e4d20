/* Turns signals into flags and a readable descriptor, and restores the terminal on a crash. */
#ifndef TERM_SIGNALS_H
#define TERM_SIGNALS_H

#include <stdbool.h>

enum signal_flag { SIGNAL_RESIZE, SIGNAL_STOP, SIGNAL_CONTINUE, SIGNAL_FLAG_COUNT };

/* A signal that was ignored stays ignored. False, with errno set, on failure. */
bool signals_catch(void);
void signals_release(void);

/* Readable after a signal, until signals_clear_descriptor(). */
int signals_descriptor(void);
void signals_clear_descriptor(void);

/* Whether it has happened since it was last taken. */
bool signals_take(enum signal_flag flag);

/* Does what the terminal driver would, for a Ctrl-C or Ctrl-Z that came as an escape sequence. */
void signals_type(int number);

/* Whether a signal has asked the game to end. */
bool signals_ending(void);

/* Dies of that signal, if there was one. */
void signals_raise(void);

/* Stops until continued. */
void signals_stop(void);

/* Stays stopped while in the background. False if the game should end instead. */
bool signals_await_foreground(void);

#endif

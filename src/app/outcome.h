/* How a mode ended. The values are the program's exit statuses. */
#ifndef APP_OUTCOME_H
#define APP_OUTCOME_H

enum outcome { OUTCOME_DONE = 0, OUTCOME_FAILED = 1, OUTCOME_BAD_USAGE = 2 };

#endif

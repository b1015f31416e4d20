/* Loads settings as main() would, in a scratch directory with its own config file. */
#ifndef TESTS_OPTIONS_LOADING_H
#define TESTS_OPTIONS_LOADING_H

#include "app/options/settings.h"
#include "base/memory.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define CONFIG_FILE "config/happyball/config"

/* Fails the test if they are refused. The settings last until the next load. */
#define LOAD(...) loading_accept(ARGS(__VA_ARGS__))
const struct settings *loading_accept(const char *const *args);

/* Fails the test if they are accepted. Returns the message. */
#define REFUSE(...) loading_refuse(ARGS(__VA_ARGS__))
const char *loading_refuse(const char *const *args);

#define ASSERT_HAS(text, part) loading_assert_has(text, part)
void loading_assert_has(const char *text, const char *part);

void loading_write_bytes(const char *name, const void *bytes, size_t length);

/* Records the settings, with their script, to a file, and returns its text. */
struct bytes loading_record(const struct settings *settings, const char *name, uint64_t ticks);

#endif

AM_CPPFLAGS = -include config.h -I$(top_srcdir)/src -I$(top_srcdir) $(CHECK_CFLAGS)
# Traces are the same bits everywhere only if nothing is fused.
AM_CFLAGS = -std=c11 -ffp-contract=off -Wall -Wextra

bin_PROGRAMS =
noinst_LIBRARIES =
check_LIBRARIES =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = LICENSE

include src/base/local.mk
include src/sim/local.mk
include src/game/local.mk
include src/input/local.mk
include src/view/local.mk
include src/audio/local.mk
include src/term/local.mk
include src/app/settings/local.mk
include src/app/local.mk
include man/local.mk
include tests/support/local.mk
include tests/base/local.mk
include tests/sim/local.mk
include tests/game/local.mk
include tests/input/local.mk
include tests/view/local.mk
include tests/audio/local.mk
include tests/term/local.mk
include tests/settings/local.mk
include tests/e2e/local.mk
include bench/local.mk

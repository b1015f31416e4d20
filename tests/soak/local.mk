SOAK_SECONDS = 600
SOAK_SEED = 1

EXTRA_PROGRAMS += tests/soak/soak
tests_soak_soak_SOURCES = tests/soak/soak.c tests/soak/mischief.c tests/soak/mischief.h
tests_soak_soak_LDADD = $(HARNESS_LIBS)

.PHONY: soak
soak: all
	$(MAKE) $(AM_MAKEFLAGS) tests/soak/soak$(EXEEXT)
	tests/soak/soak$(EXEEXT) $(SOAK_SECONDS) $(SOAK_SEED)

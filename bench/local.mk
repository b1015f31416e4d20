EXTRA_PROGRAMS += bench/game
CLEANFILES += $(EXTRA_PROGRAMS)
bench_game_SOURCES = bench/game.c bench/game.h \
	bench/game_costs.c bench/game_delays.c bench/game_links.c bench/game_scale.c
bench_game_LDADD = $(HARNESS_LIBS)

# One after the other even under make -j, since each wants the machine to itself.
.PHONY: bench bench-game
bench:
	@$(MAKE) $(AM_MAKEFLAGS) bench-game
	@$(MAKE) $(AM_MAKEFLAGS) bench-physics

bench-game: all
	@$(MAKE) $(AM_MAKEFLAGS) bench/game$(EXEEXT)
	@bench/game$(EXEEXT) $(BENCH)

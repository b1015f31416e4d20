noinst_LIBRARIES += libsim.a
libsim_a_SOURCES = \
	src/sim/agenda.c src/sim/agenda.h \
	src/sim/body.h \
	src/sim/contacts.c src/sim/contacts.h \
	src/sim/grid.c src/sim/grid.h \
	src/sim/lattice.c src/sim/lattice.h \
	src/sim/motion.c src/sim/motion.h \
	src/sim/random.h \
	src/sim/report.h \
	src/sim/scatter.c src/sim/scatter.h \
	src/sim/search.c src/sim/search.h \
	src/sim/sieve.c src/sim/sieve.h \
	src/sim/sleep.c src/sim/sleep.h \
	src/sim/slice.h \
	src/sim/solver.c src/sim/solver.h \
	src/sim/strike.c src/sim/strike.h \
	src/sim/support.c src/sim/support.h \
	src/sim/sweep.c src/sim/sweep.h \
	src/sim/vector.h \
	src/sim/world.c src/sim/world.h

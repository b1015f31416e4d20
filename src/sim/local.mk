noinst_LIBRARIES += libsim.a
libsim_a_SOURCES = \
	src/sim/motion.c src/sim/motion.h \
	src/sim/random.h \
	src/sim/report.h \
	src/sim/scatter.c src/sim/scatter.h \
	src/sim/world.c src/sim/world.h

check_LIBRARIES += libworlds.a
libworlds_a_SOURCES = tests/sim/measure.c tests/sim/measure.h tests/sim/worlds.c tests/sim/worlds.h
SIM_TEST_LIBS = libworlds.a libsim.a $(SUITE_LIBS)

check_PROGRAMS += tests/sim/test_motion
TESTS += tests/sim/test_motion
tests_sim_test_motion_SOURCES = tests/sim/test_motion.c
tests_sim_test_motion_LDADD = $(SIM_TEST_LIBS)

check_PROGRAMS += tests/sim/test_impacts
TESTS += tests/sim/test_impacts
tests_sim_test_impacts_SOURCES = tests/sim/test_impacts.c
tests_sim_test_impacts_LDADD = $(SIM_TEST_LIBS)

check_PROGRAMS += tests/sim/test_gas
TESTS += tests/sim/test_gas
tests_sim_test_gas_SOURCES = tests/sim/test_gas.c
tests_sim_test_gas_LDADD = $(SIM_TEST_LIBS)

check_PROGRAMS += tests/sim/test_piles
TESTS += tests/sim/test_piles
tests_sim_test_piles_SOURCES = tests/sim/test_piles.c
tests_sim_test_piles_LDADD = $(SIM_TEST_LIBS)

check_PROGRAMS += tests/sim/test_scatter
TESTS += tests/sim/test_scatter
tests_sim_test_scatter_SOURCES = tests/sim/test_scatter.c
tests_sim_test_scatter_LDADD = $(SIM_TEST_LIBS)
